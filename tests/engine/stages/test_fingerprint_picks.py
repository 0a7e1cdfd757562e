"""Picks among well-known older films, whose themes are labelled."""

from dataclasses import replace

import pytest

from engine.domain.answer import Obstacle
from engine.domain.film import Certificate
from engine.domain.mood import Aim
from engine.domain.people import Viewer, Viewing
from engine.domain.request import Wishes
from engine.evaluation.phases import mood_named
from tests.support.programmes import NOW, asking, at, film, recommender, show, titles

UP, SEVEN = film("Up", year=2009, stars=4.5), film("Se7en", year=1995, stars=4.4)
AIRPLANE, MANCHESTER = film("Airplane!", year=1980), film("Manchester by the Sea", year=2016, stars=4)
INCEPTION = film("Inception", year=2010, directors=("Christopher Nolan",))
ALL = UP, SEVEN, AIRPLANE, MANCHESTER, INCEPTION


@pytest.fixture(scope="module")
def engine():
    return recommender(*map(show, ALL))


def feeling(word, aim=None, **wishes):
    member = asking(**wishes)
    return replace(member, request=replace(member.request, mood=mood_named(word), aim=aim))


async def test_a_pick_says_what_it_is_and_why(engine):
    first = (await engine.recommend([asking(described={"mind-bending"})], NOW)).picks[0]

    assert (first.film, first.reasons[0].text) == (INCEPTION, "Mind-bending, as you asked")
    assert "dream" in first.premise and first.tones


async def test_the_list_is_never_filled_with_the_opposite_of_the_wish(engine):
    assert {"Se7en", "Manchester by the Sea"}.isdisjoint(await titles(engine, asking(described={"silly"})))


async def test_a_film_that_meets_one_wish_of_two_is_not_said_to_be_as_asked(engine):
    picks = (await engine.recommend([asking(described={"about grief", "animated"})], NOW)).picks

    assert [pick.film for pick in picks if "as you asked" in pick.reasons[0].text] == [UP]


async def test_when_nothing_fits_the_day_that_has_one_is_offered():
    engine = recommender(show(SEVEN), show(AIRPLANE, at("15:00", days=1)))
    found = await engine.recommend([asking(described={"silly"})], NOW)

    assert (found.obstacle, [offer.label for offer in found.offers]) == (Obstacle.NO_MATCH, ["Tomorrow"])


async def test_a_refused_tone_is_judged_on_the_film_and_not_its_genre(engine):
    assert set(await titles(engine, asking(no_described={"grim"}), count=5)) == {"Up", "Airplane!", "Inception"}


async def test_a_refusal_holds_for_either_half_of_a_double_bill():
    engine = recommender(show(AIRPLANE, other_film_ids=(SEVEN.id,)), show(UP), also=[SEVEN])

    assert await titles(engine, asking(no_described={"gore"})) == ["Up"]


async def test_a_disclosed_subject_is_kept_out_unless_it_is_asked_for(engine):
    bereaved = {"death", "grief"}
    standing = replace(asking(), limits=(Wishes(sensitive=frozenset(bereaved)),))

    assert await titles(engine, asking(sensitive=bereaved)) == await titles(engine, standing) == ["Airplane!"]
    assert "Manchester by the Sea" in await titles(engine, asking(sensitive=bereaved, described={"about grief"}))
    assert (await titles(engine, asking(sensitive=bereaved, titles={"Up"})))[0] == "Up"


async def test_someone_who_is_bereaved_gets_a_mild_film_before_a_better_one_that_is_harsh():
    harsh = film("Harsh", "comedy", stars=4.5, advice="strong sex, drug misuse")
    engine = recommender(show(harsh), show(film("Mild", "comedy", advice="mild threat")))

    assert (await titles(engine, feeling("sad")))[0] == "Harsh"
    assert (await titles(engine, feeling("sad", sensitive={"death", "grief"})))[0] == "Mild"


def test_a_film_for_adults_is_not_for_children_because_one_cinema_lists_it_under_family():
    listed = [film(name, disputed_genres=("family",), certificate=Certificate(name, int(name))) for name in ("0", "15")]
    table = recommender(*map(show, listed)).table

    assert table.having("for children").tolist() == [True, False]


async def test_a_synopsis_that_names_one_kind_of_animal_answers_a_wish_for_animals():
    pets = film("Otter Days", "family", overview="An otter and a badger look after a lost duckling.")
    engine = recommender(show(pets), show(film("Sums", "family", overview="A boy sits his exams.", stars=4)))

    first = (await engine.recommend([asking(described={"animals"})], NOW)).picks[0]

    assert first.film == pets and first.as_wished


async def test_a_low_mood_is_lifted_with_no_film_about_grief_or_matched_with_one(engine):
    lifted = (await engine.recommend([feeling("sad")], NOW)).picks

    assert lifted[0].film == AIRPLANE and "a lift" in lifted[0].reasons[0].text
    assert not [pick for pick in lifted[1:] if pick.film in (UP, MANCHESTER)]
    assert (await titles(engine, feeling("sad", Aim.MATCH)))[0] in ("Manchester by the Sea", "Up")


async def test_with_no_wish_the_picks_differ_in_kind():
    toys = [film(f"Toy Story{part}", year=year, stars=4) for part, year in (("", 1995), (" 2", 1999), (" 3", 2010))]
    others = replace(SEVEN, review_score=0.75), replace(INCEPTION, review_score=0.75)

    picked = await titles(recommender(*map(show, (*toys, *others))))

    assert sum(title.startswith("Toy Story") for title in picked) == 1


@pytest.mark.parametrize(
    ("liked", "said"),
    [
        (
            film("Tenet", year=2020, directors=("Christopher Nolan",)),
            "You rated Tenet 5, and this too is by Christopher",
        ),
        (film("A Few Good Men", year=1992), None),
    ],
)
async def test_a_likeness_is_claimed_only_where_a_viewer_would_grant_it(engine, liked, said):
    picks = (await engine.recommend([asking(viewer=Viewer("a", (Viewing(liked, 5),)))], NOW, 5)).picks
    claims = [reason.text for pick in picks for reason in pick.reasons if reason.text.startswith("You rated")]

    assert [claim[: len(said or "")] for claim in claims] == ([said] if said else [])


async def test_with_only_genres_to_go_by_the_answer_says_so():
    found = await recommender(show(film("New", "horror"))).recommend([asking(described={"scary"})], NOW)

    assert found.picks and "know little" in found.notes[0] + found.notes[-1]


async def test_only_a_foreign_film_whose_text_suggests_it_stands_in_for_a_language():
    villagers = film("Snow", overview="An Italian family shelters an Italian deserter.")
    engine = recommender(
        show(villagers, labels=("subtitled",)),
        show(film("Job", overview="An Italian gang robs an Italian bank.", stars=5)),
        show(film("Sword", overview="A sword is stolen.", stars=5), labels=("subtitled",)),
    )
    assert await titles(engine, asking(languages={"Italian"})) == ["Snow"]
    assert await titles(engine, asking(languages={"Polish"})) == []


async def test_a_new_film_never_stands_in_for_a_described_classic():
    engine = recommender(show(AIRPLANE), show(SEVEN), show(film("Gags", "comedy", year=NOW.year, stars=5)))
    assert await titles(engine, asking(classic=True, genres={"comedy"})) == ["Airplane!"]
