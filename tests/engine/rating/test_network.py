from dataclasses import replace

import numpy as np
import pytest
import torch

from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.evaluation.ratings import BASELINES
from engine.rating.attention import Keys, attend
from engine.rating.head import Inputs
from engine.rating.model_file import SavedModel, pack_model, served, unpack_model
from engine.rating.training.fit import _folds, fit_hybrid
from engine.rating.training.loop import fit_head
from engine.rating.training.network import RatingNetwork
from engine.rating.training.tables import from_viewings
from tests.support.ratings import KINDS, films, rmse, split, table_of, trained_model, viewings

NEW = [Film(f"new {genre}", "", genres=(genre,)) for genre in KINDS]


def test_beats_each_films_mean_on_the_overall_rating_and_on_sparse_criteria():
    known, asked = split()
    ours, plain = trained_model().predict(known, asked), BASELINES["item-mean"].predict(known, asked)

    assert rmse(ours.rating, asked.rating) < 0.8 * rmse(plain.rating, asked.rating)
    assert rmse(ours.criteria["story"], asked.marks[:, 1]) < 0.8 * rmse(plain.criteria["story"], asked.marks[:, 1])
    assert rmse(ours.criteria["visuals"], asked.marks[:, 2]) < 0.7


def test_is_about_as_sure_as_it_should_be():
    known, asked = split()
    answers = trained_model().predict(known, asked)

    spread = np.sqrt(np.mean(answers.chances @ answers.levels**2 - answers.rating**2))
    assert answers.chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert spread == pytest.approx(rmse(answers.rating, asked.rating), rel=0.15)


def test_an_unrated_film_is_scored_from_its_facts():
    unrated = [Film("a", "", directors=("Ace",)), Film("b", "", directors=("D1",)), Film("c", "")]

    by_ace, by_another, unknown = served(trained_model()).prepare(unrated).rate(Viewer(), {}).stars

    assert by_ace > unknown + 0.2
    assert unknown > by_another


def test_a_stranger_is_folded_in_from_a_few_ratings():
    viewer = Viewer("stranger", tuple(Viewing(film, 5 if "drama" in film.genres else 2) for film in films(8)))

    ratings = served(trained_model()).prepare(NEW).rate(viewer, {})

    assert KINDS[ratings.stars.argmax()] == KINDS[ratings.terms["taste"].argmax()] == "drama"


def test_a_context_lifts_the_genre_that_it_suits_and_an_unknown_one_does_nothing():
    rater = served(trained_model()).prepare(NEW)

    assert KINDS[rater.rate(Viewer(), {"mood": "sadness"}).terms["context"].argmax()] == "comedy"
    assert not rater.rate(Viewer(), {"mood": "awe", "tide": "high"}).terms["context"].any()


def test_predict_and_the_bot_give_the_same_ratings_and_order():
    known, network = from_viewings(viewings()), trained_model()
    viewer = Viewer("3", tuple(viewing for user, viewing in viewings() if user == "3"))
    asked = from_viewings([("3", Viewing(film, 0, context={"mood": "sadness"})) for film in NEW])

    offline, live = network.predict(known, asked), served(network).prepare(NEW).rate(viewer, {"mood": "sadness"})

    assert live.stars == pytest.approx(offline.rating, abs=1e-4)
    assert live.criteria["story"] == pytest.approx(offline.criteria["story"], abs=1e-4)
    assert np.corrcoef(sum(live.terms.values()), offline.score)[0, 1] > 0.9999


def test_the_latest_favourite_outranks_an_older_one():
    day = 86_400
    rows = [("old", 0)] * 300 + [("new", 200 * day)] * 100 + [("rare", 100 * day)] * 100
    users, items, at = [str(n) for n in range(len(rows))], *zip(*rows, strict=True)
    history = table_of(users, items, [4 + n % 2 for n in range(len(rows))], columns={"timestamp": at})
    asked = table_of("xx", ["old", "new"], np.nan)

    old, new = fit_hybrid(history).predict(history, asked).score

    assert new > old + 0.5


def test_the_same_seed_gives_the_same_file():
    history = from_viewings(viewings(users=20))

    assert pack_model(SavedModel(fit_hybrid(history, 3))) == pack_model(SavedModel(fit_hybrid(history, 3)))


@pytest.mark.parametrize(
    "ratings", [[4], [3, 3, 3], [1, 5], [-9.5, 0.25, 7.75, 2], [0, 100] * 8, np.linspace(0, 1, 60)]
)
@pytest.mark.parametrize("users", [1, 100])
def test_tiny_or_odd_data_gives_predictions_within_its_scale(ratings, users):
    names = [str(n) for n in range(len(ratings))]
    history = table_of([str(n % users) for n in range(len(names))], names, ratings)

    answers = unpack_model(pack_model(SavedModel(fit_hybrid(history))), "model").model.predict(history, history)

    assert np.isfinite(answers.score).all()
    assert min(ratings) - 1e-4 <= answers.rating.min() <= answers.rating.max() <= max(ratings) + 1e-4


def test_the_exported_network_computes_what_the_torch_one_does():
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    inputs = Inputs(*(random.normal(2, 3, (50, width)).astype(np.float32) for width in (7, 4, 3)))
    network = RatingNetwork(inputs, np.array([-1.0, 0.0, 1.5]))
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.3)
    columns = inputs.signals, inputs.features, inputs.channels[:, 1:]

    logits, criteria = (out.mean(0).detach().numpy() for out in network(*map(torch.tensor, columns)))

    added, corrections = network.export().forward(inputs)
    assert added == pytest.approx(logits.T, abs=1e-4)
    assert inputs.channels[:, 1:] + corrections == pytest.approx(criteria, abs=1e-4)


@pytest.mark.parametrize("interaction", [0, 1.5])
def test_the_network_is_kept_only_if_it_finds_what_the_linear_head_cannot(interaction):
    random, scale = np.random.default_rng(0), trained_model().viewer_model.scale
    signals, features = (random.normal(size=(3000, width)).astype(np.float32) for width in (20, 2))
    story = signals[:, 0] + interaction * features[:, 0] * np.sign(features[:, 1]) + random.normal(size=3000)
    marks = np.column_stack([np.clip(np.round(3 + story), 1, 5), np.full((3000, 2), np.nan)])

    head = fit_head(Inputs(signals, features, np.zeros((3000, 3), np.float32)), marks, scale, 0)

    assert len(head.networks) == bool(interaction)


def test_attention_follows_the_nearest_ratings_and_says_little_when_none_is_near():
    def keys(vectors):
        return Keys((np.array(vectors, dtype=float),), np.zeros(len(vectors)), np.zeros((len(vectors), 0), dtype=int))

    liked, disliked, far = attend(keys(np.eye(3)), keys(np.eye(3)[:2]), np.array([1.0, -2.0]))[:, 0]

    assert liked > 0.5 and disliked < -1 and abs(far) < 0.05


def test_training_on_top_of_a_model_keeps_what_it_knew_and_learns_what_is_new():
    hit = Film("hit", "", genres=("drama",))
    later = [(user, replace(v, criteria={})) for user, v in viewings(users=12, each=5, seed=1)]
    later += [(str(user), Viewing(hit, 5)) for user in range(12)]
    offered = [hit, Film("other", "", genres=("drama",)), Film("a", "", directors=("Ace",)), Film("b", "")]
    start = fit_hybrid(from_viewings([(user, replace(v, criteria={})) for user, v in viewings(users=60)]))

    stars = served(fit_hybrid(from_viewings(later), start=start)).prepare(offered).rate(Viewer(), {}).stars

    assert stars[0] > stars[1] + 0.2
    assert stars[2] > stars[3] + 0.2


@pytest.mark.parametrize("described", [True, False])
def test_a_big_table_holds_out_some_films_whole_if_they_have_facts(described):
    user, film = np.divmod(np.arange(50_000), 200)

    fold = _folds(table_of(user.astype(str), film.astype(str), 3), np.full((200, 1), float(described)), 0)

    whole = sum(len(set(fold[film == one])) == 1 for one in range(200))
    assert 15 < whole < 45 if described else whole == 0
