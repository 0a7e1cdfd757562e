from datetime import timedelta

import pytest
from aiohttp import web
from yarl import URL

from engine.domain.place import Point
from engine.errors import MatineeError, ProviderError
from providers.showtimes.website import source
from providers.showtimes.website.addresses import is_same_site, read_addresses
from tests.support.listings import NOW, shows
from tests.support.website import CHALLENGES, calendar, html, redirect, screening, vevent

ALIEN, HEAT = html(screening("Alien", "2025-01-25T20:00")), html(screening("Heat", "2025-01-26T19:00"))
BOTH = [("Alien", "2025-01-25 20:00"), ("Heat", "2025-01-26 19:00")]
LATER = NOW + timedelta(hours=4)


def two_films():
    return {"/": html(links=["/films/alien", "/films/heat"]), "/films/alien": ALIEN, "/films/heat": HEAT}


async def test_only_pages_one_link_away_that_are_there_to_be_read_are_fetched(site):
    links = ["films/alien#times", "/films/alien", "/checkout/1", "/menu.pdf", "mailto:a@b.example", "http://[", "/"]
    pages = {"/": html(links=links), "/films/alien": html(screening("Alien", "2025-01-25T20:00"), links=["/heat"])}
    mock = await site(pages | {"/heat": HEAT})
    assert shows(await mock.feed()) == BOTH[:1]
    assert (mock.paths, mock.offences) == (["/robots.txt", "/", "/films/alien"], [])


async def test_no_link_redirect_or_base_leads_to_another_host(site):
    other = await site(HEAT)
    port = other.url.rpartition(":")[2]
    links = [other.url, f"//localhost:{port}/", f"webcal://127.0.0.1:{port}/a.ics", "/films/away", "/films/based"]
    mock = await site({"/films/away": redirect(other.url), "/films/based": ALIEN})
    mock.pages["/"] = html(links=[*links, f"{mock.url}@127.0.0.1:{port}/"])
    mock.pages["/base"] = html(screening("Alien", "2025-01-25T20:00"), body=f'<base href="{other.url}">', links=["x"])
    assert shows(await mock.feed()) == BOTH[:1]
    mock.settings["websites"] = f"{mock.url}/base"
    assert shows(await mock.feed()) == BOTH[:1]
    assert other.requests == []


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
async def test_a_site_that_has_moved_is_reported_and_not_followed(site, path):
    other = await site(HEAT)
    mock = await site({"/": redirect(other.url)}, robots=redirect(other.url) if path != "/" else 404)
    with pytest.raises(ProviderError, match="redirects to another site"):
        await mock.feed()
    assert other.requests == []


async def test_redirects_on_the_site_are_followed_within_robots_txt_and_not_for_ever(site):
    pages = {"/": redirect("/on/"), "/on/": html(links=["alien", "heat", "loop"]), "/on/alien": ALIEN}
    pages |= {"/on/heat": redirect("/private/heat"), "/private/heat": HEAT, "/on/loop": redirect("/on/loop")}
    mock = await site(pages, robots="User-agent: *\nDisallow: /private")
    assert (shows(await mock.feed()), mock.offences) == (BOTH[:1], [])
    assert mock.paths.count("/on/loop") == 6


@pytest.mark.parametrize(
    ("robots", "error"),
    [("User-agent: *\nDisallow: /", "robots.txt"), ("User-agent: matinee\nDisallow: /", "robots.txt"), (503, "503")],
)
async def test_nothing_is_read_if_robots_txt_forbids_it_or_cannot_be_had(site, robots, error):
    mock = await site(ALIEN, robots=robots)
    with pytest.raises(ProviderError, match=error):
        await mock.feed()
    assert mock.paths == ["/robots.txt"]


async def test_a_crawl_delay_holds_across_addresses_on_one_host(site):
    mock = await site(two_films(), "{0}/films/alien, {0}/films/heat", robots="User-agent: *\nCrawl-delay: 1")
    feed = await mock.feed()
    assert (shows(feed), len(feed.cinemas), mock.offences) == (BOTH, 1, [])


@pytest.mark.parametrize("validator", ["ETag", "Last-Modified"])
async def test_only_a_changed_page_is_sent_again_even_after_a_restart(site, validator):
    mock = await site(two_films(), validator=validator)
    await mock.feed()
    mock.pages["/films/heat"] = html(screening("Heat", "2025-01-26T21:00"))
    mock.answers.clear()
    assert shows(await mock.feed(LATER)) == [BOTH[0], ("Heat", "2025-01-26 21:00")]
    assert dict(mock.answers[1:]) == {"/": 304, "/films/alien": 304, "/films/heat": 200}


async def test_a_page_that_is_not_about_films_is_looked_at_once_a_day(site):
    mock = await site({"/": html(screening("Alien", "2025-01-25T20:00"), links=["/bar"]), "/bar": html()})
    for now in (NOW, LATER, NOW + timedelta(hours=25)):
        await mock.feed(now)
    assert (mock.paths.count("/"), mock.paths.count("/bar")) == (3, 2)


@pytest.mark.parametrize("challenge", CHALLENGES)
async def test_a_bot_challenge_is_a_refusal_and_the_site_is_left_alone(site, challenge):
    mock = await site(ALIEN, failure=challenge)
    for now in (NOW, NOW + timedelta(minutes=10)):
        with pytest.raises(ProviderError, match="bot challenge"):
            await mock.feed(now)
    assert len(mock.requests) == 1


@pytest.mark.parametrize("fault", [500, 403, "Back soon", b"\xff\x00"])
async def test_a_failing_film_page_keeps_its_showings(site, fault):
    mock = await site(two_films())
    await mock.feed()
    mock.pages["/films/heat"] = fault
    feed = await mock.feed(LATER)
    assert shows(feed) == BOTH and "/films/heat" in feed.problems[0]


async def test_a_page_that_has_gone_calls_its_showings_off_but_one_never_read_does_not(site):
    mock = await site(two_films() | {"/films/heat": 500})
    assert (await mock.feed()).coverage[0].unread == ("",)
    mock.pages |= {"/films/heat": HEAT, "/films/alien": 404}
    feed = await mock.feed(LATER)
    assert (shows(feed), feed.coverage[0].unread) == (BOTH[1:], ())


async def test_too_many_requests_ends_the_crawl(site):
    mock = await site(two_films() | {"/films/alien": lambda: web.Response(status=429, headers={"Retry-After": "60"})})
    with pytest.raises(ProviderError, match="429"):
        await mock.feed()
    assert "/films/heat" not in mock.paths


async def test_size_and_the_number_of_pages_are_limited(site, monkeypatch):
    monkeypatch.setattr(source, "MOST_PAGES", 3)
    many = await site({"/": html(links=["/bar", *(f"/films/{n}" for n in range(9))]), "/films/0": ALIEN})
    assert "6 linked pages were not read" in (await many.feed()).problems[0] and len(many.paths) == 5
    with pytest.raises(ProviderError, match="more than 5,000,000 bytes"):
        await (await site(ALIEN + " " * source.MAX_BYTES)).feed()


async def test_a_slow_site_is_not_waited_for_at_first_and_costs_no_other(site, monkeypatch):
    monkeypatch.setattr(source.Website, "usual_wait_seconds", 0.5)
    slow, quick = await site(HEAT, delay=600), await site(ALIEN)
    quick.settings["websites"] += f",{slow.url}"
    feed = await quick.feed()
    assert (shows(feed), feed.problems) == (BOTH[:1], ("website 2 did not answer in time",))
    slow.delay = 0.6
    assert shows(await quick.feed()) == BOTH


async def test_a_linked_calendar_is_read_only_where_there_is_no_markup(site):
    feed = calendar(vevent("Heat", "DTSTART:20250126T190000Z", "GEO:51.53;-0.1"))
    pages = {"/": html(links=["/events/?ical=1", "/films/alien"]), "/events/?ical=1": feed}
    assert shows(await (await site(pages)).feed()) == BOTH[1:]
    assert shows(await (await site(pages | {"/films/alien": ALIEN})).feed()) == BOTH[:1]


async def test_the_check_says_what_it_found_or_where_to_look_instead(site):
    health = await (await site(two_films())).check()
    assert health.summary == "Rex; showings to come: 1, of Alien; linked pages not tried: 1"
    assert "certificates" in health.unsupported
    tickets = "https://ticketing.eu.veezi.com/sessions/?siteToken=abc"
    with pytest.raises(ProviderError, match="publishes nothing readable") as raised:
        await (await site(html(links=[tickets]))).check()
    assert tickets in str(raised.value)


def test_addresses_as_people_type_them():
    found = read_addresses("rex.example/on, webcal://club.example/a.ics @ 51.5, -0.1,https://b.example/?ids=1,2,")
    assert [(str(one.url), one.point) for one in found] == [
        ("https://rex.example/on", None),
        ("https://club.example/a.ics", Point(51.5, -0.1)),
        ("https://b.example/?ids=1,2", None),
    ]
    assert is_same_site(URL("http://rex.example"), URL("https://www.rex.example/a"))
    assert not is_same_site(URL("https://rex.example"), URL("https://tickets.rex.example"))


@pytest.mark.parametrize("setting", ["The Rex", "rex", "file:///listings.html", "ftp://rex.example", "a.example@95,0"])
def test_anything_else_is_refused_by_name(setting):
    with pytest.raises(MatineeError, match="MATINEE_WEBSITES"):
        read_addresses(setting)
