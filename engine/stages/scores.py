"""The score of a showing: a sum of named contributions, in stars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.associations.scorer import MoodScorer
from engine.domain.cinema_day import cinema_day
from engine.domain.film import Floats
from engine.domain.mood import Aim
from engine.domain.party import Member, Party
from engine.domain.people import CRITERIA, Company, Context, Viewing
from engine.domain.request import Request, Wishes, bounds
from engine.fingerprint.index import FingerprintIndex
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.wishes.degrees import genre_degree
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.ports import Rater, Ratings
from engine.stages.avoidance import AVOIDED_STARS, avoidance_term
from engine.stages.showing_table import Rows, ShowingTable
from engine.stages.wishes import FOR_CHILDREN, WishMatch, fit, wish_levels

STARS_PER_TRAVEL_MINUTE = 0.006
USUAL_TRIP_MINUTES = 20
LONGEST_TRIP_MINUTES = 90
STARS_PER_WAITING_HOUR = 0.06
USUAL_WAIT_HOURS = 2
LONGEST_WAIT_HOURS = 6
FAVOURITE_CINEMA_STARS = 0.25
COMPANY_STARS = 0.2
CRITERIA_STARS = 1.2  # For a film that is praised for all that a viewer cares about, and for nothing else.
NAMED_LIKENESS_STARS = 15  # For the whole range of likeness: "something like Arrival" outweighs acclaim and mood.
MODIFIER_SHARE = 0.25  # "Like Arrival but funnier" is first of all like Arrival.
FAIRNESS = 0.6  # How far a party's score moves from its mean to its least happy member's.
# Near misses go by how near they are. Among films that fit, the better and the more personal can come first.
_STARS_BY_FIT = (0, FITS_FROM, 0.75, 1), (0, 10, 14, 15)
_RANGE_OF_CONVENIENCE = (
    STARS_PER_TRAVEL_MINUTE * LONGEST_TRIP_MINUTES
    + STARS_PER_WAITING_HOUR * LONGEST_WAIT_HOURS
    + FAVOURITE_CINEMA_STARS
    + 2 * COMPANY_STARS
)


@dataclass(frozen=True, slots=True)
class Models:
    """The papers' three models, prepared for the films of one table."""

    moods: MoodScorer
    fingerprints: Fingerprints
    feel: FingerprintIndex
    rater: Rater


@dataclass(frozen=True, slots=True)
class MemberScores:
    """What the models expect of one member, for each film."""

    terms: Mapping[str, Floats]
    ratings: Ratings
    feels_like: Sequence[Viewing | None]


def member_scores(member: Member, models: Models, context: Context) -> MemberScores:
    request = member.request
    ratings = models.rater.rate(member.viewer, context)
    feel, feels_like = models.feel.for_viewer(member.viewer)
    terms = {"mood": models.moods.score(request.mood, request.aim or Aim.LIFT, member.viewer), "feel": feel}
    if ratings.criteria_weights:
        # Beyond what the critics' view does for anyone, which is in the quality.
        weights = [ratings.criteria_weights.get(name, 0) - 1 / len(CRITERIA) for name in CRITERIA]
        terms["criteria"] = CRITERIA_STARS * models.feel.critics_views @ weights
    if member.like:
        likeness = models.feel.like(member.like)
        terms["like"] = NAMED_LIKENESS_STARS * (likeness - likeness.mean())
    return MemberScores({**terms, **ratings.terms}, ratings, feels_like)


def showing_terms(
    table: ShowingTable,
    rows: Rows,
    party: Party,
    by_member: Sequence[MemberScores],
    wished: Sequence[WishMatch],
    now: datetime,
) -> dict[str, Floats]:
    """Every contribution but travel, for the given showings. `now` is local."""
    by_film = _film_terms(by_member)
    terms = {name: values[table.film[rows]] for name, values in by_film.items()}
    hours_off = np.abs(table.starts[rows] - ideal_start(party[0].request, now).timestamp()) / 3600
    terms["waiting"] = STARS_PER_WAITING_HOUR * (USUAL_WAIT_HOURS - np.minimum(hours_off, LONGEST_WAIT_HOURS))
    terms["bookings"] = table.bookings_stars[table.film[rows]]
    terms["held"] = table.held_stars[table.film[rows]]
    terms["company"] = _for_company(table, party[0].request.wishes)[rows]
    if favourites := [m.favourite_cinemas for m in party if m.favourite_cinemas]:
        fans = sum(table.having("cinema", names)[rows].astype(float) for names in favourites)
        terms["favourite"] = FAVOURITE_CINEMA_STARS * np.asarray(fans) / len(party)
    if avoidance := [term[rows] for member in party if (term := avoidance_term(table, member)) is not None]:
        terms["avoid"] = np.min(avoidance, axis=0)
    if wished:
        degree = fit(table, party[0].request.wishes)
        graded = 0.0 if degree is None else np.interp(degree[rows], *_STARS_BY_FIT)
        graded *= MODIFIER_SHARE if party[0].like else 1
        # A wish is worth whatever it takes to put its matches before the best of the rest.
        rest = np.ptp(total(by_film)) + _RANGE_OF_CONVENIENCE + AVOIDED_STARS * bool(avoidance)
        rest += 0 if degree is None else _STARS_BY_FIT[1][-1]
        terms["wish"] = np.ceil(rest) * wish_levels(wished)[rows] + graded
    return terms


def travel_term(minutes: Floats) -> Floats:
    stars: Floats = STARS_PER_TRAVEL_MINUTE * (USUAL_TRIP_MINUTES - np.minimum(minutes, LONGEST_TRIP_MINUTES))
    return stars


def total(terms: Mapping[str, Floats]) -> Floats:
    summed: Floats = np.sum(list(terms.values()), axis=0)
    return summed


def ideal_start(request: Request, now: datetime) -> datetime:
    """As soon as the user is free; or, if they only named a day, when people usually go."""
    earliest, latest = bounds(request.window, now)
    if earliest != cinema_day(earliest)[0]:
        return earliest
    return min(earliest.replace(hour=13 if request.wishes.company is Company.CHILDREN else 18), latest)


def _for_company(table: ShowingTable, wishes: Wishes) -> Floats:
    """A children's film owes its many showings to matinees, which say little for adults going without a child."""
    family = wishes.company in (Company.CHILDREN, Company.FAMILY) or not wishes.genres.isdisjoint(FOR_CHILDREN)
    towards, against = np.zeros(len(table.showings)), table.having("for children") & (not family)
    if wishes.company is Company.PARTNER:
        towards += table.by_showing(genre_degree(table.wishes, "romance")) >= FITS_FROM
        against |= table.by_showing(genre_degree(table.wishes, "documentary")) >= FITS_FROM
    return COMPANY_STARS * (towards - against)


def _film_terms(by_member: Sequence[MemberScores]) -> dict[str, Floats]:
    if len(by_member) == 1:
        return dict(by_member[0].terms)
    names = dict.fromkeys(name for predicted in by_member for name in predicted.terms)
    terms = {
        name: np.sum([o.terms[name] for o in by_member if name in o.terms], axis=0) / len(by_member) for name in names
    }
    totals = np.array([total(predicted.terms) for predicted in by_member])
    return {**terms, "fairness": FAIRNESS * (totals.min(axis=0) - totals.mean(axis=0))}
