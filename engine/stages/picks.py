"""Turns a winning showing into a pick, with its times and its reasons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.domain.answer import PersonalTrip, Pick, Reason
from engine.domain.cinema_day import cinema_date
from engine.domain.film import Floats
from engine.domain.party import Party
from engine.fingerprint.wording import main_tones
from engine.listings.runs import weeks_on
from engine.stages.reasons import PickEvidence, in_words
from engine.stages.scores import MemberScores, travel_term
from engine.stages.showing_table import Mask, Rows, ShowingTable
from engine.stages.trips import leave_by, ready_at
from engine.stages.wishes import WishMatch
from engine.travel import mode_taken


@dataclass(frozen=True, slots=True)
class Scored:
    """Some showings, with all that was worked out about them."""

    table: ShowingTable
    party: Party
    rows: Rows
    terms: Mapping[str, Floats]  # One value for each of `rows`.
    by_member: Sequence[MemberScores]
    wished: Sequence[WishMatch]
    as_wished: Mask

    def pick(self, at: int, travel_minutes: int, minutes_to: Floats, now: datetime) -> Pick:
        """`minutes_to` is the (members, cinemas) minutes of travel."""
        table, row = self.table, self.rows[at]
        showing, number = table.showings[row], table.film[row]
        film, first = table.films[number], self.by_member[0]
        cinema, leader = table.cinemas[table.cinema[row]], self.party[0]
        met = [match for match in self.wished if match.showings[row]]
        as_wished, showings = bool(self.as_wished[row]), int(table.demand(now)[number])
        evidence = PickEvidence(
            film,
            leader,
            met,
            as_wished,
            first.feels_like[number],
            showings,
            weeks_on(film, cinema_date(table.programme.published_at)),
            table.fingerprints,
            first.ratings.criteria_weights,
        )
        weights = {term: float(values[at]) for term, values in self.terms.items()}
        weights["travel"] = float(travel_term(np.array(travel_minutes)))
        return Pick(
            film=film,
            showing=showing,
            cinema=cinema,
            ends=table.end_of(row),
            travel_minutes=travel_minutes,
            mode=mode_taken(leader.mode, leader.origin.km_to(cinema.point), travel_minutes),
            leave_by=leave_by(showing.starts, travel_minutes, ready_at(self.party, now)),
            rating=float(np.mean([predicted.ratings.stars[number] for predicted in self.by_member])),
            spread=float(first.ratings.spread[number]),
            criteria={name: float(values[number]) for name, values in first.ratings.criteria.items()},
            reasons=_reasons(weights, evidence),
            as_wished=as_wished,
            personal=any(seen.rating is not None for member in self.party for seen in member.viewer.viewings),
            premise=evidence.fingerprint.premise,
            tones=tuple(theme.name for theme in main_tones(evidence.fingerprint)),
            trips=tuple(self._trips(row, minutes_to, now))
            if leader.request.other_place and len(self.party) > 1
            else (),
        )

    def _trips(self, row: np.intp, minutes_to: Floats, now: datetime) -> Iterator[PersonalTrip]:
        number, starts = self.table.cinema[row], self.table.showings[row].starts
        for member, each in zip(self.party, minutes_to[:, number], strict=True):
            minutes, place = max(int(np.ceil(each)), 1), member.request.place
            mode = mode_taken(member.mode, member.origin.km_to(self.table.cinemas[number].point), minutes)
            yield PersonalTrip(
                place.name if place else "", minutes, mode, leave_by(starts, minutes, ready_at(self.party, now))
            )


def _reasons(weights: Mapping[str, float], evidence: PickEvidence) -> tuple[Reason, ...]:
    """Terms that come to the same words are one reason."""
    merged: dict[str, Reason] = {}
    for term, weight in weights.items():
        if round(weight, 3):
            text = in_words(term, weight, evidence)
            earlier = merged[text].weight if text in merged else 0
            merged[text] = Reason(term, text, round(earlier + weight, 3))
    return tuple(sorted(merged.values(), key=lambda reason: -reason.weight))
