"""The programme as arrays, laid out once per refresh so that a request is a few vector operations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from engine.domain.cinema_day import cinema_date
from engine.domain.film import Film, Floats
from engine.domain.listing import Access, Cinema
from engine.domain.place import EARTH_RADIUS_KM, Point
from engine.domain.programme import Audience, Programme, Showing
from engine.domain.request import FOREIGN
from engine.fingerprint.fingerprint import NO_CHILDRENS_FILM_FROM_AGE, SURELY_FOR_CHILDREN, Basis, Fingerprint
from engine.fingerprint.library import Fingerprints
from engine.identity.titles import title_key
from engine.stages.bookings import bookings_stars, held_stars
from engine.text.languages import local_language

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]
Trait = tuple[str, str]

ADVERTS = timedelta(minutes=20)
CLASSIC_AFTER_YEARS = 20
_TRANSLATED = frozenset({"subtitled", "not in English"})
_LIGHT = frozenset({"comedy", "adventure", "musical"})
_NOT_2D = frozenset({"3D", "4DX"})


class _Traits:
    """Which of a list of things have a trait."""

    def __init__(self, things: Iterable[Iterable[Trait]]) -> None:
        self._holders: dict[Trait, list[int]] = defaultdict(list)
        self._count = 0
        for traits in things:
            for kind, value in traits:
                self._holders[kind, value.casefold()].append(self._count)
            self._count += 1

    def having(self, kind: str, values: Iterable[str]) -> Mask:
        found = np.zeros(self._count, dtype=bool)
        found[[thing for value in values for thing in self._holders.get((kind, value.casefold()), ())]] = True
        return found


class ShowingTable:
    """Each array has one value per showing, in order of start, unless its comment says otherwise."""

    def __init__(self, programme: Programme, country: str = "GB", fingerprints: Fingerprints | None = None) -> None:
        self.programme, self.country = programme, country
        self.showings = showings = programme.showings
        self.films = tuple(programme.films[id] for id in dict.fromkeys(showing.film_id for showing in showings))
        self.cinemas = tuple(programme.cinemas.values())
        self.row_of = {showing.id: row for row, showing in enumerate(showings)}
        self._usual_language = local_language(country)

        film_number = {film.id: number for number, film in enumerate(self.films)}
        cinema_number = {cinema.id: number for number, cinema in enumerate(self.cinemas)}
        self.film = np.array([film_number[showing.film_id] for showing in showings], dtype=np.intp)
        self.cinema = np.array([cinema_number[showing.cinema_id] for showing in showings], dtype=np.intp)
        self.starts = np.array([showing.starts.timestamp() for showing in showings], dtype=float)
        self.day = np.array([cinema_date(showing.starts).toordinal() for showing in showings], dtype=np.intp)
        self.sold_out = np.array([showing.sold_out for showing in showings], dtype=bool)
        # An unknown length or certificate is NaN, which passes no limit.
        self.runtime = np.array([showing.runtime_minutes or np.nan for showing in showings], dtype=float)
        self.ends = self.starts + 60 * self.runtime + ADVERTS.total_seconds()
        self.minimum_age = np.array([s.certificate.minimum_age if s.certificate else np.nan for s in showings], float)

        # Thousands of showings differ only in time and place, so traits are kept once for each version of a bill.
        versions: dict[object, tuple[int, Showing]] = {}
        keys = ((s.film_id, s.other_film_ids, s.labels, s.language, s.access, s.audience) for s in showings)
        numbers = [versions.setdefault(key, (len(versions), s))[0] for key, s in zip(keys, showings, strict=True)]
        self._version = np.array(numbers, dtype=np.intp)
        bills = [(showing.film_id, *showing.other_film_ids) for _, showing in versions.values()]
        bill_number = {bill: number for number, bill in enumerate(dict.fromkeys(bills))}
        self.bill = np.array([bill_number[bill] for bill in bills], dtype=np.intp)[self._version]  # Its films.
        billed = {id: number for number, id in enumerate(dict.fromkeys(id for bill in bills for id in bill))}
        self._billed = np.array([billed[id] for bill in bills for id in bill], dtype=np.intp)
        self._bill_starts = np.cumsum([0, *map(len, bills)])[:-1]
        self.bookings_stars = bookings_stars(programme, self.films)  # One for each film.
        self.held_stars = held_stars(programme, self.films)  # The same.
        self.fingerprints = fingerprints or Fingerprints()
        self.wishes = self.fingerprints.matcher([programme.films[id] for id in billed])  # Read with `by_showing`.
        self._prints = dict(zip(billed, self.wishes.prints, strict=True))
        self.acclaim = np.array([self._prints[film.id].merits["acclaimed"] for film in self.films])  # One a film.
        self.undated = {film.title.casefold(): film for film in self.films if film.year is None}
        self._version_traits = _Traits(self._traits_of(showing) for _, showing in versions.values())
        spoken = {self._usual_language, *(showing.language for _, showing in versions.values())}
        self.languages = frozenset(filter(None, spoken))
        self._cinema_traits = _Traits(map(_names_of, self.cinemas))
        self._radians = np.radians([(cinema.point.lat, cinema.point.lon) for cinema in self.cinemas]).reshape(-1, 2)

    def having(self, kind: str, values: Iterable[str] = ("",)) -> Mask:
        """The showings that have any of the values."""
        keys = map(title_key, values) if kind in ("title", "person") else values
        traits, of = (self._cinema_traits, self.cinema) if kind == "cinema" else (self._version_traits, self._version)
        found = traits.having(kind, keys)
        return found.take(of) if found.any() else np.zeros(len(of), dtype=bool)

    def by_showing(self, degrees: Floats) -> Floats:
        """A result of `wishes`, for each showing. A double bill takes the greater of its films' degrees."""
        return np.maximum.reduceat(degrees[self._billed], self._bill_starts)[self._version] if len(degrees) else degrees

    def km_from(self, point: Point) -> Floats:
        """One straight-line distance per cinema, on a flat map, which is exact enough for a trip to the pictures."""
        lat, lon = np.radians([point.lat, point.lon])
        east = (self._radians[:, 1] - lon + np.pi) % (2 * np.pi) - np.pi
        km: Floats = EARTH_RADIUS_KM * np.hypot(
            self._radians[:, 0] - lat, east * np.cos((self._radians[:, 0] + lat) / 2)
        )
        return km

    def end_of(self, row: int | np.intp) -> datetime | None:
        ends = self.ends[row]
        return None if np.isnan(ends) else datetime.fromtimestamp(ends, self.showings[row].starts.tzinfo)

    def count_films(self, showings: Mask) -> int:
        return int(np.count_nonzero(np.bincount(self.film[showings])))

    def demand(self, now: datetime) -> Floats:
        """One number per film: its showings in the coming week."""
        week = slice(*np.searchsorted(self.starts, [now.timestamp(), (now + timedelta(days=7)).timestamp()]))
        return np.bincount(self.film[week], minlength=len(self.films)).astype(float)

    def _traits_of(self, showing: Showing) -> Iterator[Trait]:
        films = [self.programme.films[id] for id in (showing.film_id, *showing.other_film_ids)]
        if showing.audience in (Audience.CHILDREN, Audience.TODDLERS) or all(
            _made_for_children(film, self._prints[film.id]) for film in films
        ):
            yield "for children", ""
        for film in films:
            yield from (("film", film.id), ("title", title_key(film.title)))
            yield from (("genre", genre) for genre in film.genres)
            yield from (("possible genre", genre) for genre in (*film.genres, *film.disputed_genres))
            yield from (("person", title_key(name)) for name in (*film.directors, *film.cast))
            if film.year and showing.starts.year - film.year >= CLASSIC_AFTER_YEARS:
                yield "classic", ""
        yield from (("format", label) for label in showing.labels)
        if _NOT_2D.isdisjoint(showing.labels):
            yield "format", "2D"
        yield from (("access", access) for access in showing.access)
        if Access.CAPTIONS in showing.access:
            yield "format", "subtitled"
        if showing.audience:
            yield from (("audience", showing.audience), ("reserved", ""))
        translated = not _TRANSLATED.isdisjoint(showing.labels)
        if language := showing.language or (None if translated else self._usual_language):
            yield "language", language
        else:
            yield "unstated language", ""
        if language != self._usual_language and "dubbed" not in showing.labels:
            yield "translated", ""
        if language != "English" and (language or translated):
            yield "language", FOREIGN


def _made_for_children(film: Film, one: Fingerprint) -> bool:
    """Animation alone may be for adults, so it also takes a light genre or a certificate for all ages."""
    surely = one.strength("for-children") >= SURELY_FOR_CHILDREN
    if surely or one.basis is Basis.LABELS:
        return surely
    genres = {*film.genres, *film.disputed_genres}
    if film.certificate and film.certificate.minimum_age >= NO_CHILDRENS_FILM_FROM_AGE:
        return False
    for_all = film.certificate is not None and film.certificate.minimum_age == 0
    return "family" in genres or ("animation" in genres and (for_all or not genres.isdisjoint(_LIGHT)))


def _names_of(cinema: Cinema) -> tuple[Trait, ...]:
    return ("cinema", cinema.name), ("cinema", cinema.chain)
