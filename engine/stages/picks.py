"""Turns a winning showing into a pick, with its times and its reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.domain.answer import Pick, Reason
from engine.domain.film import Floats
from engine.domain.party import Party
from engine.fingerprint.library import Fingerprints
from engine.stages.board import Board, Mask, Rows
from engine.stages.reasons import Evidence, in_words
from engine.stages.scores import Opinion, travel_term
from engine.stages.trips import leave_by
from engine.stages.wishes import Match
from engine.travel import mode_taken


@dataclass(frozen=True, slots=True)
class Scored:
    """Some showings, with all that was worked out about them."""

    board: Board
    party: Party
    rows: Rows
    terms: Mapping[str, Floats]  # One value for each of `rows`.
    opinions: Sequence[Opinion]
    wished: Sequence[Match]
    as_wished: Mask
    fingerprints: Fingerprints

    def pick(self, at: int, travel_minutes: int, now: datetime) -> Pick:
        board, row = self.board, self.rows[at]
        showing, number = board.showings[row], board.film[row]
        film, first = board.films[number], self.opinions[0]
        cinema, leader = board.cinemas[board.cinema[row]], self.party[0]
        met = [match for match in self.wished if match.showings[row]]
        evidence = Evidence(
            film, leader, met, first.feels_like[number], int(board.demand(now)[number]), self.fingerprints
        )
        weights = {term: float(values[at]) for term, values in self.terms.items()}
        weights["travel"] = float(travel_term(np.array(travel_minutes)))
        return Pick(
            film=film,
            showing=showing,
            cinema=cinema,
            ends=board.end_of(row),
            travel_minutes=travel_minutes,
            mode=mode_taken(leader.mode, leader.origin.km_to(cinema.point), travel_minutes),
            leave_by=leave_by(showing.starts, travel_minutes, now),
            rating=float(np.mean([opinion.ratings.stars[number] for opinion in self.opinions])),
            spread=float(first.ratings.spread[number]),
            criteria={name: float(values[number]) for name, values in first.ratings.criteria.items()},
            reasons=_reasons(weights, evidence),
            as_wished=bool(self.as_wished[row]),
        )


def _reasons(weights: Mapping[str, float], evidence: Evidence) -> tuple[Reason, ...]:
    """Terms that come to the same words are one reason."""
    merged: dict[str, Reason] = {}
    for term, weight in weights.items():
        if round(weight, 3):
            text = in_words(term, weight, evidence)
            earlier = merged[text].weight if text in merged else 0
            merged[text] = Reason(term, text, round(earlier + weight, 3))
    return tuple(sorted(merged.values(), key=lambda reason: -reason.weight))
