from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Certificate, Film
from engine.fingerprint.advice import advised_strengths
from engine.fingerprint.build import build_themes
from engine.fingerprint.fingerprint import Basis
from engine.fingerprint.labelled import read_labels
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.premise import LONGEST_CHARACTERS, premise_in
from engine.fingerprint.shipped import SHIPPED_FILE, load_shipped
from engine.fingerprint.themes import COLUMN, THEMES
from engine.fingerprint.wishes.training import written_wishes
from engine.identity.years import with_guessed_year


def of(film):
    return Fingerprints().of(film)


def test_what_ships_is_built_from_the_labels_and_knows_no_film_from_2024_on():
    labels, shipped = list(read_labels()), load_shipped().labelled

    assert [label.title for label in labels] == shipped.titles
    assert np.allclose([label.strengths for label in labels], shipped.strengths)
    assert max(shipped.years) < 2024


def test_all_shipped_weights_fit_in_twenty_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED_FILE.parents[2].rglob("*.npz")) <= 20_000_000


def test_a_revival_is_known_by_its_title_and_year_or_director():
    for film in (Film("a", "Alien", 1979), Film("b", "ALIEN", directors=("Ridley Scott",))):
        one = of(film)
        assert one.basis is Basis.LABELS and one.premise
        assert one.strength("space") > 0.6 > 0.1 > one.strength("for-children")


@pytest.mark.parametrize(
    "remake",
    [
        Film("a", "Alien", 2026, genres=("comedy",)),
        Film("b", "Alien", genres=("comedy",), directors=("Ann Other",)),
        with_guessed_year(Film("c", "Wonka", genres=("comedy",)), 2024),
    ],
)
def test_a_namesake_does_not_take_an_older_films_labels(remake):
    assert of(remake).basis is Basis.TAGS


def test_a_new_film_is_read_from_two_sentences(encoder):
    text = "After the funeral of her twin, a cellist goes back to the island. There she slowly learns to live again."
    one = of(Film("a", "Low Tide", 2026, genres=("drama",), overview=text, vector=encoder.encode([text])[0]))

    assert min(one.strength("grief"), one.strength("death")) > 0.4
    assert max(one.strength("exciting"), one.strength("silly")) < 0.1
    assert 0 < one.confidence[COLUMN["grief"]] < one.confidence[COLUMN["drama"]] == 1


@pytest.mark.parametrize(
    ("advice", "strong", "absent"),
    [
        ("strong bloody violence, language", "gore violence swearing", "sex"),
        ("very mild threat, violence, rude humour", "", "gore swearing"),
        ("mild sex references, suicide references", "suicide", "violence"),
        ("strong sexual violence", "sexual-violence", "sex violence"),
        ("Contains strong drug abuse and nudity", "drugs sex", "abuse"),
    ],
)
def test_a_classifiers_advice_is_read_with_its_grades(advice, strong, absent):
    strengths = advised_strengths(advice)

    assert {theme.key for theme, strength in zip(THEMES, strengths, strict=True) if strength > 0.6} == set(
        strong.split()
    )
    assert not strengths[[COLUMN[key] for key in absent.split()]].any()


def test_what_is_stated_outranks_an_estimate():
    slasher = Film("a", "Cuts", genres=("horror", "family"), overview="A gruesome, bloody massacre.")
    stated = of(replace(slasher, advice="moderate threat", certificate=Certificate("15", 15)))

    assert stated.strength("gore") < 0.35 < of(slasher).strength("gore")
    assert stated.strength("for-children") == 0
    assert stated.confidence[COLUMN["fright"]] == 1


@pytest.mark.parametrize(
    "overview",
    [
        "{} He soon regrets it.",
        "Winner of the festival's top award, from acclaimed director Ann Other. {} Tickets include a Q&A.",
        "Tide is a 2026 British comedy film written and directed by Ann Other. It stars Al Pha and Be Ta. {}",
        "What would you do for a quiet life? {}",
    ],
)
def test_the_premise_is_the_sentence_about_the_story(overview):
    story = "A retired postman buys a lighthouse with Mr. Finch, his oldest enemy."

    assert premise_in(Film("a", "Tide", overview=overview.format(story))) == story


@given(st.text(), st.text(min_size=20).map("plot:{}".format))
def test_a_premise_is_one_short_line_and_never_from_the_plot(overview, plot):
    premise = of(Film("a", "A", overview=overview, plot=plot)).premise

    assert len(premise) <= LONGEST_CHARACTERS + 1 and "\n" not in premise
    assert "plot:" not in premise


def test_the_shipped_weights_can_be_rebuilt(encoder, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.fingerprint.wishes.training.EPOCHS", 1)  # Only the theme network is measured.
    labels = list(read_labels())[::50]
    sources = [Film("", one.title, one.year, overview=f"It is a film. {one.premise}") for one in labels]
    unkeyed = [replace(one, keywords="things") for one in labels]

    class Quick:  # The real encoder would take most of a minute over the themes' entries.
        def encode(self, texts):
            return encoder.encode(texts) if len(texts) < 300 else np.full((len(texts), 384), 0.05, np.float32)

    built = build_themes(unkeyed, list(written_wishes())[:50], sources, Quick())
    (tmp_path / "themes.npz").write_bytes(built.shipped.packed())

    assert load_shipped(tmp_path / "themes.npz").labelled.titles == [one.title for one in labels]
    assert built.held_out_auc.loc["a premise and genres", "kind"] > 0.65
