from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.domain.place import Point
from engine.errors import ProviderError
from providers.showtimes.merge import PART_MISSING, merge
from tests.support.clusterflick import ClusterflickMock, listing
from tests.support.listings import NOW, shows

EIGHT = Performance(NOW + timedelta(hours=3))
METRE = 1 / 111_200


def feed_of(key, *films, name="Rex", metres_north=0):
    cinema = Cinema(key, name, Point(51.5 + metres_north * METRE, -0.1), "Europe/London")
    return Feed((cinema,), tuple(replace(film, cinema_id=key) for film in films), NOW)


def film(title, *performances, **facts):
    return Listing("", title, performances or (EIGHT,), **facts)


def in_format(*flags):
    return replace(EIGHT, flags=frozenset(flags))


@pytest.mark.parametrize(
    ("one", "other", "metres", "cinemas"),
    [
        ("The Rex Cinema", "REX", 200, 1),
        ("ODEON Luxe Camden", "Odeon Camden Town", 10, 1),
        ("Odeon Leicester Square", "Cineworld Leicester Square", 120, 2),
        ("Rex", "Rex", 3000, 2),
        ("Rex", "Rio", 5, 2),
    ],
)
def test_cinemas_are_one_by_name_and_place_together(one, other, metres, cinemas):
    merged = merge([feed_of("a", film("Up"), name=one), feed_of("b", film("Up"), name=other, metres_north=metres)])
    assert len(merged.cinemas) == len(shows(merged)) == cinemas


@pytest.mark.parametrize(
    ("one", "other", "showings"),
    [
        (film("Amélie"), film("AMELIE (35mm)"), 1),
        (film("Moana 2"), film("Kids Club: Moana 2"), 1),
        (film("Die Fähre", aliases=("imdb:tt1",)), film("The Ferry", aliases=("imdb:tt1",)), 1),
        (film("Moana"), film("Moana 2"), 2),
        (film("Star Trek: Generations"), film("Star Trek: Nemesis"), 2),
        (film("Dune", aliases=("imdb:tt1",)), film("Dune", aliases=("imdb:tt2",)), 2),
        (film("Dune", in_format("imax")), film("Dune", in_format("4dx")), 2),
        (film("Dune", in_format("imax")), film("Dune", EIGHT, in_format("imax")), 2),
    ],
)
def test_a_showing_that_two_sources_list_appears_once(one, other, showings):
    assert len(shows(merge([feed_of("a", one), feed_of("b", other)]))) == showings


def test_the_first_source_wins_and_the_second_fills_its_gaps():
    ours = film("Up", replace(EIGHT, screen="1"), year=2009)
    theirs = film("UP", replace(EIGHT, screen="One", sold_out=True, booking_url="https://b"), year=2010, genres=("x",))
    (merged,) = merge([feed_of("a", ours), feed_of("b", theirs)]).listings
    assert (merged.cinema_id, merged.title, merged.year, merged.genres) == ("a", "Up", 2009, ("x",))
    assert merged.performances == (replace(EIGHT, screen="1", sold_out=True, booking_url="https://b"),)


programmes = st.sets(st.tuples(st.sampled_from(["Up", "Heat", "Jaws"]), st.integers(0, 3)))


@given(programmes, programmes)
def test_merging_loses_nothing_and_repeats_nothing(ours, theirs):
    def source(key, bill):
        return feed_of(key, *(film(title, Performance(NOW + timedelta(hours=hour))) for title, hour in sorted(bill)))

    assert shows(merge([source("a", ours), source("b", theirs)])) == shows(source("c", ours | theirs))


async def test_one_failing_source_leaves_the_others(rig, tmp_path):
    settings = {"showtimes": "file,clusterflick", "showings_file": "gone.csv", "clusterflick_url": str(tmp_path)}
    with pytest.raises(ProviderError, match=r"MATINEE_SHOWINGS_FILE.*MATINEE_CLUSTERFLICK_URL"):
        await rig.build(**settings).feed(NOW)

    ClusterflickMock().add("rex", [listing("Up", EIGHT.starts)]).save(tmp_path)
    feed = await rig.build(**settings).feed(NOW)
    assert feed.listings and feed.notes == (PART_MISSING,) and "gone.csv" in feed.problems[0]
