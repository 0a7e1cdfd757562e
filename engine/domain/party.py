"""Who is going."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.domain.film import Film
from engine.domain.mood import Mood
from engine.domain.people import Viewer
from engine.domain.place import Cell, Mode, Point
from engine.domain.request import DEFAULT_WITHIN_MINUTES, Request, Wishes


@dataclass(frozen=True, slots=True)
class Member:
    """One moviegoer: what they ask for now, their taste, and their standing wishes."""

    request: Request
    viewer: Viewer = Viewer()
    usual_mode: Mode = Mode.TRANSIT
    usual_minutes: int = DEFAULT_WITHIN_MINUTES
    limits: tuple[Wishes, ...] = ()  # Exclusions and needs that hold besides the request's.
    favourite_cinemas: frozenset[str] = frozenset()
    like: Film | None = None  # The film that `request.wishes.like` names.
    in_group: bool = False  # Others see the answer, so it may depend on the cell of the place, and on nothing finer.

    @property
    def origin(self) -> Point:
        if self.request.place is None:
            raise ValueError("a request needs a place before it can be answered")
        point = self.request.place.point
        return Cell.around(point).centre if self.in_group else point

    @property
    def extent(self) -> tuple[Point, ...]:
        """The furthest of these from a cinema is as far as the member may be."""
        return Cell.around(self.origin).corners if self.in_group else (self.origin,)

    @property
    def mode(self) -> Mode:
        return self.request.mode or self.usual_mode

    @property
    def within_minutes(self) -> int:
        return self.request.within_minutes or self.usual_minutes

    def feeling(self, mood: Mood) -> "Member":
        return replace(self, request=replace(self.request, mood=mood))


# Usually of one. Everyone's limits hold; the first member's window and positive wishes stand for all.
Party = Sequence[Member]
