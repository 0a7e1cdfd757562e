import asyncio
from dataclasses import replace

import pytest

from engine.domain.programme import ListingKind
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from tests.support.london import london, share_right


@pytest.fixture(scope="module")
def feed(shared):
    return asyncio.run(london(shared))


@pytest.fixture(scope="module")
def programme(feed):
    return understand(feed, FilmIndex(load_catalogue()), "GB")


def test_nine_in_ten_labelled_titles_come_out_right(programme, shared):
    assert min(share_right(programme, shared / "data" / "listing-titles.csv")) >= 0.9


def test_the_weeks_big_films_are_each_one_film(programme):
    for title in ("a complete unknown", "the brutalist", "a real pain", "the monkey"):
        entries = [entry for entry in programme.entries if title in entry.listed_title.lower()]
        assert len({(entry.kind, entry.film_ids) for entry in entries}) == 1
        assert entries[0].kind == ListingKind.FILM


def test_the_two_nosferatus_stay_apart(programme):
    assert sorted(film.year for film in programme.films.values() if "Nosferatu" in film.title) == [1922, 2024]


def test_ids_from_a_few_cinemas_hold_when_the_rest_are_added(feed):
    catalogue = FilmIndex(load_catalogue())
    few = understand(replace(feed, cinemas=feed.cinemas[::4]), catalogue, "GB")
    everything = understand(feed, catalogue.extended(few.films.values()), "GB")
    later = {(entry.cinema_id, entry.listed_title): entry.film_ids for entry in everything.entries if entry.film_ids}
    earlier = [entry for entry in few.entries if (entry.cinema_id, entry.listed_title) in later]
    changed = [entry for entry in earlier if later[entry.cinema_id, entry.listed_title] != entry.film_ids]
    assert len(earlier) > 500 and len(changed) < 5
    for entry in changed:  # Only where the other cinemas show that a title was misread.
        before = few.films[entry.film_ids[0]]
        assert before.year is None
        assert everything.films[later[entry.cinema_id, entry.listed_title][0]].title != before.title
