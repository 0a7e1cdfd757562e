from dataclasses import replace
from datetime import timedelta

import pytest

from engine.domain.people import Viewer, Viewing
from engine.listings.runs import with_openings
from engine.rating.model_file import starter_model
from engine.recommend import Recommender
from engine.stages.bookings import bookings_stars
from providers.travel.estimate import EstimateRouter
from tests.support.programmes import NOW, asking, at, cinema, film, recommender, show, titles

FILMS = (
    film("Plain", "drama", stars=3.2),
    film("Nominee", "drama", nominations=("Academy Award for Best Sound",)),
    film("Reviewed", "comedy", stars=4.75, review_figures=("95% on The Herald",)),
    film("Acted", "drama", reception="Critics praised the performances."),
)


@pytest.mark.parametrize(
    ("wish", "title", "reason"),
    [
        ("Oscar-nominated", "Nominee", "Oscar-nominated, as you asked"),
        ("critically acclaimed", "Reviewed", "Acclaimed, as you asked"),
        ("great acting", "Acted", "Praised for its acting, as you asked"),
    ],
)
async def test_a_merit_is_a_wish(wish, title, reason):
    engine = recommender(*map(show, FILMS))

    first, *others = (await engine.recommend([asking(described={wish})], NOW)).picks

    assert (first.film.title, first.reasons[0].text) == (title, reason)
    assert not any(pick.as_wished for pick in others)


async def test_a_merit_joins_the_rest_of_its_phrase():
    engine = recommender(*map(show, FILMS), show(film("Grim", "horror", stars=5)))

    assert (await titles(engine, asking(described={"acclaimed comedy"})))[0] == "Reviewed"


async def test_only_someone_with_a_rating_gets_a_personal_one():
    engine, rater = recommender(show(FILMS[0])), replace(asking(), viewer=Viewer("a", (Viewing(FILMS[1], 4),)))

    assert not (await engine.recommend([asking()], NOW)).picks[0].personal
    assert (await engine.recommend([rater], NOW)).picks[0].personal


async def test_praise_counts_for_what_the_viewer_cares_about():
    programme = recommender(show(film("Plain", "drama")), show(FILMS[3])).table.programme
    engine = Recommender.prepare(programme, starter_model(), EstimateRouter(), NOW)
    actor = replace(asking(), viewer=Viewer(cares_about=frozenset({"acting"})))

    first = (await engine.recommend([actor], NOW)).picks[0]

    assert (first.film.title, first.reasons[0].text) == (
        "Acted",
        "It has been praised for its acting, which matters to you",
    )


def test_a_film_that_independents_choose_stands_above_one_that_only_chains_book():
    chosen, wide, once = film("Chosen"), film("Wide"), film("Once")
    small, big = [cinema(f"Own {n}") for n in range(3)], [cinema(f"Plex {n}", chain="Plex") for n in range(3)]
    shown = [
        *(show(chosen, cinema=one) for one in small),
        *(show(wide, cinema=one) for one in big),
        show(once, cinema=small[0]),
    ]

    stars = bookings_stars(recommender(*shown).table.programme, [chosen, once, wide])

    assert stars[0] > stars[1] == 0 > stars[2]


def nightly(one, starts="20:00"):
    return [show(one, at(starts, days)) for days in range(7)]


async def test_a_film_that_is_still_held_after_weeks_comes_first_and_says_so():
    held = film("Held", opened=NOW.date() - timedelta(weeks=9, days=3))
    engine = recommender(*nightly(film("Fresh", opened=NOW.date())), *nightly(held), *nightly(film("Undated")))

    picks = (await engine.recommend([asking()], NOW)).picks

    said = [[reason.text for reason in pick.reasons if reason.term == "held"] for pick in picks]
    assert picks[0].film == held and said == [["Cinemas are still showing it after 9 weeks"], [], []]


def test_matinees_single_showings_revivals_and_family_films_are_not_held():
    ago = NOW.date() - timedelta(weeks=8)
    matinee, once, revival = film("Matinee", opened=ago), film("Once", opened=ago), film("Old", year=1980, opened=ago)
    others = [revival, film("Cubs", "family", opened=ago), film("Back", opened=ago - timedelta(weeks=40))]
    shown = [*nightly(matinee, "13:00"), show(once), *(each for one in others for each in nightly(one))]

    assert not recommender(*shown).table.held_stars.any()


def test_an_opening_is_noted_when_a_run_starts_and_never_moved():
    dated = film("Dated", opened=NOW.date() - timedelta(days=30))
    shown = [*nightly(film("New"))[2:], *nightly(film("Preview"))[:2], *nightly(dated)]

    films = with_openings(recommender(*shown).table.programme).films

    opened = {title: one.opened for title, one in films.items()}
    assert opened == {"New": NOW.date() + timedelta(days=2), "Preview": None, "Dated": dated.opened}
