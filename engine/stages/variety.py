"""With nothing asked for, makes the picks differ in kind, and lets in a well-regarded film that is on only briefly."""

from collections.abc import Mapping

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.index import FingerprintIndex
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.stages.showing_table import Rows, ShowingTable

PICKS = 3
SAME_KIND_FROM = 0.4  # A likeness.
SAME_KIND_STARS = 2.5  # Off a film that is exactly like a better pick.
BRIEF_RUN = 6  # Showings in the coming week.
WELL_REGARDED = 0.8  # A quantile of the quality of the films within reach.
MOST_FOR_A_BRIEF_RUN = 1.5
JUST_BEHIND = 0.2
LEAST_GAP = 0.005  # Enough to survive the rounding of the reasons.
CLEAR_LEAD = 0.3  # Enough to outweigh a longer trip, which is counted later.


def variety_terms(
    table: ShowingTable, index: FingerprintIndex, rows: Rows, terms: Mapping[str, Floats], showings: Floats
) -> dict[str, Floats]:
    """One value for each of `rows`, as in `terms`. `showings` is each film's number in the coming week."""
    films = table.film[rows]

    def best_of_each(values: Floats) -> Floats:
        best = np.full(len(table.films), -np.inf)
        np.maximum.at(best, films, values)
        return best

    score = best_of_each(np.sum(list(terms.values()), axis=0))
    left, variety, brief = np.isfinite(score), np.zeros(len(score)), np.zeros(len(score))
    if left.sum() <= PICKS:
        return {}
    quality = best_of_each(terms["quality"]) if "quality" in terms else variety.copy()
    acclaimed = table.acclaim >= FITS_FROM
    rare = (showings <= BRIEF_RUN) & acclaimed & (quality > max(float(np.quantile(quality[left], WELL_REGARDED)), 0))
    rare &= "avoid" not in terms  # It would undo the demotion of what is refused.
    for _ in range(PICKS - 1):
        top = np.where(left, score + variety, -np.inf).argmax()
        left[top] = False
        alike = np.maximum(index.like(table.films[top]) - SAME_KIND_FROM, 0) / (1 - SAME_KIND_FROM)
        variety = np.where(left, np.minimum(variety, -SAME_KIND_STARS * alike), variety)

    # The last place goes to a rare film only if none has a place yet, and never at the cost of the second.
    now = np.where(left, score + variety, -np.inf)
    if not rare[np.isfinite(score) & ~left].any() and (rare & left).any():
        best = np.where(rare, now, -np.inf).argmax()
        second = (score + variety)[np.isfinite(score) & ~left].min()
        lift = min(now.max() + CLEAR_LEAD, (now.max() + second) / 2) - now[best]
        brief[best] = lift if best != now.argmax() and lift <= MOST_FOR_A_BRIEF_RUN else 0
    # A film is put only just behind the last pick, so that the rest of a longer list keeps its order.
    ahead = np.where(left, np.maximum(score - now.max() + JUST_BEHIND, 0), 0)
    variety = np.where(left & (now < now.max()), np.maximum(variety, JUST_BEHIND / 2 * np.tanh(ahead) - ahead), variety)
    return {"variety": variety[films], "rarity": brief[films]}


def limited_rarity(rarity: Floats, films: Rows, scores: Floats) -> Floats:
    """The term, cut so that it lifts its film no higher than the last pick. `scores` include it, and the real trips."""
    lifted = rarity > 0
    others = np.full(films.max() + 1, -np.inf)
    np.maximum.at(others, films[~lifted], scores[~lifted])
    ceiling = np.sort(others)[::-1][PICKS - 2] - LEAST_GAP
    if not np.isfinite(ceiling):
        return np.zeros(len(rarity))
    return np.maximum(rarity - max(scores[lifted].max(initial=-np.inf) - ceiling, 0), 0)
