import csv
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yarl import URL

from engine.domain.place import Place, Point
from engine.domain.programme import Audience
from engine.errors import ProviderError
from engine.identity.index import FilmIndex
from engine.listings.programme import understand
from providers.net.http import Response, Service
from providers.showtimes.website.crawl import read_page
from providers.showtimes.website.schema_org import read_markup
from tests.support.listings import ListedGeocoder, shows
from tests.support.website import REX, html, screening

STORY = "The crew of a cargo ship answers a call, and brings something back."
AT = "2025-01-25T20:00"


async def programme_of(mock):
    return understand(await mock.feed(), FilmIndex(), "GB")


async def test_blocks_are_joined_by_id_and_a_broken_one_costs_no_other(site):
    film = {
        "@type": "Movie",
        "@id": "#alien",
        "name": "Alien &amp; Co",
        "description": f"<p>{STORY}</p>",
        "dateCreated": "1979-05-25",
        "duration": "PT1H57M",
        "director": {"@type": "Person", "name": "Ridley Scott"},
        "actor": [{"name": "Sigourney Weaver"}, "John Hurt"],
        "genre": "Horror, Sci-Fi",
        "contentRating": "15",
        "sameAs": ["https://www.imdb.com/title/tt0078748/"],
    }
    event = {
        "@type": "http://schema.org/ScreeningEvent",
        "name": "Alien &amp; Co - 7/25/25 @ 8:00 pm",
        "startDate": "2025-07-25T20:00:00",
        "duration": "PT140M",
        "location": "#rex",
        "workPresented": {"@type": "Movie", "@id": "#alien"},
        "offers": [{"url": "/buy/1", "availability": "https://schema.org/SoldOut"}],
        "videoFormat": "35mm",
    }
    mock = await site(html("{oops", {"@graph": [event, film]}, REX | {"@id": "#rex"}))
    programme = await programme_of(mock)
    (film,), (showing,) = programme.films.values(), programme.showings
    assert (film.title, film.year, film.runtime_minutes, film.overview) == ("Alien & Co", 1979, 117, STORY)
    assert (film.directors, film.cast, film.genres) == (
        ("Ridley Scott",),
        ("Sigourney Weaver", "John Hurt"),
        ("horror", "sci-fi"),
    )
    assert (film.aliases, film.certificate.label) == (("imdb:tt0078748",), "15")
    assert (showing.starts, showing.labels) == (datetime(2025, 7, 25, 19, tzinfo=UTC), ("35mm",))
    assert (showing.booking_url, showing.sold_out) == (f"{mock.url}/buy/1", True)


async def test_microdata_in_an_old_encoding_with_a_title_cut_short(site):
    page = f"""<meta charset="windows-1252"><div itemscope itemtype="https://schema.org/ScreeningEvent">
    <div itemprop="workPresented" itemscope itemtype="https://schema.org/Movie">
      <a itemprop="url" href="/amelie-of-old-montmartre/"><b itemprop="name">Amélie of...</b></a></div>
    <p itemprop="location" itemscope><i itemprop="name">Rex</i><meta itemprop="latitude" content="51,53">
      <meta itemprop="longitude" content="-0,1"></p><time itemprop="startDate" datetime="{AT}">8pm</time></div>"""
    assert shows(await (await site(page.encode("cp1252"))).feed()) == [("Amélie of old montmartre", "2025-01-25 20:00")]


async def test_a_films_own_page_gives_its_synopsis_and_certificate(site):
    alien = screening("Alien", AT, {"url": "/alien"}, description="Alien | Saturday, Jan 25, 8:00 PM | The Rex Cinema")
    own = html(alien, body=f'<img alt="BBFC 15"><div class="film-synopsis"><p>{STORY}</p></div>')
    programme = await programme_of(await site({"/": html(alien, screening("Heat", AT)), "/alien": own}))
    facts = {
        film.title: (film.overview, film.certificate and film.certificate.label) for film in programme.films.values()
    }
    assert (facts, len(programme.showings)) == ({"Alien": (STORY, "15"), "Heat": ("", None)}, 2)


async def test_a_warning_above_the_story_is_heeded_and_does_not_open_the_synopsis(site):
    warning = "Warning: it has sequences of flashing or flickering lights."
    programme = await programme_of(await site(html(screening("Alien", AT, {"description": f"{warning}<br>{STORY}"}))))
    (film,) = programme.films.values()
    assert (film.overview, film.flashing_lights) == (f"{STORY} {warning}", True)


async def test_what_is_said_of_one_showing_holds_for_it_and_a_story_sets_no_rule(site):
    events = [
        screening("Up", "2025-01-25T11:00", name="Parent & Baby: Up"),
        screening("Up", "2025-01-25T12:00", description="Members only."),
        screening(
            "Up",
            "2025-01-25T13:00",
            description="Two toddlers and their dog owners join a club for members only, and fly.",
        ),
        screening("Up", "2025-01-25T14:00", typicalAgeRange="18-"),
        screening("Up", "2025-01-25T15:00", eventStatus="https://schema.org/EventCancelled"),
        screening("Up", "2025-01-25T16:00", eventAttendanceMode="https://schema.org/OnlineEventAttendanceMode"),
    ]
    programme = await programme_of(await site(html(events)))
    assert [one.audience for one in programme.showings] == [Audience.BABIES, Audience.MEMBERS, None, None]
    assert (programme.showings[3].certificate.minimum_age, len(programme.cancelled)) == (18, 1)


async def test_a_plain_event_is_a_film_unless_the_site_marks_its_screenings(site):
    plain = {"@type": "VisualArtsEvent", "name": "Heat", "startDate": AT, "location": REX}
    gig, season = plain | {"@type": "MusicEvent", "name": "Low"}, plain | {"name": "Noir", "endDate": "2025-03-01"}
    for blocks, films in (([plain, gig, season], ["Heat"]), ([plain, screening("Alien", AT)], ["Alien"])):
        assert [film.title for film in (await programme_of(await site(html(blocks)))).films.values()] == films


async def test_an_events_own_showings_inherit_its_name_and_place(site):
    runs = [{"@type": "ScreeningEvent", "startDate": f"2025-01-2{day}T20:00"} for day in (5, 6)]
    feed = await (await site(html({"@type": "EventSeries", "name": "Up", "location": REX, "subEvent": runs}))).feed()
    assert shows(feed) == [("Up", "2025-01-25 20:00"), ("Up", "2025-01-26 20:00")]


@pytest.mark.parametrize("starts", ["", "2025-01-25", "tonight", "0001-01-01T20:00", "2025-01-25T20:00+99:00", [{}]])
async def test_a_showing_with_no_time_is_unreadable_rather_than_nothing_on(site, starts):
    with pytest.raises(ProviderError, match="no readable time"):
        await (await site(html(screening("Alien", starts)))).feed()
    feed = await (await site(html(screening("Alien", starts), screening("Heat", AT)))).feed()
    assert (len(shows(feed)), feed.coverage[0].unread) == (1, ("Alien",))


async def test_rooms_and_unnamed_places_are_the_sites_own_cinema_and_other_venues_are_not(site):
    barn = {"name": "The Barn", "geo": {"latitude": 51.6, "longitude": -0.2}}
    places = {"Up": "Screen 2", "Heat": None, "Jaws": {"name": "REX"}, "Alien": barn}
    feed = await (await site(html(REX, [screening(title, AT, location=at) for title, at in places.items()]))).feed()
    names = {cinema.id: cinema.name for cinema in feed.cinemas}
    found = {one.title: (names[one.cinema_id], one.performances[0].screen) for one in feed.listings}
    assert found == {"Up": ("Rex", "Screen 2"), "Heat": ("Rex", ""), "Jaws": ("Rex", ""), "Alien": ("The Barn", "")}


async def test_a_cinema_with_no_position_is_geocoded_or_placed_by_the_operator(site, rig):
    page = html(
        screening("Up", AT, location={"name": "Rex", "address": {"streetAddress": "1 Quay", "postalCode": "N1"}})
    )
    with pytest.raises(ProviderError, match=r"Rex has no position.*@ lat,lon"):
        await (await site(page)).feed()
    assert (await (await site(page, "{}/ @ 51.5,-0.2")).feed()).cinemas[0].point == Point(51.5, -0.2)
    rig.geocoder = ListedGeocoder({"1 Quay, N1": [Place("Quay", Point(51.54, -0.11))]})
    assert (await (await site(page)).feed()).cinemas[0].point == Point(51.54, -0.11)


@pytest.mark.parametrize("kind", ["screeningevent", " ScreeningEvent ", "http://schema.org/SCREENINGEVENT"])
def test_a_type_is_read_in_any_case(kind):
    page = read_markup([screening("Up", AT) | {"@type": kind}], URL("https://rex.example"))
    assert [one.listing.title for one in page.listings] == ["Up"]


KEYS = "@id @type @graph name startDate endDate location workPresented offers geo address url subEvent duration actor"
LEAVES = st.sampled_from([None, 1, 1e999, True, "", "#a", AT, "ScreeningEvent", "Movie", "MovieTheater", "P1", "//["])
NODES = st.recursive(
    LEAVES, lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner), max_leaves=12
)


@given(st.dictionaries(st.sampled_from(KEYS.split()), NODES, max_size=4))
@settings(derandomize=True, max_examples=150, deadline=None)
def test_no_markup_costs_the_showing_beside_it(odd):
    page = read_markup([screening("Up", AT) | odd, screening("Heat", AT)], URL("https://rex.example"))
    assert "Heat" in [one.listing.title for one in page.listings]


def test_every_recorded_sample_gives_the_showings_that_its_index_counts(shared):
    samples = shared / "services" / "samples" / "open"
    with (samples / "index.csv").open(encoding="utf-8") as index:
        counted = {
            row["file"]: int(row["showings"])
            for row in csv.DictReader(index)
            if row["showings"] and "osm" not in row["kind"]
        }

    def showings(name):
        reply = Response(Service("sample"), 200, (samples / name).read_bytes(), {})
        page = read_page(reply, URL("https://rex.example"), datetime(2000, 1, 1, tzinfo=UTC))
        return sum(len(one.listing.performances) for one in page.listings)

    assert {name: showings(name) for name in counted} == counted
