"""What every provider of the `Showtimes` port does."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web

from engine.errors import ProviderError
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.showtimes import cached_source
from providers.showtimes.clusterflick import Clusterflick
from providers.showtimes.file import ShowingsFile
from providers.showtimes.international import InternationalShowtimes
from providers.showtimes.serpapi import SerpApi
from providers.showtimes.website.source import Website
from tests.support import clusterflick, international, serpapi, website
from tests.support.listings import NOW, shows
from tests.support.serve import FAILURES, MockService

STARTS = NOW + timedelta(hours=3)
AREA = "51.51,-0.13,20,GB"
CSV = "cinema,lat,lon,title,starts\nRex,51.53,-0.10,Alien,2025-01-24 20:00\n"
REMOTE = ["clusterflick", "international/v5", "international/v4", "serpapi", "file", "website", "website/calendar"]
LOCAL = ["sample", "clusterflick/folder", "file/path", "merged"]
DUE = timedelta(hours=25)


class FileMock(MockService):
    def routes(self):
        async def table(request):
            return web.Response(text=CSV)

        return [web.get("/showings.csv", table)]


@dataclass
class Provider:
    settings: dict
    mock: MockService | None = None
    calls: int = 1  # For a fetch in which nothing has changed.


@pytest.fixture
async def provider(request, rig, tmp_path):
    """One showing of Alien at the Rex, from each source."""
    name, _, variant = request.param.partition("/")
    feed = clusterflick.ClusterflickMock().add("rex", [clusterflick.listing("Alien", STARTS)])
    (tmp_path / "showings.csv").write_text(CSV)
    mock, settings = None, {"clusterflick_url": str(feed.save(tmp_path)), "showings_file": "showings.csv"}
    if request.param == "clusterflick":
        mock = await rig.serve(feed)
        settings = {"clusterflick_url": mock.url}
    elif request.param == "file":
        mock = await rig.serve(FileMock())
        settings = {"showings_file": f"{mock.url}/showings.csv"}
    elif name == "international":
        mock = await rig.serve(international.InternationalMock())
        mock.add_cinema("1", "Rex", 51.53, -0.10)
        mock.add_movie("7", "Alien")
        mock.add_showtime("1", "7", STARTS.isoformat())
        settings = {"international_url": f"{mock.url}/{variant}", "international_key": international.KEY}
    elif name == "serpapi":
        mock = await rig.serve(serpapi.SerpApiMock({"Rex": [serpapi.day("Today", {"Alien": ["20:00"]}, "Jan 24")]}))
        settings = {"serpapi_url": mock.url, "serpapi_key": serpapi.KEY, "serpapi_cinemas": "Rex @ 51.53,-0.10"}
    elif name == "website":
        alien = website.vevent("Alien", "DTSTART:20250124T200000Z", "LOCATION:Rex", "GEO:51.53;-0.10")
        page = website.calendar(alien) if variant else website.html(website.screening("Alien", STARTS.isoformat()))
        mock = await rig.serve(website.WebsiteMock({"/": page}))
        return Provider({"showtimes": name, "area": AREA, "websites": mock.url}, mock, calls=2)  # With robots.txt.
    return Provider({"showtimes": "clusterflick,file" if name == "merged" else name, "area": AREA, **settings}, mock)


every = pytest.mark.parametrize("provider", REMOTE + LOCAL, indirect=True)
remote = pytest.mark.parametrize("provider", REMOTE, indirect=True)


@every
async def test_a_feed_is_whole_and_can_be_understood(rig, provider):
    feed = await rig.build(**provider.settings).feed(NOW)

    ids = [cinema.id for cinema in feed.cinemas]
    assert len(set(ids)) == len(ids) and {listing.cinema_id for listing in feed.listings} <= set(ids)
    assert all(cinema.name and ZoneInfo(cinema.zone) for cinema in feed.cinemas)
    performances = [one for listing in feed.listings for one in listing.performances]
    assert all(one.starts.tzinfo and one.booking_url[:4] in ("", "http") for one in performances)
    assert feed.published_at <= NOW and not feed.problems
    assert any(showing.starts > NOW for showing in understand(feed, FilmIndex(), "GB").showings)
    if provider.settings["showtimes"] != "sample":
        assert (shows(feed), feed.notes) == ([("Alien", "2025-01-24 20:00")], ())


@every
async def test_asking_again_gives_the_same_feed(rig, provider):
    showtimes = rig.build(**provider.settings)
    first, second = await asyncio.gather(showtimes.feed(NOW), showtimes.feed(NOW))
    assert first == second


@remote
async def test_a_restart_is_served_from_the_cache(rig, provider):
    before = await rig.build(**provider.settings).feed(NOW)
    calls = len(provider.mock.requests)

    assert await rig.build(**provider.settings).feed(NOW + timedelta(minutes=5)) == before
    assert len(provider.mock.requests) == calls


@remote
async def test_a_damaged_cache_entry_is_fetched_again(rig, provider):
    before = await rig.build(**provider.settings).feed(NOW)
    for key in rig.cache.entries:
        await rig.cache.put(key, b"not what was stored", DUE)

    assert await rig.build(**provider.settings).feed(NOW) == before


@remote
@pytest.mark.parametrize("failure", FAILURES)
async def test_a_failing_service_gives_way_to_recent_listings_with_one_plain_line(rig, provider, failure):
    before = await rig.build(**provider.settings).feed(NOW)
    provider.mock.failure = failure

    feed = await rig.build(**provider.settings).feed(NOW + DUE)

    assert feed.listings == before.listings and feed.credits == before.credits and feed.problems
    (note,) = feed.notes
    assert "could not be refreshed" in note and "hours old" in note


@remote
async def test_a_slow_service_is_not_waited_for_while_there_are_recent_listings(rig, provider, monkeypatch):
    for source in (Clusterflick, InternationalShowtimes, SerpApi, ShowingsFile, Website):
        monkeypatch.setattr(source, "usual_wait_seconds", 0.05)
    before = await rig.build(**provider.settings).feed(NOW)
    provider.mock.delay = 600

    feed = await rig.build(**provider.settings).feed(NOW + DUE)

    assert feed.listings == before.listings and "did not answer in time" in feed.problems[0]


@remote
async def test_a_failure_is_retried_after_a_pause_and_its_note_goes(rig, provider):
    showtimes = rig.build(**provider.settings)
    await showtimes.feed(NOW)
    provider.mock.failure = "html"
    await showtimes.feed(NOW + DUE)
    provider.mock.failure = None

    assert (await showtimes.feed(NOW + DUE + timedelta(minutes=1))).notes
    assert not (await showtimes.feed(NOW + DUE + timedelta(minutes=10))).notes


@remote
async def test_listings_too_old_to_trust_are_not_offered(rig, provider):
    await rig.build(**provider.settings).feed(NOW)
    provider.mock.failure = "html"

    with pytest.raises(ProviderError, match="8 days old, too old to trust"):
        await rig.build(**provider.settings).feed(NOW + timedelta(days=8))


@remote
@pytest.mark.parametrize("failure", ["html", "hang-up", "slow"])
async def test_with_nothing_held_a_failure_is_one_line_with_no_key_or_address(rig, provider, failure, monkeypatch):
    if failure == "slow":
        monkeypatch.setattr(cached_source, "LONGEST_FETCH_SECONDS", 0.05)
        provider.mock.delay = 600
    provider.mock.failure = failure

    with pytest.raises(ProviderError) as raised:
        await rig.build(**provider.settings).feed(NOW)

    assert not any(secret in str(raised.value) for secret in ("\n", "test-key", "127.0.0.1"))


@remote
async def test_two_workers_do_not_both_refetch(rig, provider):
    workers = [rig.build(**provider.settings) for _ in range(2)]
    await workers[0].feed(NOW)
    await workers[1].feed(NOW)
    provider.mock.requests.clear()
    provider.mock.delay = 0.05

    await asyncio.gather(*(worker.feed(NOW + DUE) for worker in workers))

    assert len(provider.mock.requests) == provider.calls


@remote
async def test_the_check_takes_the_fewest_calls_and_fails_when_the_service_does(rig, provider):
    assert (await rig.check(**provider.settings)).summary
    assert len(provider.mock.requests) == provider.calls
    provider.mock.failure = "html"
    with pytest.raises(ProviderError):
        await rig.check(**provider.settings)
