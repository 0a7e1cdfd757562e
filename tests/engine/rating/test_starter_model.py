import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.models import load_rating_model
from engine.domain.film import GENRES, Film
from engine.domain.people import CRITERIA, Viewer, Viewing
from engine.identity.catalogue import DATA, as_catalogued, load_catalogue
from engine.rating.portrait import genre_leanings
from engine.rating.questions import next_question
from engine.rating.training.starter_effects import starter_effects
from engine.rating.training.tables import from_viewings

MODEL = load_rating_model()
BY_TITLE = {film.title: film for film in reversed(load_catalogue())}
HORROR = ("Hereditary", "Get Out", "The Conjuring", "The Shining", "It")
CARTOONS = ("Coco", "Moana", "Toy Story", "Inside Out", "Up")
NEW = [
    Film(f"new {genre}", "", 2025, genres=(genre,)) for genre in ("horror", "animation", "drama", "comedy", "action")
]


def fan_of(titles, stars=5):
    return Viewer("fan", tuple(Viewing(BY_TITLE[title], stars) for title in titles))


def test_the_catalogue_has_facts_and_vectors_but_no_text():
    films = load_catalogue()

    assert len({film.id for film in films}) == len(films) > 15_000
    assert not any(film.overview for film in films)
    assert {genre for film in films for genre in film.genres} <= set(GENRES)
    assert {"Arrival", "Lady Bird", "Paddington 2", "Barbie", "Spirited Away"} <= {film.title for film in films[:300]}
    assert BY_TITLE["Arrival"].directors == ("Denis Villeneuve",)
    assert np.linalg.norm(BY_TITLE["Arrival"].vector) == pytest.approx(1)
    assert sum(file.stat().st_size for file in DATA.iterdir()) < 4_000_000


def test_other_peoples_films_take_our_ids_unless_they_are_namesakes():
    theirs = [Film("1", "Toy Story", 1995), Film("2", "Toy Story", 1950)]

    assert [film.id for film in as_catalogued(theirs)] == [BY_TITLE["Toy Story"].id, "2"]


@pytest.mark.parametrize(("titles", "at"), [(HORROR, 0), (CARTOONS, 1)])
def test_five_ratings_move_their_genre_either_way(titles, at):
    rater = MODEL.prepare(NEW)

    assert 0.4 < rater.rate(fan_of(titles), {}).terms["taste"][at] < 1.5
    assert rater.rate(fan_of(titles, 1), {}).terms["taste"][at] < -0.2


def test_a_newcomer_has_no_taste_and_no_criteria_are_invented():
    ratings = MODEL.prepare(NEW).rate(Viewer(), {"mood": "joy"})

    assert not ratings.terms["taste"].any()
    assert not ratings.terms["context"].any()
    assert ratings.criteria == ratings.criteria_weights == {}


def test_declining_a_film_counts_against_its_kind():
    rater = MODEL.prepare([*NEW, replace(NEW[0], id="declined")])

    assert rater.rate(Viewer(declined=frozenset({"declined"})), {}).terms["taste"].argmin() in (0, 5)


def test_showings_count_until_a_release_is_wide():
    films = [Film(str(at), "", 2025) for at in range(4)]

    widest, wide, narrow, once = MODEL.prepare(films, np.array([9000, 3000, 30, 1])).rate(Viewer(), {}).terms["demand"]

    assert widest > wide > narrow > once
    assert widest - wide < 0.1 * (narrow - once)


def test_nominations_lift_a_film_that_nobody_has_rated():
    plain = Film("plain", "", 2025, genres=("drama",))
    honoured = replace(plain, id="honoured", nominations=("BAFTA Award for Best Film", "Palme d'Or"))
    mocked = replace(plain, id="mocked", nominations=("Golden Raspberry Award for Worst Picture",))

    stars = MODEL.prepare([plain, honoured, mocked]).rate(Viewer(), {}).stars

    assert stars[1] > stars[0] + 0.05
    assert stars[2] == pytest.approx(stars[0])


def test_reviews_and_page_views_count_where_they_are_known():
    plain = Film("plain", "", 2025)
    praised, panned = (replace(plain, review_score=s, page_views=v) for s, v in ((0.95, 900_000), (0.2, 2000)))

    terms = MODEL.prepare([praised, plain, panned], np.ones(3)).rate(Viewer(), {}).terms

    assert terms["quality"][0] > terms["quality"][1] > terms["quality"][2]
    assert terms["demand"][0] > terms["demand"][1] > terms["demand"][2]


def test_a_film_whose_facts_arrive_later_is_not_remembered_without_them():
    rater, unknown = MODEL.prepare(NEW), Film("imported", "Imported")

    before, after = (
        rater.rate(Viewer("a", (Viewing(f, 5),)), {}) for f in (unknown, replace(unknown, genres=("horror",)))
    )

    assert after.terms["taste"][0] > before.terms["taste"][0] + 0.1


def test_learns_which_criterion_a_viewer_cares_about():
    marks = np.random.default_rng(0).integers(1, 6, (12, 4)).tolist()
    seen = tuple(
        Viewing(f, m[3], dict(zip(CRITERIA, m, strict=True))) for f, m in zip(load_catalogue(), marks, strict=False)
    )

    weights = MODEL.prepare(NEW).rate(Viewer("a", seen), {}).criteria_weights

    assert weights[CRITERIA[3]] > 0.6
    assert sum(weights.values()) == pytest.approx(1)


def test_saying_what_matters_counts_before_any_rating():
    weights = MODEL.prepare(NEW).rate(Viewer(cares_about=frozenset({"acting"})), {}).criteria_weights

    assert weights["acting"] > 0.5


any_film = st.builds(
    Film,
    st.text(max_size=3),
    st.just(""),
    st.none() | st.integers(1880, 2100),
    genres=st.lists(st.sampled_from(GENRES), max_size=21, unique=True).map(tuple),
    directors=st.lists(st.text(), max_size=4).map(tuple),
    cast=st.lists(st.text(), max_size=9).map(tuple),
    review_score=st.none() | st.floats(0, 1),
    page_views=st.none() | st.integers(0, 10**8),
) | st.sampled_from(load_catalogue()[:50])
any_viewing = st.builds(Viewing, any_film, st.none() | st.floats(0.5, 5))


@settings(max_examples=40)
@given(st.lists(any_film, max_size=5), st.lists(any_viewing, max_size=6))
def test_any_films_and_viewer_get_stars_and_centred_terms(films, seen):
    ratings = MODEL.prepare(films, np.ones(len(films))).rate(Viewer("a", tuple(seen)), {})

    assert ((ratings.stars >= 0.5) & (ratings.stars <= 5.001) & (ratings.spread >= 0)).all()
    assert {name: round(float(term.sum()), 3) for name, term in ratings.terms.items()} == dict.fromkeys(
        ("taste", "context", "quality", "demand"), 0
    )


def test_the_questions_are_well_known_varied_and_never_repeated():
    viewer, asked = Viewer(), []
    for _ in range(8):
        film = next_question(MODEL, load_catalogue(), viewer, [film.id for film in asked])
        viewer, asked = Viewer("a", (*viewer.viewings, Viewing(film, 4))), [*asked, film]

    assert len(set(asked)) == 8
    assert set(asked) <= set(load_catalogue()[:250])
    assert len({genre for film in asked for genre in film.genres}) >= 7
    assert next_question(MODEL, asked, viewer, []) is None


def test_tells_a_viewer_what_they_lean_to():
    viewer = Viewer("a", fan_of(HORROR).viewings + fan_of(CARTOONS, 1).viewings)

    leanings = genre_leanings(MODEL, viewer)

    assert leanings["horror"] > 0 > leanings["animation"]
    assert "western" not in leanings


def test_serving_imports_no_heavy_library():
    script = "import sys, bot.services.models as r, engine.rating.portrait; r.load_rating_model(); print(*sys.modules)"

    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert not {"torch", "pandas", "scipy", "sklearn"} & set(imported)


def test_a_viewer_who_changes_a_rating_is_folded_in_again():
    rater = MODEL.prepare(NEW)
    horror = [rater.rate(fan_of(HORROR, stars), {}).terms["taste"][0] for stars in (5, 1, 5, 1)]
    assert horror[0] == horror[2] > horror[1] == horror[3]


def test_a_taste_for_a_subject_carries_to_a_new_film_that_has_only_a_synopsis():
    synopses = "Thieves plan a heist on a bank vault.", "A detective hunts a serial killer."
    rater = MODEL.prepare([Film(text, "", 2025, genres=("crime",), overview=text) for text in synopses])
    heists, killers = ("Ocean's Eleven", "The Italian Job", "Inside Man"), ("Zodiac", "The Silence of the Lambs")
    viewer = Viewer("fan", fan_of(heists).viewings + fan_of(killers, 1).viewings)

    heist, killer = rater.rate(viewer, {}).terms["taste"]

    assert heist > killer + 0.05


def test_estimated_themes_do_not_say_how_good_a_new_film_is():
    featurizer = MODEL.hybrid.featurizer
    films = [BY_TITLE["Arrival"], replace(BY_TITLE["Arrival"], aliases=(), year=2025)]

    labelled, estimated = featurizer.labelled_themes(films, featurizer.featurize(films))

    assert labelled.any() and not estimated.any()


def test_a_model_outlasts_a_theme_that_is_gone():
    themes = MODEL.hybrid.featurizer.themes
    older = replace(themes, themes=("no longer a theme", *themes.themes[1:]))

    before, after = (one.featurize([BY_TITLE["Arrival"]])[0] for one in (themes, older))

    assert np.corrcoef(before, after)[0, 1] > 0.9


@pytest.mark.parametrize(("rated_in", "knows_them"), [(2024, True), (2015, False)])
def test_a_new_model_starts_from_the_starters_films_unless_that_would_be_hindsight(rated_in, knows_them):
    films = [Film("good", "The Godfather", 1972), Film("bad", "Catwoman", 2004), Film("newest", "Inception", 2010)]
    at = datetime(rated_in, 6, 1, tzinfo=UTC)

    good, bad, newest = starter_effects(from_viewings([("ana", Viewing(film, 3, at=at)) for film in films]))

    assert np.isnan(newest)
    assert good > bad + 1 if knows_them else np.isnan([good, bad]).all()


def test_a_listed_film_with_no_year_is_taken_to_be_as_new_as_the_rest():
    listed = [Film("dated", "", 2025, genres=("drama",)), Film("undated", "", genres=("drama",))]

    dated, undated = MODEL.prepare(listed, np.array([50.0, 50.0])).rate(Viewer(), {}).stars

    assert undated == pytest.approx(dated, abs=0.05)
