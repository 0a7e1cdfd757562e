"""Rows of an export, gathered into one entry per film."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time

from engine.domain.film import FilmRef
from engine.identity.history import Export, Logged
from engine.identity.titles import OTHER_TITLE, title_key
from providers.cells import is_blank, number
from providers.showtimes import text

TV = "TV or other non-film"
NO_TITLE = "no title"
UNREADABLE = "unreadable row"
BAD_RATING = "unreadable rating"

BEST_STARS = 5
NOON = time(12)
UNKNOWN_DATE = datetime(1970, 1, 2, tzinfo=UTC)  # Trakt writes "at an unknown time" as the start of 1970.
_IMDB_ID = re.compile(r"\btt[0-9]{7,9}\b")


@dataclass(frozen=True, slots=True)
class _Row:
    logged: Logged
    diary: bool


def film_ref(
    title: object, year: object, *, imdb: object = "", tmdb: object = "", directors: str = "", original_title: str = ""
) -> FilmRef | None:
    """None if the row names no film. An IMDb id may be inside a link, and stands in for a missing title."""
    imdb_ids = _IMDB_ID.findall(text.verbatim(imdb).lower())[:1]
    name = " ".join(text.verbatim(title).split()) or "".join(imdb_ids)
    aliases = [f"imdb:{imdb_id}" for imdb_id in imdb_ids]
    if re.fullmatch("[1-9][0-9]{0,9}", str(tmdb)):
        aliases.append(f"tmdb:{tmdb}")
    if original_title and original_title != name:
        aliases.append(OTHER_TITLE + text.verbatim(original_title))
    return FilmRef(name, text.year(year), text.names(directors.split(",")), tuple(aliases)) if name else None


class Tally:
    def __init__(self) -> None:
        self.sources: dict[str, None] = {}
        self.skipped = Counter[str]()
        self._seen: dict[object, list[_Row]] = defaultdict(list)
        self._wanted: dict[object, Logged] = {}

    def stars(self, rating: str, *, out_of: int) -> float | None:
        """A rating that cannot be read is counted, and its film is kept without it."""
        if is_blank(rating):
            return None
        stars = (number(rating) or 0) * BEST_STARS / out_of
        if 0.5 <= stars <= BEST_STARS:
            return stars
        self.skipped[BAD_RATING] += 1
        return None

    def saw(self, ref: FilmRef, stars: float | None, at: datetime | None, *, diary: bool) -> None:
        """A `diary` row is one viewing. Any other is the film's present standing, dated by when it was entered."""
        self._seen[_key(ref)].append(_Row(Logged(ref, stars, _aware(at)), diary))

    def wants(self, ref: FilmRef, at: datetime | None) -> None:
        self._wanted.setdefault(_key(ref), Logged(ref, at=_aware(at)))

    def export(self) -> Export:
        watched = tuple(map(_one_entry, self._seen.values()))
        rated = tuple(logged for logged in watched if logged.rating is not None)
        return Export(" and ".join(self.sources), rated, watched, tuple(self._wanted.values()), dict(self.skipped))


def _key(ref: FilmRef) -> object:
    outside_id = next((alias for alias in ref.aliases if not alias.startswith(OTHER_TITLE)), None)
    return outside_id or (title_key(ref.title), ref.year)


def _one_entry(rows: list[_Row]) -> Logged:
    """The present rating wins over the diary's; the diary's date wins over the day on which a row was entered."""
    if len(rows) == 1:
        return rows[0].logged
    rated = _latest((row for row in rows if row.logged.rating is not None), diary=False)
    dated = _latest((row for row in rows if row.logged.at), diary=True)
    return Logged(rows[0].logged.ref, rated.rating if rated else None, dated.at if dated else None)


def _latest(rows: Iterable[_Row], *, diary: bool) -> Logged | None:
    ranked = sorted(rows, key=lambda row: (row.diary == diary, row.logged.at or UNKNOWN_DATE))
    return ranked[-1].logged if ranked else None


def _aware(at: datetime | None) -> datetime | None:
    if at and not at.tzinfo:
        at = datetime.combine(at, NOON if at.time() == time() else at.time(), UTC)
    return at if at and at > UNKNOWN_DATE else None
