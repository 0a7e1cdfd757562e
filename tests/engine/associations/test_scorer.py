import tomllib
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.associations.neighbours import NEIGHBOURS, Neighbours
from engine.associations.scorer import STAGE_STARS, MoodScorer
from engine.domain.mood import EMOTIONS, Aim, Association, Mood
from engine.domain.people import Viewer
from engine.evaluation.phases import mood_named
from engine.fingerprint.themes import COLUMN
from engine.mood.feelings import FEELINGS, NAMES
from tests.support.feel import film

FILMS = [
    film("Comedy", "comedy", runtime_minutes=90),
    film("Epic", "drama", runtime_minutes=215),
    film("Horror", "horror", runtime_minutes=95),
    film("Weepie", "drama", overview="A moving, poignant story.", runtime_minutes=110),
    film("Action", "action", "thriller"),
    film("Romance", "romance"),
    film("Cartoon", "animation", "family", runtime_minutes=50),
    film("Unknown"),
]
IDS = [one.id for one in FILMS]
SAD, GLAD = mood_named("sad"), mood_named("cheerful")
NEWCOMER = Viewer("me")


def scores(mood, aim=Aim.LIFT, associations=(), viewer=NEWCOMER, find=None):
    scorer = MoodScorer.prepare(FILMS, Neighbours(associations), find=find)
    return dict(zip(IDS, scorer.score(mood, aim, viewer).tolist(), strict=True))


def chose(user, film_id, mood):
    return Association(str(user), film_id, mood.emotions)


def test_appetites_name_only_real_moods_and_themes():
    table = tomllib.loads(files("engine.associations").joinpath("mood_weights.toml").read_text())

    assert set(table) <= {*EMOTIONS, *NAMES}
    assert {trait for aims in table.values() for weights in aims.values() for trait in weights} <= {*COLUMN, "length"}


@pytest.mark.parametrize(
    ("word", "aim", "best"),
    [
        ("tired", Aim.LIFT, "comedy"),
        ("sad", Aim.LIFT, "comedy"),
        ("sad", Aim.MATCH, "weepie"),
        ("stressed", Aim.LIFT, "comedy"),
        ("angry", Aim.MATCH, "action"),
        ("bored", Aim.LIFT, "action"),
        ("romantic", Aim.LIFT, "romance"),
        ("cheerful", Aim.MATCH, "comedy"),
    ],
)
def test_moods_move_picks_as_a_person_would_expect(word, aim, best):
    found = scores(mood_named(word), aim)

    assert max(found, key=found.get) == best
    assert found["unknown"] == 0


def test_someone_tired_is_spared_horror_and_long_films():
    found = scores(mood_named("tired"))

    assert max(found["epic"], found["horror"]) < -0.2 and found["epic"] < found["weepie"]


@pytest.mark.parametrize("aim", Aim)
@pytest.mark.parametrize("word", [feeling.name for feeling in FEELINGS if feeling.emotion == "fear"])
def test_someone_anxious_is_never_steered_to_horror(word, aim):
    assert scores(mood_named(word), aim)["horror"] < 0


@pytest.mark.parametrize("mood", [Mood(), mood_named("fine"), Mood(-0.1, (0, 0, 0, 0.2, 0, 0, 0, 0.8))])
def test_no_feeling_adds_nothing(mood):
    assert not any(scores(mood, associations=[chose(1, "horror", mood)]).values())


def test_valence_alone_is_enough():
    assert scores(Mood(valence=-0.9))["comedy"] > 0.1


def test_the_score_moves_smoothly_from_content_to_what_people_chose():
    def lead_of_horror(users):
        crowd = [chose(user, *choice) for user in range(users) for choice in (("horror", SAD), ("comedy", GLAD))]
        mine = Viewer("me", associations=(chose("me", "old", SAD),))
        found = scores(SAD, associations=[*crowd, *(chose(user, "old", SAD) for user in range(users))], viewer=mine)
        return found["horror"] - found["comedy"]

    leads = np.array([lead_of_horror(users) for users in range(60)])

    assert leads[0] < -0.4 and leads[2] < -0.3 and leads[-1] > 0.1
    assert (np.diff(leads) >= 0).all() and np.diff(leads).max() < STAGE_STARS / 5


def test_ones_own_past_choices_favour_films_that_feel_the_same_in_that_mood():
    past = {f"old{number}": film(f"Old {number}", "horror") for number in range(10)}
    fan = Viewer("me", associations=tuple(chose("me", id, SAD) for id in past))

    assert scores(SAD, viewer=fan, find=past.get)["horror"] > scores(SAD)["horror"] + 0.15
    assert scores(GLAD, viewer=fan, find=past.get) == scores(GLAD)


def test_ones_own_associations_are_not_learnt_for_others():
    scorer = MoodScorer.prepare(FILMS, Neighbours([chose(1, "epic", SAD)]))
    before = scorer.score(SAD, Aim.LIFT, NEWCOMER)

    scorer.score(SAD, Aim.LIFT, Viewer("fan", associations=(chose("fan", "horror", SAD),) * 9))

    assert (scorer.score(SAD, Aim.LIFT, NEWCOMER) == before).all()


def test_a_shared_film_counts_and_a_shared_mood_counts_more():
    neighbours = Neighbours([chose("b", "x", SAD), chose("c", "x", GLAD), chose("d", "y", GLAD), chose("a", "x", GLAD)])

    assert neighbours.nearest("a", [chose("a", "x", GLAD)]) == [(0, 0.5), (1, 1.0)]


def test_neighbours_films_are_weighted_by_the_mood_that_they_were_chosen_in():
    neighbours = Neighbours([chose("b", "shared", GLAD), chose("b", "when sad", SAD), chose("b", "when glad", GLAD)])

    _, when_sad, when_glad = neighbours.interest("a", [chose("a", "shared", GLAD)], SAD.emotions).scores

    assert when_sad > 2 * when_glad > 0


def test_only_the_top_k_are_neighbours():
    neighbours = Neighbours([chose(user, "x", GLAD if user % 4 else SAD) for user in range(4 * NEIGHBOURS)])

    assert [similarity for _, similarity in neighbours.nearest("a", [chose("a", "x", SAD)])] == [1.0] * NEIGHBOURS


shares = st.tuples(*[st.floats(0, 1)] * len(EMOTIONS))
associations = st.lists(st.builds(Association, st.sampled_from("abc"), st.sampled_from([*IDS, "gone"]), shares))


@given(st.builds(Mood, st.floats(-1, 1), shares, word=st.sampled_from(["", *NAMES])), associations, associations)
def test_the_contribution_is_always_within_its_bounds(mood, everyones, own):
    found = scores(mood, associations=everyones, viewer=Viewer("a", associations=tuple(own)))

    assert all(abs(score) <= STAGE_STARS + 1e-6 for score in found.values())
