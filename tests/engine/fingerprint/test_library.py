import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import GENRES, Film
from engine.domain.people import Viewer, Viewing
from engine.fingerprint.fingerprint import Basis
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.likeness import Comparer
from engine.fingerprint.reviews.counts import Review
from engine.fingerprint.themes import COLUMN, THEMES, Facet, of_facet
from engine.fingerprint.words import words_of
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from tests.support.feel import OPENING, film, reviews_of

COMEDY, HORROR, SPACE = film("Larks", "comedy"), film("Cellar", "horror"), film("Far Out", "sci-fi", "drama")
UNKNOWN = film("Untitled")
PROGRAMME = [COMEDY, HORROR, SPACE, UNKNOWN]

texts = st.lists(st.sampled_from([word for theme in THEMES for word in theme.words[:2]]) | st.text(max_size=8)).map(
    " ".join
)
films = st.builds(
    Film,
    st.uuids().map(str),
    st.text(max_size=10),
    genres=st.lists(st.sampled_from(GENRES), unique=True, max_size=4).map(tuple),
    directors=st.sampled_from([(), ("Wes Anderson",), ("Nobody Known",)]),
    overview=texts,
    plot=texts,
)


def test_every_word_of_the_taxonomy_can_be_found_and_has_one_theme():
    words = Counter(word for theme in THEMES for word in theme.words)

    assert [word for word, count in words.items() if count > 1] == []
    assert [word for word in words if words_of(word.replace("_", " ")) != [word]] == []


@given(films, films)
def test_any_two_films_compare_the_same_way_round(a, b):
    index = Fingerprints().prepare([a, b])

    assert index.like(a)[0] == 1
    assert 0 <= index.like(a)[1] < 1
    assert index.like(a)[1] == pytest.approx(index.like(b)[0], abs=1e-5)


@given(films, texts)
def test_a_plot_never_adds_a_subject_to_what_is_told(one, plot):
    without, told = (Fingerprints().of(replace(one, plot=text)).tellable for text in ("", plot))

    assert not told[of_facet(Facet.SUBJECT, Facet.SETTING) & (without == 0)].any()


@pytest.mark.parametrize(
    ("title", "nearest"), [("Arrival", SPACE), ("The Conjuring", HORROR), ("The Hangover", COMEDY)]
)
def test_a_catalogue_film_finds_its_like_among_films_with_only_genres(title, nearest):
    named = FilmIndex(load_catalogue()).search(title)[0]

    alike = Fingerprints().prepare(PROGRAMME).like(named)

    assert PROGRAMME[alike.argmax()] == nearest
    assert alike[-1] == 0


def test_a_vector_alone_stands_for_the_text():
    arrival = FilmIndex(load_catalogue()).search("Arrival")[0]

    assert Fingerprints().prepare(PROGRAMME).like(film("Bare", vector=arrival.vector)).argmax() == 2


def test_the_same_feel_outweighs_the_same_genre():
    about = "A lonely widower's quiet, tender friendship with a stray dog."
    same_feel = film("Paws", "animation", overview="A quiet, tender friendship between a lonely old man and a puppy.")
    same_genre = film("Boom", "drama", overview="A brutal gangster takes revenge on the cartel.")

    alike = Fingerprints().prepare([same_feel, same_genre]).like(film("Stray", "drama", overview=about))

    assert alike[0] > alike[1]


def test_credits_speak_for_a_film_with_no_genres():
    alike = Fingerprints().prepare(PROGRAMME).like(film("New", directors=("Wes Craven",)))

    assert PROGRAMME[alike.argmax()] == HORROR


def test_a_rare_genre_in_common_counts_for_more_than_a_common_one():
    of = Fingerprints().of

    shared = Comparer([of(film("A", "western")), of(film("B", "drama"))]).on_genres(of(film("C", "western", "drama")))

    assert shared[0] > 2 * shared[1] and shared.sum() == pytest.approx(1)


def test_a_fingerprint_degrades_step_by_step():
    described = replace(COMEDY, overview="Two friends open a bakery.")

    assert Fingerprints(reactions=reviews_of("larks", "funny")).of(described).basis is Basis.TIMELINE
    assert Fingerprints(reactions=reviews_of("larks", "funny", [0, 1])).of(described).basis is Basis.REVIEWS
    assert [Fingerprints().of(one).basis for one in (described, COMEDY, UNKNOWN)] == [
        Basis.TEXT,
        Basis.TAGS,
        Basis.NOTHING,
    ]


def test_reactions_give_an_unknown_film_a_feel_unless_they_deny_it():
    def dread(text):
        return Fingerprints(reactions=[Review("untitled", text, OPENING)] * 3).of(UNKNOWN).strengths[COLUMN["scary"]]

    assert dread("so scary!") > 0.4
    assert dread("wasn’t scary at all") == 0


def test_a_name_is_not_read_as_a_theme():
    def starring(name):
        return Fingerprints().of(film("Trucks", "drama", overview=f"It stars {name}.", cast=(name,))).strengths

    assert (starring("Ann Witch") == starring("Ann Wicks")).all()


def test_shared_themes_give_nothing_away():
    facts = {
        "overview": "A tense tale with a twist, and a suicide.",
        "plot": "He is a ghost, a ghost out for revenge.",
    }

    themes = Fingerprints().shared_themes(film("One", "thriller", **facts), film("Two", "thriller", **facts))

    assert "tense" in (keys := {theme.key for theme in themes})
    assert keys.isdisjoint({"twisty", "suicide", "ghosts", "revenge"})


def test_a_film_that_gains_facts_is_described_again():
    index = Fingerprints().prepare(PROGRAMME)
    before = index.like(film("Soon"))

    assert not before.any() and index.like(film("Soon", "horror")).argmax() == 1


def test_ratings_carry_over_to_films_that_feel_alike():
    loved, hated = Viewing(film("Japes", "comedy"), 5), Viewing(film("Attic", "horror"), 1)

    stars, because = Fingerprints().prepare(PROGRAMME).for_viewer(Viewer("a", (hated, Viewing(SPACE), loved)))

    assert stars[0] > 0.1 and stars[1] < -0.1 and abs(stars[2]) < 0.01 and stars[3] == 0
    assert list(because) == [loved, None, None, None]


def test_a_film_is_not_said_to_feel_like_itself():
    assert Fingerprints().prepare([COMEDY]).for_viewer(Viewer("a", (Viewing(COMEDY, 5),)))[1] == [None]


def test_no_evidence_adds_nothing():
    stars, because = Fingerprints().prepare(PROGRAMME).for_viewer(Viewer())

    assert not stars.any() and list(because) == [None] * 4


def test_an_empty_programme_is_no_fault():
    index = Fingerprints().prepare([])

    assert index.like(COMEDY).shape == (0,)
    assert np.size(index.for_viewer(Viewer("a", (Viewing(COMEDY, 5),)))[0]) == 0


def test_serving_imports_nothing_slow():
    code = (
        "import sys, bot.services.operator_files, bot.views.picks.fingerprint_picture, engine.associations.scorer;"
        "print(*{'scipy', 'sklearn', 'pandas', 'matplotlib', 'torch'} & set(sys.modules))"
    )

    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_a_fingerprint_outlasts_a_refresh_unless_any_fact_has_changed():
    before = Fingerprints().of(sad := replace(UNKNOWN, overview="A story of grief."))
    assert Fingerprints().of(replace(sad)) is before
    assert Fingerprints().of(replace(sad, overview="A story of magic.")).strength("grief") < before.strength("grief")
    one, other = (Fingerprints().of(replace(sad, vector=vector)) for vector in np.eye(2, 384, dtype=np.float32))
    assert not np.array_equal(one.strengths, other.strengths)
