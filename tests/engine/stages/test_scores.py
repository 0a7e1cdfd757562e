from dataclasses import replace

import pytest

from engine.domain.cinema_day import cinema_day
from engine.domain.listing import Access
from engine.domain.mood import Aim
from engine.domain.people import Company, Viewer, Viewing
from engine.domain.request import Window
from engine.mood.words import CHOICES
from tests.support.programmes import NOW, asking, at, cinema, film, recommender, show, titles


async def test_a_wish_puts_its_matches_first_and_the_rest_are_marked():
    near, far = film("Great", "animation", "family", stars=5), film("Grim", "war", "history", stars=5)
    engine = recommender(show(near), show(far), show(film("Poor", "comedy", stars=0.5), "23:30"))
    poor, great = (await engine.recommend([asking(genres={"comedy"})], NOW)).picks
    assert (poor.film.title, poor.as_wished, great.as_wished) == ("Poor", True, False)
    assert poor.score > great.score
    assert poor.reasons[0].text == "A comedy, as you asked"


async def test_a_genre_that_only_one_chain_claims_does_not_meet_a_wish():
    engine = recommender(show(film("Biopic", "drama", disputed_genres=("comedy",))))
    assert not (await engine.recommend([asking(genres={"comedy"})], NOW)).picks[0].as_wished


async def test_meeting_every_kind_of_wish_beats_meeting_one_twice():
    engine = recommender(
        show(film("Romcom", "comedy", "romance", stars=5)), show(film("Print", "comedy", stars=1), labels=("35mm",))
    )
    assert await titles(engine, asking(genres={"comedy", "romance"}, formats={"35mm"})) == ["Print", "Romcom"]


async def test_a_captioned_showing_counts_as_subtitled():
    engine = recommender(show(film("Plain", stars=5)), show(film("Captioned"), access=frozenset({Access.CAPTIONS})))
    assert await titles(engine, asking(formats={"subtitled"})) == ["Captioned", "Plain"]
    assert await titles(engine, asking(no_formats={"subtitled"})) == ["Plain"]


async def test_a_young_child_gets_family_films_before_a_harmless_documentary():
    engine = recommender(
        show(film("Concrete", "documentary", stars=5), certificate="U"),
        show(film("Subtitled", "animation", stars=4), certificate="U", language="Japanese", labels=("subtitled",)),
        show(film("Bear", "family", stars=2), certificate="PG"),
    )
    assert (await titles(engine, asking(youngest_age=6)))[0] == "Bear"


@pytest.mark.parametrize(("company", "first"), [(None, "Drama"), (Company.PARTNER, "Love"), (Company.FAMILY, "Cubs")])
async def test_the_company_tips_the_balance(company, first):
    films = film("Cubs", "family", stars=3.1), film("Drama", "drama"), film("Love", "romance", stars=2.9)
    assert (await titles(recommender(*map(show, films)), asking(company=company)))[0] == first


@pytest.mark.parametrize(("company", "first"), [(None, "Facts"), (Company.PARTNER, "Drama")])
async def test_a_documentary_drops_back_on_a_date(company, first):
    films = film("Facts", "documentary", stars=3.1), film("Drama", "drama")
    assert (await titles(recommender(*map(show, films)), asking(company=company)))[0] == first


async def test_each_film_comes_once_with_its_handiest_showing():
    one, near = film("One"), cinema("Near", km=0.2)
    engine = recommender(show(one, "18:00"), show(one, "18:00", near), show(one, "23:00", near))
    (pick,) = (await engine.recommend([asking()], NOW)).picks
    assert (pick.cinema.name, pick.showing.starts) == ("Near", at("18:00"))


@pytest.mark.parametrize(("company", "starts"), [(None, "18:30"), (Company.CHILDREN, "13:30")])
async def test_a_day_alone_means_when_people_usually_go(company, starts):
    engine = recommender(*(show(film("One"), at(clock, days=1)) for clock in ("09:00", "13:30", "18:30", "23:00")))
    found = await engine.recommend([asking(Window(*cinema_day(at("12:00", days=1))), company=company)], NOW)
    assert found.picks[0].showing.starts == at(starts, days=1)


async def test_a_named_cinema_is_worth_a_longer_trip_unless_a_limit_is_given():
    engine = recommender(show(film("There"), cinema=cinema("Far", km=3)), show(film("Here")))
    assert await titles(engine, asking(cinemas={"Far"})) == ["There", "Here"]
    assert await titles(engine, asking(cinemas={"Far"}, within=30)) == ["Here"]


async def test_a_favourite_cinema_wins_over_one_a_little_nearer():
    one = film("One")
    engine = recommender(show(one), show(one, cinema=cinema("Loved", km=1.2)))
    found = await engine.recommend([replace(asking(), favourite_cinemas=frozenset({"Loved"}))], NOW)
    assert found.picks[0].cinema.name == "Loved"


@pytest.mark.parametrize(("aim", "first"), [(None, "Laughs"), (Aim.MATCH, "Tears")])
async def test_a_low_mood_is_lifted_unless_it_is_to_be_matched(aim, first):
    engine = recommender(show(film("Tears", "drama", "romance")), show(film("Laughs", "comedy")))
    member = asking()
    member = replace(member, request=replace(member.request, mood=CHOICES["sad"], aim=aim))
    assert (await titles(engine, member))[0] == first


async def test_a_named_film_brings_its_like_and_not_itself():
    named = film("Named", "sci-fi", "mystery")
    engine = recommender(show(named), show(film("Kin", "sci-fi", "mystery")), show(film("Hit", "comedy", stars=4)))
    assert await titles(engine, replace(asking(), like=named)) == ["Kin", "Hit"]


async def test_a_party_avoids_the_film_that_one_of_them_would_hate():
    engine = recommender(show(film("Divisive", "horror", stars=3.4)), show(film("Safe", "drama")))
    fan, foe = (Viewer(name, (Viewing(film("Old", "horror"), stars),)) for name, stars in (("fan", 5), ("foe", 1)))
    assert await titles(engine, asking(viewer=fan), asking(), count=1) == ["Divisive"]
    assert await titles(engine, asking(viewer=fan), asking(viewer=foe), count=1) == ["Safe"]
