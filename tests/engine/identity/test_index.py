from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import FilmRef
from engine.identity.index import FilmIndex, new_film

REFS = [
    FilmRef("Dune", 2021, ("Denis Villeneuve",), ("imdb:tt1160419",)),
    FilmRef("Dune", 1984, ("David Lynch",)),
    FilmRef("Arrival", 2016),
    FilmRef("The Arrival", 1996),
    FilmRef("Paddington", 2014),
    FilmRef("Paddington 2", 2017),
    FilmRef("Blade Runner 2049", 2017),
    FilmRef("Mufasa: The Lion King", 2024),
    FilmRef("The Shawshank Redemption", 1994),
    FilmRef("Parasite", 2019, ("Bong Joon-ho",), ("title:Gisaengchung",)),
    FilmRef("Funny Games", 1997, ("Michael Haneke",)),
    FilmRef("Funny Games", 2007, ("Michael Haneke",)),
]
INDEX = FilmIndex(map(new_film, REFS))


@pytest.mark.parametrize(
    ("ref", "year"),
    [
        (FilmRef("Dünya", aliases=("imdb:tt1160419",)), 2021),
        (FilmRef("DUNE", 1985), 1984),
        (FilmRef("Dune", directors=("Lynch, David",)), 1984),
        (FilmRef("Gisaengchung", 2019), 2019),
        (FilmRef("Parasite", directors=("Joon Ho Bong",)), 2019),
        (FilmRef("Shawshank Redemption", 1994), 1994),
        (FilmRef("Funny Games", 2008, ("Michael Haneke",)), 2007),
    ],
)
def test_resolves_by_alias_or_by_title_with_year_or_director(ref, year):
    assert INDEX.resolve(ref).year == year


@pytest.mark.parametrize(
    "ref",
    [
        FilmRef("Dune", 2000),
        FilmRef("Paddington"),
        FilmRef("Dune", 2021, aliases=("imdb:tt0000001",)),
        FilmRef("Dune", 2021, ("Somebody Else",)),
        FilmRef("Funny Games", directors=("Michael Haneke",)),
        FilmRef("The Arrival", 2016),
    ],
)
def test_would_rather_not_match_than_take_a_namesake(ref):
    assert INDEX.resolve(ref) is None


@given(st.builds(FilmRef, st.text(), st.none() | st.integers(1890, 2030), st.tuples(st.text())))
def test_a_new_film_is_found_again_by_the_reference_that_made_it(ref):
    film = new_film(ref)
    assert len(film.id) <= 16
    assert film.id.isascii()
    assert INDEX.extended([film]).resolve(ref) == film


def test_extending_replaces_a_film_and_ranks_it_first():
    revised = replace(new_film(REFS[1]), runtime_minutes=137)
    index = INDEX.extended([revised])
    assert len(index) == len(INDEX)
    assert index.search("dune")[0] == index.get(revised.id) == revised
    assert INDEX.get(revised.id).runtime_minutes is None


@pytest.mark.parametrize(
    ("typed", "years"),
    [
        ("dune", [2021, 1984]),
        ("dune 1984", [1984]),
        ("Dune (2021)", [2021]),
        ("dune 2000", []),
        ("arrival", [2016]),
        ("the arrival", [1996]),
        ("paddingtn", [2014]),
        ("padington 2", [2017]),
        ("paddington 3", []),
        ("blade runner 2049", [2017]),
        ("mufasa", [2024]),
        ("shawshank", [1994]),
        ("something funny tonight", []),
        ("the", []),
        ("", []),
        ("dune " * 1000, []),
    ],
)
def test_searches_typed_titles(typed, years):
    assert [film.year for film in INDEX.search(typed)] == years
