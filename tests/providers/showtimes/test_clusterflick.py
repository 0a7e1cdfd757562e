from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ProviderError
from providers.showtimes.clusterflick import CREDIT
from providers.showtimes.text import link
from tests.support.clusterflick import ClusterflickMock, listing, performance
from tests.support.listings import NOW, shows

EIGHT = NOW + timedelta(hours=3)
LATER = NOW + timedelta(minutes=61)


@pytest.fixture
async def site(rig):
    mock = ClusterflickMock()
    for key, title in {"rex": "Alien", "rio": "Heat", "ritz": "Jaws"}.items():
        mock.add(key, [listing(title, EIGHT)])
    return await rig.serve(mock)


@pytest.fixture
def showtimes(rig, site):
    return rig.build(showtimes="clusterflick", clusterflick_url=site.url)


def titles(feed):
    return [title for title, _ in shows(feed)]


async def test_reads_every_field_of_the_live_shape_but_tmdbs_text(rig, site, showtimes):
    show = performance(
        EIGHT,
        screen="2",
        notes="Over 18s",
        status={"soldOut": True},
        accessibility={"hardOfHearing": True, "relaxed": False},
        format={"source": "35mm", "dimension": "3d"},
        occasions={"qAndA": {}, "liveScore": True},
    )
    facts = {"year": "1979", "duration": 117 * 60_000, "directors": ["Ridley Scott"], "trailer": "abcdefghijk"}
    tmdb = {"id": 348, "title": "Unlicensed", "summary": "Unlicensed"}
    site.add("rex", [listing("Alien ", show, overview=facts, category="movie", themoviedb=tmdb)], groupName="Rexes")

    feed = await showtimes.feed(NOW)

    alien = feed.listings[0]
    assert (alien.title, alien.year, alien.runtime_minutes, alien.directors) == ("Alien ", 1979, 117, ("Ridley Scott",))
    assert (alien.aliases, alien.category, feed.cinemas[0].chain) == (("tmdb:348",), "movie", "Rexes")
    assert alien.trailer_url == "https://www.youtube.com/watch?v=abcdefghijk"
    (one,) = alien.performances
    assert (one.screen, one.notes, one.sold_out) == ("2", "Over 18s", True)
    assert one.flags == {"hearing-access", "35mm", "3d", "q&a", "live-score"}
    assert feed.credits == (CREDIT,) and "Unlicensed" not in repr(feed)


async def test_the_index_is_read_hourly_and_venues_only_for_a_new_release(site, showtimes):
    await showtimes.feed(NOW)
    site.requests.clear()
    await showtimes.feed(NOW + timedelta(minutes=50))
    await showtimes.feed(LATER)
    assert [request.path for request in site.requests] == ["/datasets/index.json"]

    site.published = LATER
    site.files["rex"] = [listing("Aliens", EIGHT)]
    del site.venues["ritz"]
    assert titles(await showtimes.feed(LATER + timedelta(hours=1))) == ["Aliens", "Heat"]


@pytest.mark.parametrize(("minutes_after_release", "cached"), [(30, "Alien"), (5, "Alien 3")])
async def test_a_venue_file_from_the_sites_cache_is_not_kept_as_the_new_release(
    site, showtimes, minutes_after_release, cached
):
    await showtimes.feed(NOW)
    site.published = LATER - timedelta(minutes=minutes_after_release)
    site.files["rex"] = [listing(cached, EIGHT)]
    await showtimes.feed(LATER)
    site.files["rex"] = [listing("Aliens", EIGHT)]
    assert "Aliens" in titles(await showtimes.feed(LATER + timedelta(hours=1)))
    site.requests.clear()
    await showtimes.feed(LATER + timedelta(hours=2))
    assert len(site.requests) == 1


async def test_an_empty_venue_is_covered_and_one_that_cannot_be_read_is_not(site, showtimes):
    site.files |= {"rex": [], "rio": b"<html>", "ritz": [listing("Jaws", {"time": "soon"})]}
    feed = await showtimes.feed(NOW)
    assert [(one.cinema_id, one.unread) for one in feed.coverage] == [("rex", ()), ("ritz", ("Jaws",))]
    assert "changed" in feed.credits[0].text


@pytest.mark.parametrize("body", [b"<html>", b'{"a": 1}', b'[{"title": "Al', b"[" * 100_000], ids=range(4))
async def test_a_broken_venue_file_costs_only_that_venue(site, showtimes, body):
    site.files["rex"] = body
    feed = await showtimes.feed(NOW)
    assert (titles(feed), feed.notes) == (["Heat", "Jaws"], ())
    assert feed.problems == ("Rex: its file is not a list of listings",)


async def test_a_venue_that_goes_missing_keeps_its_listings_until_they_are_too_old(site, showtimes):
    await showtimes.feed(NOW)
    del site.files["rex"]
    site.published = LATER
    feed = await showtimes.feed(LATER)
    assert titles(feed) == ["Alien", "Heat", "Jaws"] and "404" in feed.problems[0]

    site.published = NOW + timedelta(days=8)
    assert titles(await showtimes.feed(site.published)) == ["Heat", "Jaws"]


async def test_bad_listings_and_showings_are_left_out_one_by_one(site, showtimes):
    times = [None, "soon", 1e30, float("nan"), EIGHT.timestamp()]
    odd = listing("Up\ud800\0", EIGHT, *({"time": time} for time in times), None, overview={"duration": "long"})
    site.files["rex"] = [None, {"title": "No times"}, listing(" ", EIGHT), odd]
    site.add("lost", [], geo=None).add("astray", [], data="/../index.json").add("empty", [])

    feed = await showtimes.feed(NOW)

    assert titles(feed) == ["Heat", "Jaws", "Up"] and len(feed.cinemas) == 4
    assert len(feed.problems) == 3 and "Rex: 9 of its listings or showings cannot be read" in feed.problems


async def test_a_booking_link_that_is_not_a_web_link_gives_way_to_the_films_page(site, showtimes):
    site.files["rex"] = [listing("Alien", performance(EIGHT, bookingUrl="tg://user?id=1"))]
    assert (await showtimes.feed(NOW)).listings[0].performances[0].booking_url == "https://cinema.example/film"


@given(st.text() | st.text().map("https://a".__add__))
def test_only_clean_web_links_get_through(address):
    kept = link(address)
    assert not kept or (kept.lower().startswith(("http://", "https://")) and not set(kept) & set(' \n"<>'))


async def test_age_is_judged_by_the_release_and_not_by_the_deploy(site, showtimes):
    assert (await showtimes.feed(NOW + timedelta(days=3))).notes == (
        "Some listings are 3 days old; check with the cinema.",
    )
    with pytest.raises(ProviderError, match="too old to trust"):
        await showtimes.feed(NOW + timedelta(days=30))


async def test_only_venues_in_the_area_are_fetched(rig, site):
    site.add("far", [listing("Up", EIGHT)], lat=51.37)
    feed = await rig.build(showtimes="clusterflick", clusterflick_url=site.url, area="51.53,-0.10,5,GB").feed(NOW)
    assert "Up" not in titles(feed) and len(site.requests) == 4
    with pytest.raises(ProviderError, match="covers only London"):
        await rig.check(showtimes="clusterflick", clusterflick_url=site.url, area="52.52,13.40,25,DE")


async def test_a_folder_is_read_afresh_and_a_wrong_one_says_what_to_mend(rig, site, tmp_path):
    showtimes = rig.build(showtimes="clusterflick", clusterflick_url=str(tmp_path))
    with pytest.raises(ProviderError, match=r"index\.json; check MATINEE_CLUSTERFLICK_URL"):
        await showtimes.feed(NOW)
    site.save(tmp_path)
    assert titles(await showtimes.feed(NOW)) == ["Alien", "Heat", "Jaws"] and not rig.cache.entries


async def test_real_london_listings_survive_http_and_the_cache_unchanged(rig, shared):
    folder = shared / "data/london-2025-01"
    site = await rig.serve(ClusterflickMock.of_folder(folder))
    await rig.build(showtimes="clusterflick", clusterflick_url=site.url).feed(NOW)

    feed = await rig.build(showtimes="clusterflick", clusterflick_url=site.url).feed(NOW)

    assert feed == await rig.build(showtimes="clusterflick", clusterflick_url=str(folder)).feed(NOW)
    starts = [one.starts for listing in feed.listings for one in listing.performances]
    assert (len(feed.cinemas), len(feed.listings), len(starts), feed.problems) == (89, 3310, 23_441, ())
    assert sum(NOW <= start < datetime(2025, 1, 25, 4, tzinfo=UTC) for start in starts) == 1016
