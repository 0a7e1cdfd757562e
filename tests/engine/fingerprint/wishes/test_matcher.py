from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Film
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.wishes.matcher import FITS_FROM

NEW_FILMS = {
    "orbit": ("sci-fi", "The last astronaut on a failing space station races to get home to Earth."),
    "stag": ("comedy", "Four idiot friends lose the groom in a raunchy, hilarious weekend of drink and disaster."),
    "cellar": ("horror", "A family moves into a farmhouse where something terrifying scratches under the floor."),
    "ward": ("drama", "In this heartbreaking story, a father dying of cancer writes letters to his small daughter."),
    "gambit": ("drama", "A shy refugee girl rises through the ranks of competitive chess."),
    "buns": ("family", "A kind, clumsy bear opens a bakery in this gentle, heartwarming tale."),
}
FILMS = [Film(key, "", 2026, genres=(genre,), overview=text) for key, (genre, text) in NEW_FILMS.items()]


@pytest.fixture(scope="module")
def matcher(encoder):
    vectors = encoder.encode([film.overview for film in FILMS])
    films = [replace(film, vector=vector) for film, vector in zip(FILMS, vectors, strict=True)]
    return Fingerprints(encoder=encoder).matcher(films)


def best(degrees):
    return FILMS[degrees.argmax()].id


@pytest.mark.parametrize(
    ("wish", "film"),
    [
        ("set in space", "orbit"),
        ("a good cry", "ward"),
        ("will have me in floods of tears", "ward"),
        ("the one about chess", "gambit"),
        ("something to give me the creeps", "cellar"),
        ("cosy", "buns"),
        ("funny and crude", "stag"),
    ],
)
def test_a_wish_in_any_words_finds_its_film(matcher, wish, film):
    assert best(matcher.degree(wish)) == film
    assert matcher.degree(wish).max() >= FITS_FROM


@pytest.mark.parametrize("wish", ["Studio Ghibli", "about horses", "a funny western", "scary and heartwarming"])
def test_nothing_fits_a_wish_that_no_film_meets_in_full(matcher, wish):
    assert matcher.degree(wish).max() < FITS_FROM


def test_either_alternative_meets_a_wish_and_each_item_of_a_refusal_counts(matcher):
    def found(degrees):
        return {FILMS[at].id for at in np.flatnonzero(degrees >= FITS_FROM)}

    assert found(matcher.degree("scary or crude")) == {"cellar", "stag"}
    assert found(matcher.degree("ghosts, fright and cancer", refused=True)) >= {"cellar", "ward"}


@pytest.mark.parametrize(("wish", "film"), [("scary", "cellar"), ("about chess", "gambit"), ("astronauts", "orbit")])
def test_with_no_encoder_entries_and_words_still_match(wish, film):
    matcher = Fingerprints().matcher(FILMS)

    assert best(matcher.degree(wish)) == film
    assert not matcher.knows_the_films


@given(st.text(), st.booleans())
def test_any_text_gives_each_film_a_degree(matcher, text, refused):
    degrees = matcher.degree(text, refused=refused)

    assert degrees.shape == (len(FILMS),) and ((degrees >= 0) & (degrees <= 1)).all()
    assert Fingerprints().matcher([]).degree(text).shape == (0,)
