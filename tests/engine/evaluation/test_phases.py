import numpy as np
import pytest

from engine.errors import MatineeError
from engine.evaluation.phases import PLAIN, run_experiment
from engine.evaluation.phases_fingerprints import measure_agreement, reviewed_only
from engine.evaluation.phases_measures import Accuracy, hits, slope
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.reviews.corpus import Corpus
from tests.support.feel import shelf
from tests.support.ratings import table_of


def history(rows, films=()):
    users, items, ratings, moods = zip(*rows, strict=True)
    return table_of(users, items, ratings, films, {"context:mood": moods})


def test_precision_and_recall_at_20():
    count = hits(np.arange(50.0), seen=np.array([49]), wanted=np.array([48, 29, 28, 0]), luck=np.arange(50))

    assert count == 2
    assert Accuracy.of(np.array([2.0]), np.array([4.0])) == Accuracy(0.1, 0.5, pytest.approx(1 / 6))


def test_a_real_slope_is_found_and_noise_is_a_null_result():
    score, noise = np.random.default_rng(1).normal(size=(2, 2000))
    users = np.arange(2000) // 10

    real = slope(users, score, 0.5 * score + noise)

    assert real.clear and real.low < 0.5 < real.high
    assert not slope(users, score, noise).clear


def test_mood_beats_plain_filtering_where_mood_decides_the_film():
    chance = np.random.default_rng(0)
    rows = [
        (str(user), f"{mood}{number}", 5, mood)
        for user in range(40)
        for mood in ("positive", "negative")
        for number in chance.choice(25, 5, replace=False)
    ]

    result = run_experiment(history(rows), Fingerprints())

    assert set(result.accuracy) == {"positive", "negative", "all"}
    assert result.accuracy["negative"]["mood alone"].recall > result.accuracy["negative"][PLAIN].recall + 0.3
    assert result.gains["mood alone"].low > 0
    assert result.accuracy["all"][PLAIN].recall < 0.6  # More than chance would mean that held-out rows leak.


def test_fingerprints_beat_genres_where_only_reviews_show_what_people_like():
    films, reviews = shelf(each=12)
    tastes = np.random.default_rng(0).integers(1, 6, size=(30, 3))
    rows = [
        (str(user), one.id, taste[at // 12], "") for user, taste in enumerate(tastes) for at, one in enumerate(films)
    ]

    result = measure_agreement(history(rows, films), Corpus().updated(reviews))

    assert result.differences["Fingerprints against genres"].low > 0.5
    assert abs(result.differences["The time axis: with it against without it"].value) < 0.01


def test_ratings_of_other_films_are_refused():
    with pytest.raises(MatineeError, match="same items"):
        reviewed_only(history([("a", "1", 5, "")]), {one.id: one for one in shelf()[0]})
