"""The named places of the area served, and which of them some words or a point mean."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.domain.place import Credit, Place, Point
from engine.gazetteer.words import MAX_PLACE_CHARACTERS, ORDINARY, STATION, VENUE, is_typo_of, place_words, words

SAME_PLACE_KM = 2.5  # Namesakes closer than this are not worth a question.
MAX_CHOICES = 4
KM_PER_DEGREE = 111
_BRACKETS = re.compile(r"\s*\(.*?\)")
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_Words = tuple[str, ...]


class MappedKind(StrEnum):
    """Of namesakes, an earlier kind is the one meant."""

    CITY = "city"
    DISTRICT = "district"  # Towns too.
    NEIGHBOURHOOD = "neighbourhood"  # Villages too.
    STATION = "station"
    BOROUGH = "borough"
    LANDMARK = "landmark"
    CINEMA = "cinema"


# How far from its point each kind still names a location.
_REACH_KM = {MappedKind.DISTRICT: 2.5, MappedKind.NEIGHBOURHOOD: 1.2, MappedKind.STATION: 0.6}
_RANK = {kind: rank for rank, kind in enumerate(MappedKind)}
_LOCALITIES = (MappedKind.DISTRICT, MappedKind.NEIGHBOURHOOD, MappedKind.STATION)


@dataclass(frozen=True, slots=True)
class MapPlace:
    name: str
    point: Point
    kind: MappedKind
    other_names: tuple[str, ...] = ()
    address: tuple[str, ...] = ()  # A cinema's street and postcode.


class AreaMap:
    def __init__(self, places: Iterable[MapPlace] = (), credit: Credit | None = None) -> None:
        self.places, self._credit = tuple(places), credit
        cities = [one for one in self.places if one.kind is MappedKind.CITY]
        self._cities = {words(name) for city in cities for name in (city.name, *city.other_names)} - {()}
        self._spelt: dict[str, list[MapPlace]] = defaultdict(list)  # Without spaces: "Southbank" is "South Bank".
        self._words: dict[str, _Words] = {}
        for one in self.places:
            for name in dict.fromkeys(filter(None, self._names(one))):
                self._spelt["".join(name)].append(one)
                self._words["".join(name)] = name
        self._spellings = list(self._spelt)
        self._localities = [one for one in self.places if one.kind in _REACH_KM]
        self._degrees = np.array([(one.point.lat, one.point.lon) for one in self._localities]).reshape(-1, 2)
        self._reach = np.array([_REACH_KM[one.kind] for one in self._localities])

    def find(self, text: str, *, typos: bool = True) -> list[Place]:
        """Nothing, the one place that the whole text names, or a few namesakes that lie far apart."""
        if not self.places or len(text) > MAX_PLACE_CHARACTERS:
            return []
        first, _, rest = text.partition(",")
        typed = _spelling(text)
        readings = [typed, *(typed[: -len(city)] for city in self._cities if typed[-len(city) :] == city)]
        found = next(filter(None, (self._named(place_words(" ".join(one)), typos) for one in readings)), [])
        if not found and rest:  # "Hayes, Bromley" is the Hayes near Bromley.
            around = [one.point for one in self._named(_spelling(rest), typos)]
            namesakes = self._named(_spelling(first), typos) if around else []
            found = [one for one in namesakes if min(map(one.point.km_to, around)) <= 2 * SAME_PLACE_KM]
        return self._choices(found, station=not STATION.isdisjoint(words(text)))

    def is_city(self, text: str) -> bool:
        return _spelling(text) in self._cities

    def name(self, point: Point) -> Place | None:
        """The point, under the name that somebody standing there would give."""
        nearest = next(self._around(point), None)
        return Place(_plain(nearest.name), point, self._credit) if nearest else None

    def cinema(self, text: str) -> Place | None:
        """The one cinema that a name, and any address after a comma, can mean."""
        name, _, address = text.partition(",")
        wanted, given = set(words(name)) - VENUE, f" {' '.join(words(address))} "
        namesakes = [
            one
            for one in self.places
            if one.kind is MappedKind.CINEMA
            and wanted
            and any(set(words(known)) - VENUE == wanted for known in (one.name, *one.other_names))
        ]
        if given.strip():
            there = [one for one in namesakes if any(f" {' '.join(words(part))} " in given for part in one.address)]
            namesakes = there or [one for one in namesakes if not one.address and len(namesakes) == 1]
        return Place(namesakes[0].name, namesakes[0].point, self._credit) if len(namesakes) == 1 else None

    def _names(self, one: MapPlace) -> Iterator[_Words]:
        for name in (one.name, *one.other_names):
            yield (spelling := _spelling(_plain(name)))
            if one.kind in (MappedKind.STATION, MappedKind.BOROUGH):  # "London Euston", "London Borough of Camden"
                bare = [spelling[len(city) :] for city in self._cities if spelling[: len(city)] == city]
                bare += (
                    [spelling[spelling.index("of") + 1 :]]
                    if one.kind is MappedKind.BOROUGH and "of" in spelling
                    else []
                )
                yield from (rest for rest in bare if not set(rest) <= ORDINARY)

    def _named(self, typed: _Words, typos: bool) -> list[MapPlace]:
        joined = "".join(typed)
        if joined in self._spelt or not (joined and typos):
            return self._spelt.get(joined, [])
        close = process.extract(joined, self._spellings, scorer=OSA.distance, score_cutoff=2, limit=None)
        likely = [(distance, known) for known, distance, _ in close if _is_misspelling(typed, self._words[known])]
        return [one for distance, known in likely if distance == likely[0][0] for one in self._spelt[known]]

    def _choices(self, found: Sequence[MapPlace], *, station: bool) -> list[Place]:
        """A district hides its own station, and any landmark of its name. One far away is another choice."""
        ranked = sorted(found, key=lambda one: (station and one.kind is not MappedKind.STATION, _RANK[one.kind]))
        if ranked and (ranked[0].kind is MappedKind.CITY or (station and ranked[0].kind is MappedKind.STATION)):
            ranked = [one for one in ranked if one.kind is ranked[0].kind]
        apart: list[MapPlace] = []
        for one in [one for one in ranked if one.kind in _LOCALITIES] or ranked:
            if all(one.point.km_to(other.point) > SAME_PLACE_KM for other in apart):
                apart.append(one)
        places = [Place(_plain(one.name), one.point, self._credit) for one in apart[:MAX_CHOICES]]
        names = Counter(place.name for place in places)
        return [replace(place, name=self._told_apart(place)) if names[place.name] > 1 else place for place in places]

    def _told_apart(self, place: Place) -> str:
        own = set(words(place.name))
        neighbour = next((one for one in self._around(place.point, 3) if own.isdisjoint(words(one.name))), None)
        if neighbour:
            return f"{place.name}, near {_plain(neighbour.name)}"
        middle = np.median([(one.point.lat, one.point.lon) for one in self.places], axis=0)
        east = (place.point.lon - middle[1]) * math.cos(math.radians(place.point.lat))
        return (
            f"{place.name}, to the {_COMPASS[round(4 * math.atan2(east, place.point.lat - middle[0]) / math.pi) % 8]}"
        )

    def _around(self, point: Point, reaches: float = 1) -> Iterator[MapPlace]:
        """The localities whose reach covers a point, from the one that covers it best."""
        offsets = (self._degrees - (point.lat, point.lon)) * (1, math.cos(math.radians(point.lat)))
        shares = KM_PER_DEGREE * np.hypot(offsets[:, 0], offsets[:, 1]) / self._reach
        near = np.flatnonzero(shares <= reaches)
        return (self._localities[at] for at in near[np.argsort(shares[near], kind="stable")])


def _plain(name: str) -> str:
    return _BRACKETS.sub("", name) or name


def _spelling(text: str) -> _Words:
    return tuple(word for word in place_words(text) if word != "and")


def _is_misspelling(typed: _Words, known: _Words) -> bool:
    """Word by word, so that Camden Row is not Camden Road."""
    if len(typed) != len(known):
        joined = "".join(typed), "".join(known)
        return OSA.distance(*joined) == 1 and is_typo_of(*joined)
    return all(one == other or is_typo_of(one, other) for one, other in zip(typed, known, strict=True))
