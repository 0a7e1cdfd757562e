import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.settings import Settings
from bot.wiring.listings import build_film_facts
from engine.domain.film import Film, FilmRef
from engine.errors import ProviderError
from engine.fingerprint.library import Fingerprints
from engine.identity.index import new_film
from providers.facts import credit_for, wikimedia
from providers.facts.api import Addresses, Api
from providers.facts.articles import split_article
from providers.net.http import Http
from tests.support.listings import NOW
from tests.support.serve import FAILURES
from tests.support.wikimedia import WikimediaMock, moment, statement

ARTICLE = """A comedy about a lighthouse.

== Plot ==
The keeper loses the key.
=== Ending ===
It was in the door.

== Reception ==
=== Box office ===
It took little.
=== Critical response ===
Critics were charmed.

== References =="""
LISTED = Film("f1", "The Keeper", directors=("Ines Halloway",))


def score(value, method, day):
    return statement(value, P459={"id": method}, P585=moment(day))


@pytest.fixture
async def wiki(rig):
    mock = await rig.serve(WikimediaMock())
    scores = [score("90%", "Q1", "2024-12-01"), score("80%", "Q1", "2025-01-10"), score("6/10", "Q2", "2025-01-10")]
    mock.keeper = mock.add_film(
        "The Keeper",
        2024,
        directors=["Ines Halloway"],
        cast=["Osric Penhale", "Wren Talbot"],
        genres=["comedy drama"],
        languages=["British English"],
        minutes=104,
        imdb="tt9900001",
        tmdb="77",
        aliases=["Le Gardien"],
        extract=ARTICLE,
        views=100,
        topics={"P921": ["solitude"], "P840": ["Cornwall"], "P2408": ["1950s"]},
        categories=["Films set in Cornwall", "Works set in lighthouses"],
        claims={"P444": [*scores, statement("two thumbs"), statement("1%", "deprecated")]},
    )
    return mock


@pytest.fixture
def facts(rig, wiki):
    def build():
        urls = dict.fromkeys(["wikidata_url", "wikipedia_url", "pageviews_url"], wiki.url)
        settings = Settings(showtimes="clusterflick", clusterflick_url="feed", **urls)
        return build_film_facts(settings, rig.http(), rig.cache)

    return build


async def test_completes_a_listed_film_and_leaves_an_unknown_one_alone(wiki, facts):
    unknown = Film("f2", 'What: "Ever" -Else?')

    other, film = await facts().complete([unknown, LISTED], NOW)

    assert other == unknown and credit_for(other) is None
    assert film == replace(
        LISTED,
        year=2024,
        aliases=(f"wikidata:{wiki.keeper}", "imdb:tt9900001", "tmdb:77", "wikipedia:The Keeper (2024 film)"),
        genres=("comedy", "drama"),
        cast=("Osric Penhale", "Wren Talbot"),
        runtime_minutes=104,
        language="English",
        overview="A comedy about a lighthouse.",
        lead="A comedy about a lighthouse.",
        categories=("Films about solitude", "Films set in Cornwall", "Films set in 1950s", "Works set in lighthouses"),
        plot="The keeper loses the key.\nIt was in the door.",
        reception="Critics were charmed.",
        page_views=3000,
        review_score=0.7,
    )
    assert credit_for(film).url == "https://en.wikipedia.org/wiki/The_Keeper_%282024_film%29"


async def test_a_film_opens_on_its_last_release_day_in_this_country_and_the_cache_keeps_it(wiki, facts):
    days = [("2024-10-09", "Q145"), ("2024-11-29", "Q145"), ("2024-12-20", "Q30"), ("2025-00-00", "Q145")]
    wiki.entities[wiki.keeper]["claims"]["P577"] += [statement(moment(day), P291={"id": at}) for day, at in days]

    fetched, recalled = [(await facts().complete([LISTED], NOW))[0] for _ in range(2)]

    assert fetched.opened == recalled.opened == date(2024, 11, 29)


async def test_a_local_release_year_gives_way_to_the_films_own(facts):
    (film,) = await facts().complete([replace(LISTED, year=2025)], NOW)
    assert film.year == 2024


async def test_overwrites_nothing_else_that_the_listing_says(facts):
    own = {"genres": ("comedy",), "runtime_minutes": 110, "overview": "Ours.", "language": "Welsh"}
    (film,) = await facts().complete([replace(LISTED, **own)], NOW)
    assert {name: getattr(film, name) for name in own} == own
    assert (film.disputed_genres, film.page_views, credit_for(film)) == (("drama",), 3000, None)


async def test_the_lead_feeds_the_fingerprint_beside_a_cinemas_synopsis(wiki, facts):
    wiki.add_film("Far Out", 2024, extract="An astronaut is stranded in outer space.")
    listed = Film("f3", "Far Out", 2024, overview="Book now.")
    (film,) = await facts().complete([listed], NOW)
    assert film.overview == "Book now."
    assert Fingerprints().of(film).strength("space") > Fingerprints().of(listed).strength("space") + 0.1


async def test_a_film_looked_up_before_categories_were_asked_for_gains_them(wiki, facts, rig):
    await facts().complete([LISTED], NOW)
    stored = json.loads(await rig.cache.get(wikimedia._key(LISTED)))
    del stored["version"], stored["found"]["categories"]
    await rig.cache.put(wikimedia._key(LISTED), json.dumps(stored).encode(), wikimedia.KEEP)

    (film,) = await facts().complete([LISTED], NOW)
    calls = len(wiki.requests)
    assert "Works set in lighthouses" in film.categories
    assert await facts().complete([LISTED], NOW) == [film]
    assert len(wiki.requests) == calls


@pytest.mark.parametrize(
    "ref",
    [
        FilmRef("", aliases=("imdb:tt9900001",)),
        FilmRef("Il Guardiano", aliases=("imdb:tt9900001",)),
        FilmRef("The Keeper", aliases=("tmdb:77",)),
        FilmRef("the keeper", 2025),
        FilmRef("Le Gardien", 2024),
        FilmRef("The Keeper"),
    ],
)
async def test_completes_a_bare_reference(facts, ref):
    (film,) = await facts().complete([new_film(ref)], NOW)
    assert (film.id, film.title, film.directors) == (new_film(ref).id, ref.title or "The Keeper", ("Ines Halloway",))


@pytest.mark.parametrize(
    ("listed", "year"),
    [
        ({"directors": ("F. Murnau",)}, 1922),
        ({"year": 1979}, 1979),
        ({"year": 2025}, 2024),
        ({"year": 2025, "directors": ("F. Murnau",), "runtime_minutes": 94}, 1922),
        ({"year": 2025, "runtime_minutes": 94}, None),
        ({}, None),
        ({"runtime_minutes": 132}, None),
        ({"directors": ("Someone Else",), "year": 2024}, None),
        ({"directors": ("Someone Else",), "aliases": ("tmdb:3",)}, None),
        ({"year": 2024, "aliases": ("imdb:tt0000404",)}, None),
        ({"year": 1950}, None),
    ],
    ids=str,
)
async def test_a_namesake_or_remake_is_never_taken_for_the_film(wiki, facts, listed, year):
    items = {
        1922: wiki.add_film("Vampire", 1922, directors=["F. Murnau"], minutes=94),
        1979: wiki.add_film("Vampire", 1979, directors=["W. Herzog"], minutes=107),
        2024: wiki.add_film("Vampire", 2024, directors=["R. Eggers"], minutes=132, tmdb="3", imdb="tt0000003"),
    }
    wiki.add_film("Vampire", 1950, kind="Q7725634")  # A novel.
    wiki.add_film("Shadow of the Vampire", 1950)

    (film,) = await facts().complete([Film("f", "Vampire", **listed)], NOW)

    assert [alias for alias in film.aliases if "wikidata" in alias] == ([f"wikidata:{items[year]}"] if year else [])


async def test_doubt_leaves_a_film_unmatched(wiki, facts):
    wiki.add_film("Games", 1997, directors=["M. Haneke"], cast=["Susanne Lothar", "Arno Frisch"], minutes=103)
    wiki.add_film("Orchard", 1961)
    for year in (2010, 2011):
        wiki.add_film("Twins", year)
    for number in range(60):
        wiki.add_film(f"Home {number}" if number else "Home", 2015)
    films = [
        Film("own remake", "Games", directors=("M. Haneke",), cast=("Naomi Watts", "Tim Roth"), runtime_minutes=111),
        Film("perhaps new", "Orchard"),
        Film("a tie", "Twins", 2010),
        Film("search cut short", "Home", 2015),
    ]
    assert await facts().complete(films, NOW) == films


async def test_hits_and_misses_are_cached_until_they_are_stale(wiki, facts):
    films = [LISTED, Film("f2", "Late Entry", 2025)]
    first = await facts().complete(films, NOW)
    wiki.add_film("Late Entry", 2025, minutes=90)
    wiki.views = dict.fromkeys(wiki.views, 200)
    wiki.requests.clear()

    assert await facts().complete(films, NOW + timedelta(days=1)) == first
    assert (await facts().complete(first[:1], NOW)) == first[:1] and not wiki.requests

    keeper, late = await facts().complete(films, NOW + timedelta(days=4))
    assert (keeper.page_views, late.runtime_minutes) == (6000, 90)
    assert not any("keeper" in request.query.get("srsearch", "") for request in wiki.requests)


async def test_a_cached_match_is_dropped_when_the_listing_comes_to_deny_it(facts):
    await facts().complete([Film("f1", "The Keeper")], NOW)
    another = Film("f1", "The Keeper", directors=("Someone Else",))
    assert await facts().complete([another], NOW) == [another]


async def test_a_completed_film_gets_fresh_page_views_and_scores(wiki, facts):
    stored = await facts().complete([LISTED], NOW)
    wiki.views = dict.fromkeys(wiki.views, 1)
    wiki.entities[wiki.keeper]["claims"]["P444"] = [score("50/100", "Q3", "2025-01-26")]
    assert await facts().complete(stored, NOW + timedelta(days=4)) == [
        replace(stored[0], page_views=30, review_score=0.5)
    ]


async def test_scores_keep_their_source_and_awards_add_to_those_known(wiki, facts):
    claims = wiki.entities[wiki.keeper]["claims"]
    claims["P444"] = [score("93%", "Q3", "2025-01-26")]
    claims["P444"][0]["qualifiers"]["P447"] = [{"datavalue": {"value": {"id": "Q105584"}}}]
    claims["P166"] = [{"mainsnak": {"datavalue": {"value": {"id": "Q179808"}}}}]
    wiki.entities["Q179808"] = {"id": "Q179808", "labels": {"en": {"language": "en", "value": "Palme d'Or"}}}

    (film,) = await facts().complete([replace(LISTED, awards=("Academy Award for Best Picture",))], NOW)

    assert film.review_figures == ("93% on Rotten Tomatoes",)
    assert film.awards == ("Academy Award for Best Picture", "Palme d'Or")


async def test_calls_are_batched_and_at_most_three_at_once(wiki, facts):
    for number in range(24):
        wiki.add_film(f"Film {number}", 2000, imdb=f"tt{number:07}", cast=[f"Actor {number}-{n}" for n in range(4)])
    films = await facts().complete([new_film(FilmRef("", aliases=(f"imdb:tt{n:07}",))) for n in range(24)], NOW)
    assert all(len(film.cast) == 4 for film in films) and len(wiki.requests) == 6

    await facts().complete([Film(str(number), f"Film {number}", 2000) for number in range(24)], NOW)
    assert wiki.most_at_once == 3


@pytest.mark.parametrize("failure", [*FAILURES, "maxlag", "too-many", "blocked", "slow"])
async def test_a_failure_keeps_old_facts_and_is_not_cached_as_a_miss(wiki, facts, failure, monkeypatch):
    wiki.add_film("Late Entry", 2025, minutes=90)
    films, later = [LISTED, Film("f2", "Late Entry", 2025)], NOW + timedelta(days=4)
    (keeper,) = await facts().complete(films[:1], NOW)
    with monkeypatch.context() as patch:
        wiki.failure = failure
        if failure == "slow":
            patch.setattr(wikimedia, "LONGEST_RUN_SECONDS", 0.05)
            wiki.delay = 600
        assert await facts().complete(films, later) == [keeper, films[1]]

    wiki.failure, wiki.delay = None, 0
    assert (await facts().complete(films, later))[1].runtime_minutes == 90


@pytest.mark.parametrize("failure", ["maxlag", "too-many", "down"])
async def test_a_busy_service_is_left_alone(wiki, facts, failure):
    wiki.failure, port = failure, facts()
    for _ in range(3):
        await port.complete([LISTED], NOW)
    assert len(wiki.requests) == 1


async def test_facts_come_while_only_the_query_service_lags(wiki, facts):
    wiki.failure = "query-service-lag"
    (film,) = await facts().complete([LISTED], NOW)
    assert film.year == 2024 and film.overview
    assert sum("maxlag" in request.query and "prop" not in request.query for request in wiki.requests) == 1


async def test_facts_come_without_wikipedia_and_the_text_follows_later(wiki, facts):
    wiki.failure = "no-wikipedia"
    (film,) = await facts().complete([LISTED], NOW)
    assert (film.year, film.overview) == (2024, "")
    wiki.failure = None
    assert (await facts().complete([LISTED], NOW + timedelta(hours=1)))[0].overview


async def test_another_subjects_article_and_malformed_statements_are_passed_over(wiki, facts):
    wiki.redirects["The Keeper (2024 film)"], wiki.articles["The Keeper (novel)"] = "The Keeper (novel)", "A novel."
    wiki.views.clear()
    odd = [None, {"mainsnak": {"snaktype": "somevalue"}}, statement(7), statement({"id": "nonsense", "amount": "x"})]
    wiki.entities[wiki.keeper]["claims"] |= dict.fromkeys(["P161", "P2047", "P577", "P444", "P364"], odd)
    (film,) = await facts().complete([LISTED], NOW)
    assert (film.genres, film.overview, film.page_views, film.cast, film.year) == (
        ("comedy", "drama"),
        "",
        None,
        (),
        None,
    )


def test_reception_without_a_critics_section_leaves_out_the_takings():
    text = "Lead.\n== Premise ==\nIdea.\n== Release and reception ==\nLiked.\n=== Box office ===\nMoney."
    assert split_article(text) == ("Lead.", "Idea.", "Liked.")


@pytest.mark.parametrize(("contact", "limit"), [("", 10), ("me@example.org", 200)])
def test_the_public_sites_are_called_within_their_rate_limit(contact, limit):
    assert limit * 0.8 < Api(Http(contact=contact), Addresses()).service.per_second * 60 < limit


async def test_the_check_says_how_to_mend_a_block(wiki, facts):
    assert (await facts().check(NOW)).summary
    wiki.failure = "blocked"
    with pytest.raises(ProviderError, match="MATINEE_CONTACT"):
        await facts().check(NOW)


async def test_reads_the_reference_replies(wiki, facts, shared):
    def sample(name):
        return json.loads((shared / f"services/samples/{name}.json").read_bytes())

    entities = sample("wikidata/wbgetentities-film")["entities"] | sample("wikidata/wbgetentities-labels")["entities"]
    (page,) = sample("wikipedia/extract-full")["query"]["pages"]
    wiki.entities, wiki.articles = entities, {page["title"]: page["extract"]}

    (film,) = await facts().complete([Film("f", "Lantern Ferry", 2026)], NOW)

    assert (film.runtime_minutes, film.genres, film.cast) == (104, ("comedy", "drama"), ("Osric Penhale",))
    assert (
        film.reception.startswith("On the review") and "sells the boat" in film.plot and 0.7 < film.review_score < 0.9
    )
