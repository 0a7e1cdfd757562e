"""Asks the questions that teach the model most."""

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from engine.domain.film import Film
from engine.domain.people import Viewer
from engine.ports import RatingModel
from engine.rating.rater import ServedHybrid

SHORTLIST = 300
RANK_OF_EVEN_ODDS = 120  # About half of moviegoers have seen the film that stands here in the catalogue.
NOT_SEEN_LIKING = -0.5
SEEN_LIKING = 0.3


def next_question(
    model: RatingModel, candidates: Sequence[Film], viewer: Viewer, asked: Collection[str]
) -> Film | None:
    """The film whose rating would best sort the others, times the chance that it was seen. Best known come first."""
    seen = {viewing.film.id for viewing in viewer.viewings}
    passed = seen | viewer.declined | set(asked)
    shortlist = list(islice((film for film in candidates if film.id not in passed), SHORTLIST))
    if not shortlist or not isinstance(model, ServedHybrid):  # The paper's model learns nothing from an answer.
        return next(iter(shortlist), None)
    hybrid, folded, records = model.hybrid, model.fold_in(viewer.viewings), model.records(shortlist)
    covariance = hybrid.viewer_model.covariance(folded.posterior, records)
    # What moves every film alike, as a viewer's generosity does, changes no order.
    gain = covariance.var(axis=1) / (1 + np.diag(covariance))

    unseen = model.records([film for film in candidates[: SHORTLIST + len(passed)] if film.id in passed - seen])
    habits = np.concatenate([np.full(len(folded.seen), SEEN_LIKING), np.full(len(unseen), NOT_SEEN_LIKING)])
    lift = hybrid.choice.lift(np.concatenate([folded.seen, unseen]), habits, records)
    odds = RANK_OF_EVEN_ODDS / np.arange(1, len(records) + 1) * np.exp(lift)
    return shortlist[int(np.argmax(gain * odds / (1 + odds)))]
