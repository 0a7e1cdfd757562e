"""What a geocoder matched, and which match the user meant."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Protocol

from engine.domain.place import Area, Credit, Place, Point
from engine.gazetteer.area_map import MAX_CHOICES, SAME_PLACE_KM
from engine.gazetteer.words import is_typo_of, place_words, words

OPENSTREETMAP = Credit("© OpenStreetMap contributors", "https://www.openstreetmap.org/copyright")
_MAX_NAME_CHARACTERS = 100


class PlaceKind(Enum):
    TOWN = auto()
    DISTRICT = auto()  # Stations too, since people name a district by its station.
    LANDMARK = auto()  # A street, park or museum.
    BUSINESS = auto()  # Often named after somewhere else.
    ADDRESS = auto()  # A house or a postcode, which may be somebody's home.


@dataclass(frozen=True, slots=True)
class PlaceMatch:
    place: Place
    kind: PlaceKind
    own_name: str  # "Richmond"
    address: str  # Every other word known of it.
    detail: str = ""  # Tells it from a namesake.


class PlaceSource(Protocol):
    credit: Credit
    names_may_be_kept: bool  # If not, its terms allow only coordinates in a cache.

    async def search(self, text: str, user: str) -> list[PlaceMatch]: ...

    async def neighbourhood(self, point: Point, user: str) -> str:
        """Empty if it has no name."""


def checked_point(lat: Any, lon: Any) -> Point:
    point = Point(float(lat), float(lon))
    if not (abs(point.lat) <= 90 and abs(point.lon) <= 180):
        raise ValueError("not on the globe")
    return point


def label(*parts: str | None) -> str:
    """A name on one short line, with no part twice."""
    return ", ".join(dict.fromkeys(" ".join(part.split()) for part in parts if part))[:_MAX_NAME_CHARACTERS]


def within(area: Area, point: Point) -> bool:
    return area.centre.km_to(point) <= area.radius_km * 1.25  # People come in from just outside.


def choose(text: str, matches: Sequence[PlaceMatch], area: Area) -> list[PlaceMatch]:
    """The one match meant, or a few if equally good namesakes lie far apart in the area served."""
    typed = place_words(text)
    ranks = [_rank(typed, match, area) for match in matches]
    best = [match for match, rank in zip(matches, ranks, strict=True) if rank == min(ranks)]
    if not best or not (_is_named(typed, best[0]) and within(area, best[0].place.point)):
        return best[:1]
    apart: list[PlaceMatch] = []
    for match in best:
        if all(match.place.point.km_to(other.place.point) > SAME_PLACE_KM for other in apart):
            apart.append(match)
    names = Counter(match.place.name for match in apart)
    return [
        replace(m, place=replace(m.place, name=label(m.place.name, m.detail))) if names[m.place.name] > 1 else m
        for m in apart[:MAX_CHOICES]
    ]


def _rank(typed: Sequence[str], match: PlaceMatch, area: Area) -> int:
    """Richmond is the one in the area served, but Paris is in France, not a café or a "Paris Garden" nearby."""
    inside = within(area, match.place.point)
    if _is_named(typed, match):
        if inside:
            return {PlaceKind.TOWN: 0, PlaceKind.DISTRICT: 0, PlaceKind.BUSINESS: 3}.get(match.kind, 1)
        if match.kind is PlaceKind.TOWN:
            return 2
    covered = _all_in(typed, words(f"{match.own_name} {match.address}"))
    return 4 + 2 * (not covered) + (not inside)


def _is_named(typed: Sequence[str], match: PlaceMatch) -> bool:
    own = place_words(match.own_name)
    return bool(own) and _all_in(own, typed) and _all_in(typed, (*own, *words(match.address)))


def _all_in(these: Sequence[str], those: Sequence[str]) -> bool:
    return all(any(one == other or is_typo_of(one, other) for other in those) for one in these)
