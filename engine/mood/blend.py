"""One mood from a message and from recent posts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from engine.domain.mood import Mood, Post
from engine.ports import MoodReader

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
CLOCK_SKEW = timedelta(minutes=5)
MAX_POSTS = 20  # The newest; more would delay the picks and hardly change the sum.
DAY_WEIGHT = 0.65  # Less than the last hour's, yet enough for a plain feeling to outweigh "neutral".
MESSAGE_WEIGHT = 4.0  # Against all the posts together.


def read_mood(reader: MoodReader, message: str, posts: Sequence[Post], now: datetime) -> Mood:
    """The last hour's posts are summed, or else the last day's for less. The user's own words weigh most."""
    last_hour = _texts(posts, now, HOUR)
    texts = last_hour or _texts(posts, now, DAY)
    own = sum_moods(reader.read([message])) if message.strip() else Mood()
    if not texts:
        return own
    posted = sum_moods(reader.read(texts))
    if not last_hour:
        discounted = _mean([posted, Mood()], [DAY_WEIGHT, 1 - DAY_WEIGHT])
        posted = replace(discounted, word=posted.word if _has_feeling(discounted) else "")
    if not _has_feeling(posted):
        return own
    if own.word:
        return replace(_mean([own, posted], [MESSAGE_WEIGHT, 1.0]), word=own.word)
    # A message with no clear mood ("great, thanks") does not silence posts that have one.
    return _mean([own, posted], [1.0, 2.0 if posted.word else 1 / MESSAGE_WEIGHT]) if _has_feeling(own) else posted


def sum_moods(moods: Sequence[Mood]) -> Mood:
    """The paper's sum of vectors, as shares of 1. A text without feeling adds nothing, as in a count of words."""
    felt = [mood for mood in moods if _has_feeling(mood)]
    return _mean(felt, [1.0] * len(felt)) if felt else Mood()


def _texts(posts: Sequence[Post], now: datetime, span: timedelta) -> list[str]:
    recent = [post for post in posts if now - span <= post.at <= now + CLOCK_SKEW and post.text.strip()]
    return [post.text for post in sorted(recent, key=lambda post: post.at, reverse=True)[:MAX_POSTS]]


def _has_feeling(mood: Mood) -> bool:
    return bool(mood.word) or mood.emotion != "neutral"


def _mean(moods: Sequence[Mood], weights: Sequence[float]) -> Mood:
    """The word is the one of the leading emotion that has most weight, and is dropped if the moods pull two ways."""
    mean = Mood(
        float(np.average([mood.valence for mood in moods], weights=weights)),
        tuple(np.average([mood.emotions for mood in moods], axis=0, weights=weights).tolist()),
        tuple(np.average([mood.fine for mood in moods], axis=0, weights=weights).tolist()),
    )
    votes: dict[str, float] = defaultdict(float)
    against = 0.0
    for mood, weight in zip(moods, weights, strict=True):
        if mood.valence * mean.valence < 0:
            against += weight
        elif mood.word and mood.emotion == mean.emotion:
            votes[mood.word] += weight
    return replace(mean, word=max(votes, key=votes.__getitem__)) if votes and against <= sum(weights) / 3 else mean
