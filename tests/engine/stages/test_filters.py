from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from engine.domain.answer import Limit
from engine.domain.listing import Access
from engine.domain.people import Company, Viewer, Viewing
from engine.domain.programme import Audience
from engine.domain.request import FOREIGN, Window
from tests.support.programmes import NOW, asking, at, cinema, film, recommender, show, titles

PLAIN = film("Plain", "drama")


async def test_nothing_started_sold_out_or_out_of_reach_is_offered():
    engine = recommender(
        show(film("Started", stars=5), "16:50"),
        show(film("Sold out", stars=5), sold_out=True),
        show(film("Too soon", stars=5), "17:10"),
        show(film("Too far", stars=5), cinema=cinema("Far", km=2.2)),
        show(film("Tomorrow", stars=5), at("10:00", days=1)),
        show(PLAIN),
    )
    assert await titles(engine) == ["Plain"]


async def test_a_show_after_midnight_belongs_to_tonight():
    assert await titles(recommender(show(PLAIN, at("00:30", days=1)))) == ["Plain"]


async def test_the_cinemas_zone_decides_when_today_ends():
    tokyo = ZoneInfo("Asia/Tokyo")
    now, there = datetime(2025, 1, 24, 2, tzinfo=UTC), cinema(zone=tokyo.key)  # 11:00 there.
    engine = recommender(show(PLAIN, datetime(2025, 1, 24, 22, tzinfo=tokyo), there), now=now)
    assert await titles(engine, now=now) == ["Plain"]


async def test_bounds_are_inclusive_and_the_end_counts_the_adverts():
    engine = recommender(
        show(film("Early"), "19:59"),
        show(film("Fits"), "20:00", runtime=100),
        show(film("Long"), "20:00", runtime=101),
        show(film("Unknown length"), "20:00", runtime=None),
    )
    assert await titles(engine, asking(Window(at("20:00"), at("20:00"), at("22:00")))) == ["Fits"]


@pytest.mark.parametrize(
    ("other", "wishes"),
    [
        (show(film("Other", "horror")), {"no_genres": {"horror"}}),
        (show(film("Other", "drama", disputed_genres=("horror",))), {"no_genres": {"horror"}}),
        (show(film("The Other")), {"no_titles": {"the other"}}),
        (show(film("Other", cast=("Timothée Chalamet",))), {"no_people": {"Timothee Chalamet"}}),
        (show(film("Other"), cinema=cinema("Big One", chain="Big")), {"no_cinemas": {"Big"}}),
        (show(film("Other"), labels=("3D",)), {"no_formats": {"3D"}}),
        (show(film("Other"), language="Hindi"), {"no_languages": {FOREIGN}}),
        (show(film("Other", year=1960)), {"no_classics": True}),
        (show(film("Other"), runtime=120), {"max_minutes": 119}),
        (show(film("Other"), runtime=None), {"max_minutes": 119}),
        (show(film("Other"), certificate="18"), {"youngest_age": 15}),
        (show(film("Other"), certificate=None), {"youngest_age": 15}),
    ],
)
async def test_an_exclusion_or_limit_removes(other, wishes):
    engine = recommender(other, show(PLAIN))
    assert len(await titles(engine)) == 2
    assert await titles(engine, asking(**wishes)) == ["Plain"]


async def test_an_exclusion_covers_both_halves_of_a_double_bill():
    engine = recommender(show(PLAIN, other_film_ids=("Second",)), also=[film("Second", "horror")])
    assert await titles(engine, asking(no_genres={"horror"})) == []


async def test_every_access_need_must_be_met():
    both = frozenset({Access.CAPTIONS, Access.WHEELCHAIR})
    engine = recommender(show(film("Both"), access=both), show(PLAIN, access=frozenset({Access.CAPTIONS})))
    assert await titles(engine, asking(access=both)) == ["Both"]


async def test_a_reserved_showing_goes_only_to_those_who_ask():
    engine = recommender(show(film("Babies", stars=1), audience=Audience.BABIES), show(PLAIN))
    assert await titles(engine) == ["Plain"]
    assert await titles(engine, asking(audiences={Audience.BABIES})) == ["Babies", "Plain"]


async def test_a_childrens_club_that_bars_lone_adults_needs_a_child():
    engine = recommender(show(PLAIN, audience=Audience.CHILDREN))
    assert await titles(engine) == []
    assert await titles(engine, asking(company=Company.CHILDREN)) == ["Plain"]


async def test_a_seen_or_declined_film_returns_only_when_asked_for():
    seen = film("Seen")
    engine = recommender(show(seen), show(film("Declined")), show(PLAIN))
    viewer = Viewer("ana", (Viewing(seen),), frozenset({"Declined"}))
    assert await titles(engine, asking(viewer=viewer)) == ["Plain"]
    assert set(await titles(engine, asking(viewer=viewer, include_seen=True))) == {"Plain", "Seen"}
    assert await titles(engine, asking(viewer=viewer, titles={"Declined"})) == ["Declined", "Plain"]


async def test_the_funnel_counts_what_each_stage_leaves():
    engine = recommender(
        show(film("Scary", "horror")),
        show(PLAIN, at("20:00", days=1)),
        show(PLAIN, cinema=cinema("Far", km=9)),
        show(PLAIN),
    )
    found = await engine.recommend([asking(no_genres={"horror"})], NOW)
    assert [(each.stage, each.films, each.showings) for each in found.funnel] == [
        ("programme", 2, 4), ("mood", 1, 3), ("time", 1, 2), ("travel", 1, 1), ("fingerprint", 1, 1), ("rating", 1, 1),
    ]  # fmt: skip


async def test_a_child_under_eight_gets_only_childrens_films_and_no_filler():
    engine = recommender(
        show(film("Rear Window", "thriller", stars=5), certificate="PG"),
        show(film("Steam", "animation", "sci-fi", stars=5), certificate="PG"),
        show(film("Spirits", "family", stars=5), certificate="U", language="Japanese", labels=("subtitled",)),
        show(film("Ogre", "animation", "comedy", stars=3), certificate="PG"),
        show(film("Bear", "family", stars=2), certificate="PG"),
    )
    assert await titles(engine, asking(youngest_age=7, company=Company.CHILDREN)) == ["Ogre", "Bear"]
    assert len(await titles(engine, asking(youngest_age=8, company=Company.CHILDREN))) == 3
    assert len(await titles(engine, asking(youngest_age=5))) == 3  # An adult's "PG only".


@pytest.mark.parametrize(
    ("limits", "verdict"),
    [
        ({"youngest_age": 0}, [Limit.AGE]),
        ({"youngest_age": 6, "company": Company.CHILDREN}, [Limit.YOUNG_CHILD]),
        ({"access": {Access.CAPTIONS}}, [Limit.ACCESS]),
        ({"no_genres": {"thriller"}}, [Limit.GENRE]),
        ({"max_minutes": 80}, [Limit.LENGTH]),
        ({"max_minutes": 95}, []),
    ],
)
async def test_a_named_film_is_ruled_out_by_the_limit_that_all_its_showings_break(limits, verdict):
    window = film("Rear Window", "thriller")
    engine = recommender(show(window, certificate="PG"), show(window, "21:00", certificate="PG", runtime=90))
    found = await engine.recommend([asking(titles={"Rear Window"}, **limits)], NOW)
    assert [film.limit for film in found.ruled_out] == verdict
    assert bool(found.picks) == (not verdict)
