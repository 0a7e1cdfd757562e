"""Wishes in any words, feelings that are not wishes, and what a message discloses."""

import pytest

from engine.fingerprint.themes import THEMES
from engine.language.wishes.lexicon import SENSITIVE


@pytest.mark.parametrize(
    ("text", "wanted", "refused"),
    [
        ("something mind-bending", {"mind-bending"}, set()),
        ("a film about grief", {"about grief"}, set()),
        ("anything set in space tonight", {"set in space"}, set()),
        ("Studio Ghibli this week", {"Studio Ghibli"}, set()),
        ("funny but not crude", {"funny"}, {"crude"}),
        ("something funny or romantic", {"funny or romantic"}, set()),
        ("like Arrival but darker", {"darker"}, set()),
        ("nothing about anyone dying", set(), {"anyone dying"}),
        ("I'm terrified of spiders", set(), {"spiders"}),
        ("a french comedy", set(), set()),
        ("I'm scared about tomorrow", set(), set()),
    ],
)
def test_a_description_is_kept_in_the_writers_words(read, text, wanted, refused):
    wishes = read(text).wishes
    assert (wishes.described, {words.removeprefix("about ") for words in wishes.no_described}) == (wanted, refused)


def test_a_tone_is_no_genre_unless_it_is_a_plain_synonym(read):
    assert not read("something uplifting").wishes.genres
    assert not read("nothing grim").wishes.no_genres
    assert read("something scary").wishes.genres == {"horror"}


@pytest.mark.parametrize(
    ("text", "themes"),
    [
        ("my dad died of cancer last month and I feel awful", SENSITIVE["death"] | SENSITIVE["illness"]),
        ("just got dumped, a comedy please", SENSITIVE["breakup"]),
        ("my phone died", set()),
        ("nothing where the dog dies", set()),
    ],
)
def test_a_disclosure_names_themes_to_keep_away_from(read, text, themes):
    assert read(text).wishes.sensitive == themes


def test_every_sensitive_theme_exists():
    assert set().union(*SENSITIVE.values()) <= {theme.key for theme in THEMES}
