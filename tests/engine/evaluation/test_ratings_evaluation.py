import numpy as np
import pytest

from engine.errors import MatineeError
from engine.evaluation.ratings import BASELINES, Errors, Result, calibration, cross_validate
from engine.evaluation.ratings_paper import check_claims
from engine.rating.table import Predictions
from tests.support.ratings import table_of


def test_a_model_never_sees_the_answer_nor_a_repeat_of_the_pair():
    class Spy:
        def predict(self, known, asked):
            assert np.isnan(asked.marks).all()
            return BASELINES["item-mean"].predict(known, asked)

    result = cross_validate(table_of("aabb", "xxyy", [1, 1, 5, 5]), lambda *_: Spy(), 2, 0)

    assert result.overall == Errors(4, 4)


def test_too_few_ratings_for_the_folds_are_refused():
    with pytest.raises(MatineeError, match="5 folds"):
        cross_validate(table_of("ab", "xy", [1, 5]), lambda *_: BASELINES["mean"], 5, 0)


def test_calibration_shows_an_overconfident_model():
    truth, levels, chances = np.array([1.0, 5] * 10), np.array([1.0, 5]), np.tile([0.05, 0.95], (20, 1))

    found = calibration(truth, [Predictions(chances @ levels, chances @ levels, {}, levels, chances)])

    assert [(band.said, band.found) for band in found.chance] == [(pytest.approx(0.95), 0.5)]
    assert np.mean([band.found for band in found.spread]) > 2 * found.spread[0].said


def test_a_claim_holds_only_if_the_folds_agree():
    folds = {"ncf": (1.0, 1.1, 1.2), "dmccf": (0.9, 1.01, 1.1), "ca-ncf": (1.1, 1.0, 1.19), "paper": (1.0, 1.1, 1.21)}

    claims = check_claims({name: Result(Errors(0, 0), rmse, {}, None) for name, rmse in folds.items()})

    assert [claim.verdict for claim in claims[:3]] == ["holds", "no clear difference", "the reverse holds"]
