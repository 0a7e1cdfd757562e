import numpy as np
import pytest

from engine.domain.film import Certificate, Film, FilmRef
from engine.identity.index import FilmIndex
from engine.identity.years import stated_year
from tests.support.feeds import listed, only_film, understood

OLD = Film(
    "old", "Nosferatu", 1922, ("imdb:tt0013442",), ("horror",), cast=("Max Schreck", "Greta Schröder"),
    overview="A count comes to town.", page_views=9, vector=np.ones(3),
)  # fmt: skip


def test_one_film_however_cinemas_spell_it_and_its_director():
    film = only_film(
        listed("The Colours Within", "a", directors=["Naoko Yamada"], year=2025, runtime_minutes=101),
        listed("THE COLORS WITHIN (Subbed)", "b", directors=["Yamada Naoko"], year=2024),
        listed("The Colours Within + Q&A", "c", directors=["Naoko Yamda"], runtime_minutes=140),
    )
    assert (film.title, film.year, film.runtime_minutes) == ("The Colours Within", 2024, 101)


def test_a_title_in_mixed_case_is_preferred():
    assert only_film(listed("Amélie", "a"), listed("AMELIE", "b"), listed(" amélie ", "c")).title == "Amélie"


def test_a_translated_title_is_joined_on_its_credits():
    facts = {"directors": ["Edward Yang"], "cast": ["Wu Nien-jen"], "year": 2000, "runtime_minutes": 173}
    assert only_film(listed("Yi Yi", "a", **facts), listed("A One and a Two", "b", **facts)).year == 2000


@pytest.mark.parametrize(
    "other",
    [{"directors": ["F. W. Murnau"]}, {"year": 1922}, {"cast": ["Max Schreck", "Greta Schröder"]}],
)
def test_namesakes_stay_apart(other):
    remake = listed("Nosferatu", "a", directors=["Robert Eggers"], cast=["Lily-Rose Depp", "Bill Skarsgård"])
    assert len(understood(remake, listed("Nosferatu", "b", **other)).films) == 2


def test_a_genre_needs_most_chains_however_many_cinemas_one_has():
    odeons = [listed("Dylan", f"odeon-{n}", genres=["Drama", "Comedy"]) for n in range(5)]
    film = only_film(*odeons, *(listed("Dylan", at, genres=["Drama"]) for at in "ab"), listed("Dylan", "c"))
    assert (film.genres, film.disputed_genres) == (("drama",), ("comedy",))


def test_the_strictest_certificate_wins_over_other_cinemas_but_not_over_fresh_listings():
    known = Film("f1", "Heat", 1995, certificate=Certificate("18", 18))
    listings = [
        listed("Heat", at, year=1995, certificate=label) for at, label in (("a", "12A"), ("b", "15"), ("c", ""))
    ]
    assert only_film(*listings, known=[known]).certificate.label == "15"


def test_a_known_film_lends_its_id_and_what_the_listings_lack():
    film = only_film(listed("Nosferatu", cast=["Max Schreck"], certificate="PG"), known=[OLD])
    assert (film.id, film.year, film.genres, film.page_views) == ("old", 1922, ("horror",), 9)
    assert (film.overview, film.certificate.label) == (OLD.overview, "PG")
    assert film.vector is OLD.vector


@pytest.mark.parametrize(
    "facts", [{}, {"directors": ["Robert Eggers"]}, {"times": 9, "cast": ["Lily-Rose Depp", "Bill Skarsgård"]}]
)
def test_a_remake_with_no_year_does_not_become_the_old_film(facts):
    assert only_film(listed("Nosferatu", **facts), known=[OLD]).id != "old"


def test_a_weeks_run_does_not_make_a_known_old_title_new():
    film = only_film(listed("Nosferatu", times=14), known=[OLD])
    assert (film.id, film.year) == ("old", 1922)
    assert only_film(listed("Nosferatu", times=14), known=[OLD, Film("later", "Nosferatu", 1979)]).year is None


def test_a_preview_or_another_length_still_shows_a_remake():
    known = [Film("old", "Nosferatu", 1922, runtime_minutes=94)]
    assert only_film(listed("Nosferatu", times=14, runtime_minutes=132), known=known).year == 2025
    assert only_film(listed("Preview: Nosferatu", times=14), known=known).year == 2025


def test_a_remake_by_the_same_director_with_one_old_star_is_new():
    old = Film(
        "old", "Dragons", 2010, directors=("Dean DeBlois",), cast=("Jay Baruchel", "Gerard Butler", "Jonah Hill")
    )
    cast = ["Mason Thames", "Gerard Butler", "Nico Parker"]
    assert only_film(listed("Dragons", times=9, directors=["Dean DeBlois"], cast=cast), known=[old]).id != "old"
    assert only_film(listed("Dragons", times=9, directors=["Dean DeBlois"], cast=old.cast), known=[old]).id == "old"


def test_a_cinemas_year_is_a_hint_that_the_credits_can_overrule():
    people = {"directors": ("Jonathan Demme",), "cast": ("David Byrne",)}
    known = Film("f1", "Stop Making Sense", 1984, ("imdb:tt0088178",), **people)
    film = only_film(listed("Stop Making Sense", year=2023, **people), known=[known])
    assert (film.id, film.year) == ("f1", 1984)


def test_a_new_release_is_the_film_that_somebody_imported():
    imported = [Film("old", "Wolf Man", 1941), Film("new", "Wolf Man", 2025)]
    assert only_film(listed("Wolf Man", times=9, directors=["Leigh Whannell"]), known=imported).id == "new"


@pytest.mark.parametrize("later", [{}, {"year": 1974}, {"directors": ["Peter Hall"]}, {"times": 9}])
def test_an_id_survives_learning_more(later):
    first = only_film(listed("Akenfield"))
    assert only_film(listed("AKENFIELD (35mm)", **later), known=[first]).id == first.id


def test_an_id_survives_the_end_of_a_run():
    first = only_film(listed("Flight Risk", times=9))
    assert only_film(listed("Flight Risk"), known=[first]).id == first.id


@pytest.mark.parametrize("aliases", [[], ["tmdb:7"]])
def test_a_guessed_year_stays_a_guess_until_a_listing_gives_one(aliases):
    facts = {"times": 9, "directors": ["Jo Bloggs"], "aliases": aliases}
    first = only_film(listed("Late Comer", **facts))
    again = only_film(listed("Late Comer", **facts), known=[first])
    assert (again, again.year, stated_year(again)) == (first, 2025, None)
    for year in (2022, 2025):
        dated = only_film(listed("Late Comer", year=year, **facts), known=[again])
        assert (dated.id, stated_year(dated)) == (first.id, year)


@pytest.mark.parametrize(
    ("year", "directors", "same"),
    [(2024, (), True), (2022, ("Jo Bloggs",), True), (2022, (), False), (2005, ("Jo Bloggs",), False)],
)
def test_a_guessed_year_does_not_hide_a_film_that_had_its_premiere_years_before(year, directors, same):
    film = only_film(listed("Late Comer", times=9, directors=["Jo Bloggs"]))
    assert (FilmIndex([film]).resolve(FilmRef("Late Comer", year, directors)) == film) is same
