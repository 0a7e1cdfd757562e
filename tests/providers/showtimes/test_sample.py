from datetime import UTC, datetime, timedelta

import pytest

from engine.domain.listing import Access
from engine.domain.programme import Audience, ListingKind
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.showtimes.sample import SAMPLE_AREA, SampleCity

SUMMER_NIGHT = datetime(2027, 7, 3, 23, 2, tzinfo=UTC)


async def programme_at(now):
    return understand(await SampleCity().feed(now), FilmIndex(), SAMPLE_AREA.country)


@pytest.mark.parametrize("now", [SUMMER_NIGHT, datetime(2026, 3, 28, 12, tzinfo=UTC)])
async def test_every_day_of_the_coming_week_runs_from_morning_to_after_midnight(now):
    starts = [showing.starts for showing in (await programme_at(now)).showings]
    for ahead in range(7):
        hours = {start.hour for start in starts if timedelta(days=ahead) <= start - now < timedelta(days=ahead + 1)}
        assert hours >= {0, 10, 14, 20, 23}


async def test_a_showing_is_the_same_when_asked_for_tomorrow():
    today, tomorrow = await programme_at(SUMMER_NIGHT), await programme_at(SUMMER_NIGHT + timedelta(days=1))
    assert {s for s in today.showings if s.starts > SUMMER_NIGHT + timedelta(days=1)} < set(tomorrow.showings)


async def test_it_has_every_kind_of_showing_and_says_that_it_is_made_up():
    programme = await programme_at(SUMMER_NIGHT)
    showings = programme.showings
    assert {entry.kind for entry in programme.entries} == set(ListingKind)
    assert {need for showing in showings for need in showing.access} == set(Access)
    assert {label for showing in showings for label in showing.labels} >= {"35mm", "subtitled", "captions", "IMAX"}
    assert any(showing.audience == Audience.BABIES for showing in showings)
    assert any(showing.sold_out for showing in showings)
    assert all(film.year and film.overview and film.genres and film.certificate for film in programme.films.values())
    assert all(cinema.point.km_to(SAMPLE_AREA.centre) < SAMPLE_AREA.radius_km for cinema in programme.cinemas.values())
    assert "made-up" in programme.notes[0]
