"""Lists of what is on."""

import random
from dataclasses import replace

import pytest

from engine.browse.browser import Browser
from engine.browse.cinemas import nearest_cinemas
from engine.browse.lists import PAGE, film_list
from engine.browse.two_films import SHORTEST_BREAK, find_pairs
from engine.domain.listing import Access
from engine.domain.place import Mode, Place
from engine.domain.programme import EventKind, SpecialEvent
from engine.domain.request import Window
from engine.language.change import Intent
from engine.recommend import Recommender
from engine.travel import estimate_minutes
from providers.travel.estimate import EstimateRouter
from tests.support.programmes import AGES, NOW, REX, ScoreModel, asking, at, cinema, film, recommender, show

FAR = cinema("Far", km=6)
FILLER = film("Filler", year=1990)


def browser(*shows, events=()):
    programme = replace(recommender(*shows).table.programme, events=tuple(events))
    engine = Recommender.prepare(programme, ScoreModel(), EstimateRouter(), NOW)
    return Browser(engine.table, engine.models)


def event(title, kind, *starts, **facts):
    showings = tuple(show(film(title), start, **facts)[0] for start in starts)
    return SpecialEvent(kind, film(title), showings)


def run(one, days, cinema=REX, times=("18:00", "20:30")):
    return [show(one, at(time, day), cinema) for day in days for time in times]


def listed(found):
    return [entry.films[0].title for entry in found.entries]


def titles(within, kind, member=None, **options):
    return listed(film_list(within, kind, [member or asking()], NOW, **options))


def test_pages_hold_every_film_once_with_the_best_first():
    films = [film(f"Film {n}", stars=1 + n / 5) for n in range(2 * PAGE + 1)]
    within = browser(*(show(one, start) for one in films for start in ("19:00", "21:00")))
    pages = [titles(within, Intent.EVERYTHING, page=page) for page in range(4)]
    assert [title for page in pages[:3] for title in page] == [one.title for one in reversed(films)]
    assert pages[3] == pages[2]


def test_a_long_list_keeps_to_the_travel_limit_and_a_rare_thing_does_not():
    within = browser(show(film("Near")), show(film("Print"), "21:00", FAR, labels=("35mm",)))
    everything = film_list(within, Intent.EVERYTHING, [asking()], NOW)
    assert (listed(everything), everything.further) == (["Near"], 1)
    assert len(titles(within, Intent.EVERYTHING, anywhere=True)) == 2
    assert titles(within, Intent.EVERYTHING, asking(formats={"35mm"})) == ["Print"]
    assert titles(within, Intent.EVERYTHING, asking(formats={"35mm"}, within=20)) == []


def test_an_empty_day_gives_way_to_the_next_one_that_has_something():
    within = browser(show(film("Sunday"), at("20:00", 2)), show(film("Monday"), at("20:00", 3)))
    found = film_list(within, Intent.EVERYTHING, [asking()], NOW)
    assert (listed(found), found.instead_of) == (["Sunday"], Window())


def test_only_a_new_films_real_run_is_opening_soon():
    new, weekend, back, old = (film(title, year=2025) for title in ("New", "Weekend", "Back", "Old"))
    shows = [*run(FILLER, range(-1, 7)), *run(new, [3], times=["20:00"]), *run(new, range(7, 11))]
    shows += [*run(weekend, [1, 2]), *run(back, range(2, 6)), *run(replace(old, year=1979), range(7, 11))]
    (entry,) = film_list(browser(*shows), Intent.OPENING_SOON, [asking()], NOW).entries
    assert (entry.films[0], entry.opens) == (new, at("12:00", 7).date())


@pytest.mark.parametrize(("days_listed", "closing"), [(6, []), (7, ["Ends"]), (14, ["Weekend", "Ends"])])
def test_a_run_is_closing_only_if_the_days_after_it_are_listed_in_full(days_listed, closing):
    shows = run(FILLER, range(-1, days_listed), times=[f"{hour}:00" for hour in range(12, 22)])
    shows += [*run(film("Ends"), range(4)), *run(film("Weekend"), range(3)), *run(film("Once"), [0])]
    shows += run(film("Advance sale"), range(20, 23))
    assert titles(browser(*shows), Intent.CLOSING) == closing


def test_the_best_reviewed_are_in_order_and_have_reviews():
    unknown = replace(film("Unknown"), review_score=None)
    within = browser(*map(show, (film("Good", stars=4), unknown, film("Best", stars=5), film("Poor", stars=1))))
    assert titles(within, Intent.BEST_REVIEWED) == ["Best", "Good"]


def test_events_are_in_their_own_lists_and_found_by_their_words():
    events = [
        event("Film Quiz", EventKind.QUIZ, "19:00"),
        event("Met Opera: Aida", EventKind.OPERA, at("18:00", 9)),
        event("David Lynch Marathon", EventKind.MARATHON, at("21:00", 30)),
    ]
    within = browser(show(film("Eraserhead", directors=("David Lynch",))), events=events)
    assert titles(within, Intent.EVERYTHING) == ["Eraserhead"]
    assert titles(within, Intent.LIVE_EVENTS) == ["Met Opera: Aida", "Film Quiz"]
    assert titles(within, Intent.LIVE_EVENTS, asking(described={"quizzes"})) == ["Film Quiz"]
    assert titles(within, Intent.LIVE_EVENTS, asking(no_described={"opera"})) == ["Film Quiz"]
    assert titles(within, Intent.MARATHONS) == ["David Lynch Marathon"]
    assert titles(within, Intent.EVERYTHING, asking(people={"David Lynch"})) == ["Eraserhead", "David Lynch Marathon"]


def city(chance):
    cinemas = [cinema(f"Screen {n}", km=chance.uniform(0, 4)) for n in range(4)]
    films = [film(f"Film {n}", "family", year=2025, stars=chance.uniform(2, 5)) for n in range(8)]

    def terms():
        access = frozenset(need for need in Access if chance.random() < 0.6)
        return {"cinema": chance.choice(cinemas), "certificate": chance.choice([*AGES, None]), "access": access}

    def start():
        return at(f"{chance.randrange(11, 23)}:{chance.choice(['00', '30'])}", chance.randrange(12))

    events = [event(f"Event {n}", kind, start(), **terms()) for n, kind in enumerate([*EventKind] * 3)]
    shows = {one[0].id: one for one in (show(chance.choice(films), start(), **terms()) for _ in range(400))}
    return browser(*shows.values(), events=events)


@pytest.mark.parametrize("seed", range(5))
def test_an_age_limit_and_an_access_need_hold_in_every_list(seed):
    chance = random.Random(seed)
    within, age, need = city(chance), chance.choice([5, 12, 15]), chance.choice(list(Access))
    party = [asking(Window(NOW, at("23:00", 11)), within=90, youngest_age=age, access={need})]
    everything = within.table.programme.films
    entries = [entry for kind in Intent for entry in film_list(within, kind, party, NOW, 0, everything).entries]
    pairs = find_pairs(within, party, NOW).pairs
    offered = [one for entry in entries for one in entry.showings] + [one for p in pairs for one in (p.first, p.second)]

    assert any(entry.event for entry in entries)
    assert all(one.certificate.minimum_age <= age and need in one.access for one in offered)
    assert {one.cinema.id for one in nearest_cinemas(within, party, NOW)} <= {one.cinema_id for one in offered}


@pytest.mark.parametrize("seed", range(5))
def test_there_is_always_time_to_get_from_the_first_film_to_the_second(seed):
    within = city(random.Random(seed))
    pairs, cinemas = find_pairs(within, [asking(within=90)], NOW).pairs, within.table.programme.cinemas
    assert pairs
    for pair in pairs:
        km = cinemas[pair.first.cinema_id].point.km_to(cinemas[pair.second.cinema_id].point)
        gap = (pair.second.starts - within.end_of(pair.first)).total_seconds() / 60
        assert gap >= estimate_minutes(km, Mode.WALK) + SHORTEST_BREAK - 0.1
        assert pair.first.film_id != pair.second.film_id


def test_two_named_films_are_paired_across_town_and_a_plan_is_built_on():
    other = cinema("Other", km=1.5)
    alien, heat, best = show(film("Alien"), "18:00"), film("Heat"), film("Best", stars=5)
    within = browser(alien, show(heat, "20:15", other), show(heat, "20:45", other), show(best, "20:30"))
    (pair,) = find_pairs(within, [asking(titles={"Alien", "Heat"})], NOW).pairs
    assert (pair.second.starts, pair.minutes_between, pair.spare_minutes) == (at("20:45"), 16, 29)
    first = find_pairs(within, [asking()], NOW, planned=[alien[0].id]).pairs[0]
    assert (first.first, first.second.film_id) == (alien[0], "Best")


def test_naming_a_planned_film_looks_on_the_plans_day():
    plan = show(film("Alien"), at("18:00", 2))
    within = browser(show(film("Alien"), "18:00"), plan, *run(film("Heat"), range(3), times=["20:30"]))
    found = find_pairs(within, [asking(titles={"Alien"})], NOW, planned=[plan[0].id])
    assert (found.pairs[0].first, found.is_later) == (plan[0], False)


async def test_what_is_fair_is_between_two_people_even_past_their_usual_limit():
    ours, middle, theirs = cinema("Ours", km=0.1), cinema("Middle", km=3), cinema("Theirs", km=6)
    shows = [show(film(one.name, stars=2 if one is middle else 5), "21:00", one) for one in (ours, middle, theirs)]
    engine, member = recommender(*shows), asking()
    member = replace(member, request=replace(member.request, other_place=Place("There", theirs.point)))
    party = Browser(engine.table, engine.models).party_of(member, NOW)
    (pick,) = (await engine.recommend(party, NOW)).picks
    assert (pick.cinema, [trip.origin for trip in pick.trips]) == (middle, ["Home", "There"])
