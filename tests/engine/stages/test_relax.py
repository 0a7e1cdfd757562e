from dataclasses import replace

import pytest

from engine.domain.answer import Obstacle
from engine.domain.listing import Access
from engine.domain.place import Place, Point
from engine.domain.request import Window
from tests.support.programmes import NOW, asking, at, cinema, film, recommender, show, titles

ONE = film("One", "horror")


@pytest.mark.parametrize(
    ("shown", "member", "obstacle", "labels"),
    [
        (show(ONE, cinema=cinema(km=2.5)), asking(), Obstacle.TRAVEL, ["By bike", "Up to 45 min away"]),
        (show(ONE, at("11:00", days=1)), asking(), Obstacle.TIME, ["Tomorrow"]),
        (show(ONE, at("11:00", days=4)), asking(), Obstacle.TIME, ["Tuesday 28 Jan"]),
        (show(ONE, "18:00"), asking(Window(at("21:00"))), Obstacle.TIME, ["Any time today"]),
        (show(ONE), asking(no_genres={"horror"}), Obstacle.LIMITS, ["Any kind of film"]),
        (show(ONE), asking(max_minutes=90), Obstacle.LIMITS, ["Any length"]),
        (show(ONE, at("11:00", days=1), cinema(km=2.5)), asking(), Obstacle.TIME, ["Tomorrow, up to 45 min away"]),
        (show(ONE), asking(place=Place("Paris", Point(48.85, 2.35))), Obstacle.NO_CINEMA, []),
    ],
)
async def test_an_empty_answer_says_why_and_each_offer_keeps_its_promise(shown, member, obstacle, labels):
    engine = recommender(shown)
    found = await engine.recommend([member], NOW)
    assert (found.picks, found.obstacle, [offer.label for offer in found.offers]) == ((), obstacle, labels)
    for offer in found.offers:
        assert len(await titles(engine, replace(member, request=offer.request))) == offer.films == 1


@pytest.mark.parametrize("need", [{"youngest_age": 6}, {"access": {Access.CAPTIONS}}])
async def test_an_age_limit_or_access_need_is_never_relaxed(need):
    found = await recommender(show(ONE)).recommend([asking(**need)], NOW)
    assert (found.picks, found.offers, found.obstacle) == ((), (), Obstacle.LIMITS)


async def test_a_wish_that_is_not_met_comes_with_the_change_that_would_meet_it():
    engine = recommender(show(ONE), show(film("Funny", "comedy"), at("15:00", days=1)))
    found = await engine.recommend([asking(genres={"comedy"})], NOW)
    assert (found.picks, found.obstacle) == ((), Obstacle.NO_MATCH)
    assert [offer.label for offer in found.offers] == ["Tomorrow"]


async def test_a_short_list_comes_with_the_changes_that_would_lengthen_it():
    engine = recommender(show(ONE), show(film("Two"), cinema=cinema("Far", km=2.5)))
    found = await engine.recommend([asking()], NOW)
    assert [(offer.label, offer.films) for offer in found.offers] == [("By bike", 2), ("Up to 45 min away", 2)]


async def test_after_the_last_film_the_list_can_start_again():
    member = asking()
    member = replace(member, request=replace(member.request, passed=frozenset({"One"})))
    found = await recommender(show(ONE)).recommend([member], NOW)
    assert (found.obstacle, found.offers[0].label) == (Obstacle.ALL_OFFERED, "From the top")


async def test_a_party_is_offered_no_change_that_points_at_one_member():
    found = await recommender(show(ONE)).recommend([asking(no_genres={"horror"}), asking()], NOW)
    assert (found.picks, found.offers) == ((), ())


async def test_an_empty_programme_is_an_answer_too():
    found = await recommender().recommend([asking()], NOW)
    assert (found.picks, found.obstacle) == ((), Obstacle.NO_CINEMA)
