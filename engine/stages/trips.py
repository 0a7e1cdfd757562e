"""Whether each member of a party can get to a showing in time."""

from datetime import UTC, datetime, timedelta

import numpy as np

from engine.domain.film import Floats
from engine.domain.party import Member, Party
from engine.domain.place import Mode
from engine.stages.showing_table import Mask, Rows, ShowingTable
from engine.travel import estimate_minutes

AROUND_KM = 60
MARGIN_MINUTES = 5
GETTING_READY = timedelta(minutes=10)
NAMED_CINEMA_MINUTES = 90  # Someone who names a cinema and no limit has chosen the trip.

# How far a real trip strays from the estimate, as the standard deviation of the log of their ratio.
ESTIMATE_ERROR = {Mode.WALK: 0.10, Mode.CYCLE: 0.15, Mode.DRIVE: 0.15, Mode.TRANSIT: 0.25}
_HOPE = 3  # Standard deviations.


class Trips:
    """Arrays are (members, cinemas)."""

    def __init__(self, table: ShowingTable, party: Party, now: datetime) -> None:
        self._table, self._now = table, ready_at(party, now).timestamp()
        self.km = np.array([np.max([table.km_from(point) for point in member.extent], axis=0) for member in party])
        self.around: Mask = self.km.max(axis=0) <= AROUND_KM  # One for each cinema.
        self.estimate = np.array([estimate_minutes(km, member.mode) for km, member in zip(self.km, party, strict=True)])
        # A router is asked about a member's origin, and these minutes cover the rest of their extent.
        self.allowance = self.estimate - [_from_origin(table, member) for member in party]
        self.error = np.array([[ESTIMATE_ERROR[member.mode]] for member in party])
        self.hopeful = self.estimate * np.exp(-_HOPE * self.error)
        self._limit = np.array([np.full(len(table.cinemas), member.within_minutes) for member in party])
        if named := party[0].request.wishes.cinemas:
            chosen = [cinema.name in named for cinema in table.cinemas]
            for limit, member in zip(self._limit, party, strict=True):
                if member.request.within_minutes is None:
                    limit[chosen] = NAMED_CINEMA_MINUTES

    def longest(self, minutes: Floats, cinemas: Rows | slice = slice(None)) -> Floats:
        """The party's longest trip to each cinema, in whole minutes; infinite if anyone's is over their limit.

        `minutes` is (..., members, cinemas), for the cinemas given or else for all.
        """
        whole = np.maximum(np.ceil(minutes), 1)
        longest: Floats = np.where(whole <= self._limit[:, cinemas], whole, np.inf).max(axis=-2)
        return longest

    def spare_minutes(self, rows: Rows) -> Floats:
        """The longest trip that still gets to each showing."""
        spare: Floats = (self._table.starts[rows] - self._now) / 60 - MARGIN_MINUTES
        return spare

    def keep_reachable(self, showings: Mask, minutes: Floats) -> Mask:
        rows, kept = np.flatnonzero(showings), np.zeros_like(showings)
        kept[rows] = self.longest(minutes)[self._table.cinema[rows]] <= self.spare_minutes(rows)
        return kept


def ready_at(party: Party, now: datetime) -> datetime:
    """The earliest that the party is asked to be out of the door."""
    return now if party[0].request.ready_now else now.astimezone(UTC) + GETTING_READY


def _from_origin(table: ShowingTable, member: Member) -> Floats:
    return estimate_minutes(table.km_from(member.origin), member.mode)


def leave_by(starts: datetime, travel_minutes: int, now: datetime) -> datetime:
    """The last round five minutes that leaves the margin, or the exact minute if that has gone."""
    exact = starts.astimezone(UTC) - timedelta(minutes=travel_minutes + MARGIN_MINUTES)
    rounded = exact - timedelta(minutes=exact.minute % 5)
    return (rounded if rounded >= now else exact).astimezone(starts.tzinfo)
