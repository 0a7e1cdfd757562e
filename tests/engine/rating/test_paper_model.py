from functools import cache

import numpy as np
import pytest
from scipy.stats import ttest_ind

from engine.domain.film import Film
from engine.domain.people import Viewer
from engine.evaluation.ratings import BASELINES
from engine.rating.model_file import SavedModel, pack_model, served, unpack_model
from engine.rating.paper.model import virtual_items
from engine.rating.paper.splitting import split_items
from engine.rating.paper.training import Hyperparameters, fit_paper
from engine.rating.training.tables import fold_numbers
from tests.support.ratings import films, rmse, table_of


@cache
def split():
    """Ratings that ids can explain: some films are better, and the first ten suit a sad viewer."""
    random, size = np.random.default_rng(0), 1500
    user, film, sad = random.integers(30, size=size), random.integers(20, size=size), random.random(size) < 0.5
    marks = random.normal(1.5 + film % 3 + (sad & (film < 10)), 0.3, (3, size)).round()
    criteria = {"criterion:story": marks[1], "criterion:visuals": marks[2]}
    moods = {"context:mood": np.where(sad, "sadness", "joy").tolist()}
    history = table_of(map(str, user), [f"f{n}" for n in film], marks[0], columns=criteria | moods)
    held_out = fold_numbers(history, 5, 0) == 0
    return history.rows(~held_out), history.rows(held_out)


@cache
def trained(variant):
    return fit_paper(
        split()[0], variant, hyperparameters=Hyperparameters(batch_size=64, learning_rate=0.003, epochs=12)
    )


def test_only_an_item_that_differs_significantly_is_split_and_on_its_strongest_condition():
    beach = {"winter": [1, 2, 1, 2, 1], "summer": [5, 4, 5, 5, 4], "spring": [4, 5, 4, 4, 5]}
    rows = [("beach", season, mark) for season, marks in beach.items() for mark in marks]
    rows += [("museum", season, mark) for season in beach for mark in (3, 4, 5)] + [("lone", "winter", 1)]
    items, seasons, marks = zip(*rows, strict=True)
    history = table_of("u" * len(rows), items, marks, columns={"context:season": seasons})

    (found,) = split_items(history, history.rating)

    expected = ttest_ind(beach["winter"], beach["summer"] + beach["spring"], equal_var=False)
    assert (history.films[found.film].id, history.conditions[found.condition]) == ("beach", ("season", "winter"))
    assert (found.statistic, found.p_value) == pytest.approx((abs(expected.statistic), expected.pvalue))


def test_a_split_item_has_a_second_id_only_in_its_condition():
    split_on, items, codes = np.array([-1, 2, 0]), np.array([0, 1, 1, 2, -1]), np.array([[-1], [2], [0], [0], [0]])

    assert virtual_items(split_on, items, codes).tolist() == [0, 3, 1, 4, -1]


def test_has_the_papers_layers_with_a_network_for_each_criterion():
    model = trained("paper")

    assert [[len(bias) for _, bias in tower.layers] for tower in model.towers] == [[128, 64, 32, 16, 8, 1]] * 2
    assert [len(bias) for _, bias in model.aggregator] == [64, 32, 16, 8, 1]


@pytest.mark.parametrize(
    ("variant", "splits", "towers"), [("ncf", False, 1), ("ca-ncf", True, 1), ("dmccf", False, 2), ("paper", True, 2)]
)
def test_each_variant_has_its_switches_and_beats_the_mean(variant, splits, towers):
    (known, asked), model = split(), trained(variant)

    assert (len(model.towers), (model.towers[0].split_on >= 0).any()) == (towers, splits)
    errors = [rmse(each.predict(known, asked).rating, asked.rating) for each in (model, BASELINES["mean"])]
    assert errors[0] < (0.55 if splits else 0.8) * errors[1]


def test_in_the_bot_unrated_films_tie():
    model = served(unpack_model(pack_model(SavedModel(trained("paper"))), "model").model)
    offered = [Film("a", "", genres=("horror",)), Film("b", "", genres=("comedy",)), *films(2)]

    ratings = model.prepare(offered).rate(Viewer("1"), {"mood": "sadness"})

    assert ratings.stars[0] == pytest.approx(ratings.stars[1])
    assert ratings.stars[2] != pytest.approx(ratings.stars[3])
    assert set(ratings.criteria) == {"story", "visuals"}
