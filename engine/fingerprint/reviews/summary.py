"""What a film's tally says beside the usual film's: its themes, its sentiment per topic, and that over time."""

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.reviews.counts import DENIED, NEGATIVE, POSITIVE, UNDATED, ReviewCounts
from engine.fingerprint.reviews.sax import STEP, WORD_LENGTH, Words, letters
from engine.fingerprint.themes import THEMES

PRIOR_LENGTH = 8.0  # Hundreds of words at the usual rates, added to every film's.
SEGMENT_PRIOR_LENGTH = 4.0
SEGMENT_SPREAD = 0.1  # The standard deviation of a segment's excess, over all topics.
FULL_THEME = 0.55  # The excess at which a theme is as strong as it can be.
FEWEST_IN_A_WINDOW = 8  # Reviews.
FEWEST_WINDOWS = 2
MOST_WINDOWS = 9  # Half a year. A film with more keeps its busiest.


def trust(tally: ReviewCounts) -> float:
    """From 0 towards 1, as a film's reviews grow."""
    length = float(tally.length.sum())
    return length / (length + 3 * PRIOR_LENGTH)


def theme_strengths(tally: ReviewCounts, usual: Floats) -> Floats:
    mentioned = tally.mentions[:, :DENIED].sum(axis=(0, 1))
    excess = _excess(mentioned, tally.length.sum(), usual[:DENIED].sum(axis=0), PRIOR_LENGTH)
    strengths: Floats = 0.9 * np.clip(excess[: len(THEMES)] / FULL_THEME, 0, 1)
    return strengths


def sentiment(tally: ReviewCounts, usual: Floats) -> Floats:
    """(polarities, topics): how much more than usual each topic is spoken of positively, and negatively."""
    return _excess(_polar(tally.mentions.sum(axis=0)), tally.length.sum(), _polar(usual), PRIOR_LENGTH)


def sax_words(tally: ReviewCounts, usual: Floats) -> Words | None:
    """None for a film whose reviews are too few or too close together to have a course."""
    dated = tally.segments != UNDATED
    if not dated.any():
        return None
    # Windows are laid from the first review. Only those that hold one are looked at, however many years lie between.
    offsets = tally.segments[dated] - tally.segments[dated][0]
    starts = np.unique(np.concatenate([offsets // STEP, np.maximum(offsets - 1, 0) // STEP])) * STEP
    wanted = starts[:, None] + np.arange(WORD_LENGTH)
    rows = np.minimum(np.searchsorted(offsets, wanted), len(offsets) - 1)
    present = offsets[rows] == wanted
    reviews = (tally.reviews[dated][rows] * present).sum(axis=1)
    busiest = np.sort(np.argsort(-reviews, kind="stable")[:MOST_WINDOWS])
    kept = busiest[reviews[busiest] >= FEWEST_IN_A_WINDOW]
    if len(kept) < FEWEST_WINDOWS:
        return None
    mentions, length = _polar(tally.mentions[dated]), tally.length[dated][:, None, None]
    excess = _excess(mentions, length, _polar(usual), SEGMENT_PRIOR_LENGTH)
    # Five days with no review read as the usual film: the middle letter.
    windows = excess[rows[kept]] * present[kept][:, :, None, None]
    return letters(windows / SEGMENT_SPREAD).transpose(2, 0, 3, 1)


def _polar(mentions: Floats) -> Floats:
    """Drop the neutrals. A denial, such as "not funny", is negative."""
    return np.stack([mentions[..., POSITIVE, :], mentions[..., NEGATIVE, :] + mentions[..., DENIED, :]], axis=-2)


def _excess(mentions: Floats, length: Floats | np.floating, usual: Floats, prior: float) -> Floats:
    """The square root gives common and rare topics the same noise."""
    excess: Floats = np.sqrt((mentions + prior * usual) / (length + prior)) - np.sqrt(usual)
    return excess
