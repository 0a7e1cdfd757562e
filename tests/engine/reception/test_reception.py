from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.reception.awards import fuller_list
from engine.reception.critics import critics_view
from engine.reception.figures import figures_in, with_review_figures
from engine.reception.reader import shipped_reader
from engine.reception.training import fit, labelled_in, train
from engine.reception.wording import best_verdict, verdicts_on

PICTURE, SOUND = "Academy Award for Best Picture", "Academy Award for Best Sound"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("On Rotten Tomatoes, 93% of 210 reviews are good, averaging 8.1/10.", ["93% on Rotten Tomatoes"]),
        ("Metacritic gave it a score of 71 out of 100, from 40 critics.", ["71/100 on Metacritic"]),
        ("It has 87% on Metacritic and 90% on Rotten Tomatoes.", ["87/100 on Metacritic", "90% on Rotten Tomatoes"]),
        ("Its audience score on Rotten Tomatoes is 40%.", []),
        ("Takings fell 45% in a week. Rotten Tomatoes lists no reviews.", []),
    ],
)
def test_reads_the_critics_scores_with_their_source(text, figures):
    assert list(figures_in(text)) == figures


@pytest.mark.parametrize(
    ("lead", "lowest", "highest"),
    [
        ("It received critical acclaim.", 0.85, 1),
        ("It was met with mixed-to-positive reviews.", 0.55, 0.7),
        ("It received generally negative reviews.", 0, 0.4),
    ],
)
def test_a_verdict_in_words_gives_a_score_but_no_figure(lead, lowest, highest):
    film = with_review_figures(Film("f", "", lead=lead))

    assert lowest < film.review_score < highest and not film.review_figures


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Critics praised the cast and visuals but criticised the script.", {"acting": 1, "visuals": 1, "story": -1}),
        ("While its effects won admirers, reviewers thought the plot was a muddled bore.", {"visuals": 1, "story": -1}),
        ("It had poor reviews, with criticism of its screenplay and direction.", {"story": -1, "direction": -1}),
        ("The performances are never convincing.", {"acting": -1}),
        ("Writing in the Gazette, he praised the score.", {}),
        ("Its box office performance was disappointing.", {}),
    ],
)
def test_reads_what_was_praised_and_faulted(sentence, expected):
    assert shipped_reader().verdicts(sentence) == expected


def test_a_reader_learns_from_the_sentences_that_labels_name():
    good, bad = "Its plot zings.", "Its plot clanks."
    labels = f"# Heading\n{crc32(good.encode())} +story\n{crc32(bad.encode())} -story\n1 +acting"

    examples = labelled_in([f"It opened in May. {good} {bad}"], labels)
    reader = fit([*examples, ("Its plot exists.", {})] * 30)

    assert examples == [(good, {"story": 1}), (bad, {"story": -1})]
    assert [reader.verdicts(f"The cast {verb}") for verb in ("zings", "clanks")] == [{"acting": 1}, {"acting": -1}]


def test_training_refuses_articles_without_the_labelled_sentences():
    with pytest.raises(MatineeError, match="none of the labelled"):
        train(["The plot is thin."])


def test_one_quotation_is_not_the_critics_view_but_a_summary_is():
    quoted, summed_up = (Film("f", "", reception=f"{who} praised the acting.") for who in ("Ann Cole", "Most critics"))

    assert verdicts_on(quoted) == []
    assert verdicts_on(summed_up) == ["Critics praised the acting"]


def test_a_nomination_is_evidence_for_its_criterion():
    film = Film("f", "", nominations=("BAFTA Award for Best Cinematography", SOUND, "Oscar for Best Art Direction"))

    assert list(critics_view(film)) == ["visuals"]


def test_awards_are_told_by_ceremony_and_a_razzie_is_no_honour():
    film = Film("f", "", awards=("Palme d'Or", "Golden Raspberry Award for Worst Actor"), nominations=(SOUND, PICTURE))

    assert verdicts_on(film) == ["Nominated for 2 Oscars, including Best Picture", "Won the Palme d'Or"]
    assert best_verdict(film) == "It was nominated for 2 Oscars, including Best Picture"


def test_two_sources_of_one_ceremony_are_not_added_up():
    assert fuller_list((PICTURE, SOUND), ("Oscar for Best Film", "Golden Lion")) == (PICTURE, SOUND, "Golden Lion")


@given(st.text(), st.lists(st.text(), max_size=3))
def test_any_text_gives_views_and_scores_in_range(text, awards):
    film = with_review_figures(Film("f", "", lead=text, reception=text, awards=tuple(awards)))

    assert all(-1 <= view <= 1 for view in critics_view(film).values())
    assert 0 <= (film.review_score or 0) <= 1
    assert all(verdicts_on(film))
