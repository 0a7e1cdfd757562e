import asyncio
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.place import Mode
from engine.domain.request import Window
from tests.support.programmes import AGES, NOW, asking, cinema, film, recommender, show

GENRES = st.sampled_from(["comedy", "horror", "drama", "family"])
MOMENTS = st.integers(-60, 900).map(lambda minutes: NOW + timedelta(minutes=minutes))
CINEMAS = [cinema(f"Cinema {n}", km) for n, km in enumerate((0.1, 0.9, 1.9, 4, 12))]


@st.composite
def programmes(draw):
    films = [film(f"Film {n}", *draw(st.sets(GENRES, max_size=2)), stars=draw(st.integers(1, 5))) for n in range(6)]
    showings = st.builds(
        show,
        st.sampled_from(films),
        MOMENTS,
        st.sampled_from(CINEMAS),
        st.sampled_from([*AGES, None]),
        st.none() | st.integers(60, 220),
        sold_out=st.booleans(),
    )
    return draw(st.lists(showings, min_size=8, max_size=40, unique_by=lambda shown: shown[0].id))


MEMBERS = st.builds(
    asking,
    st.builds(Window, st.none() | MOMENTS, st.none(), st.none() | MOMENTS),
    mode=st.sampled_from(Mode),
    within=st.none() | st.integers(5, 120),
    genres=st.frozensets(GENRES, max_size=2),
    no_genres=st.frozensets(GENRES, max_size=1),
    youngest_age=st.none() | st.integers(0, 17),
)


@given(programmes(), MEMBERS)
def test_every_pick_is_valid_explained_and_in_order(shows, member):
    found = asyncio.run(recommender(*shows).recommend([member], NOW))
    window, wishes = member.request.window, member.request.wishes
    assert len({pick.film.id for pick in found.picks}) == len(found.picks) <= 3
    assert bool(found.picks) != bool(found.obstacle)
    for pick in found.picks:
        assert NOW <= pick.leave_by <= pick.showing.starts - timedelta(minutes=pick.travel_minutes + 5)
        assert pick.travel_minutes <= member.within_minutes
        assert not pick.showing.sold_out
        assert pick.showing.starts >= (window.earliest_start or NOW)
        assert window.latest_end is None or pick.ends <= window.latest_end
        assert wishes.no_genres.isdisjoint(pick.film.genres)
        assert wishes.youngest_age is None or pick.showing.certificate.minimum_age <= wishes.youngest_age
    for better, worse in zip(found.picks, found.picks[1:], strict=False):
        assert better.score >= worse.score - 0.005  # Each reason is rounded.
        assert better.as_wished >= worse.as_wished


async def test_the_reasons_are_the_terms_of_the_score():
    engine = recommender(show(film("One", stars=4), "19:00", cinema(km=0.6)))
    (pick,) = (await engine.recommend([asking(Window(NOW + timedelta(hours=1)))], NOW)).picks
    assert {reason.term: reason.weight for reason in pick.reasons} == {"quality": 1, "waiting": 0.06, "travel": 0.06}
    assert pick.score == pytest.approx(1.12)


async def test_a_showing_is_appraised_as_it_was_picked():
    engine = recommender(show(film("One", "comedy")), show(film("Two", "drama", stars=5)))
    party = [asking(genres={"comedy"})]
    pick = (await engine.recommend(party, NOW)).picks[0]
    assert (await engine.appraise(party, pick.showing.id, NOW)).picks == (pick,)
    assert (await engine.appraise(party, pick.showing.id, pick.showing.starts)).picks == ()
    assert (await engine.appraise(party, "forged", NOW)).picks == ()
