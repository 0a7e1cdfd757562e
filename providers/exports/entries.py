"""Rows of an export, gathered into one entry per film."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, time
from typing import NamedTuple

from engine.domain.film import FilmRef
from engine.errors import MatineeError
from engine.identity.history import MOST_FILMS, Export, LoggedFilm
from engine.identity.namesakes import OF_THE_SAME_YEAR, with_mark
from engine.identity.titles import OTHER_TITLE, title_key
from providers.files.cells import is_blank, number
from providers.showtimes import text

TV = "TV or other non-film"
NO_TITLE = "no title"
UNREADABLE = "unreadable row"
BAD_RATING = "unreadable rating"

MAX_ROWS = 200_000
MAX_CHARACTERS = 6_000_000  # Of titles, names and ids: 120 a film.
_OVERHEAD = 15  # What holding one of them costs, in characters.

BEST_STARS = 5
NOON = time(12)
UNKNOWN_DATE = datetime(1970, 1, 2, tzinfo=UTC)  # Trakt writes "at an unknown time" as the start of 1970.
_IMDB_ID = re.compile(r"\btt[0-9]{7,9}\b")


class FilmPage(NamedTuple):
    """A film's page on its service, and the file that gave it."""

    file: str
    address: str


class _Row(NamedTuple):
    ref: FilmRef
    rating: float | None
    at: datetime | None
    diary: bool
    page: FilmPage | None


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


class ExportBuilder:
    def __init__(self) -> None:
        self.sources: dict[str, None] = {}
        self.skipped = Counter[str]()
        self._seen: dict[object, list[_Row]] = defaultdict(list)
        self._wanted: dict[object, list[_Row]] = defaultdict(list)
        self._rows = self._characters = 0

    def stars(self, rating: str, *, out_of: int) -> float | None:
        """A rating that cannot be read is counted, and its film is kept without it."""
        if is_blank(rating):
            return None
        stars = (number(rating) or 0) * BEST_STARS / out_of
        if 0.5 <= stars <= BEST_STARS:
            return stars
        self.skipped[BAD_RATING] += 1
        return None

    def count_rows(self, rows: int) -> None:
        self._rows += rows
        if self._rows > MAX_ROWS:
            raise MatineeError(f"That export has more than {MAX_ROWS:,} lines or items")

    def add_watched(
        self, ref: FilmRef, stars: float | None, at: datetime | None, *, diary: bool, page: FilmPage | None = None
    ) -> None:
        """A `diary` row is one viewing. Any other is the film's present standing, dated by when it was entered."""
        self._add(self._seen, ref, stars, at, diary, page)

    def add_to_watchlist(self, ref: FilmRef, at: datetime | None, page: FilmPage | None = None) -> None:
        self._add(self._wanted, ref, None, at, False, page)

    def export(self) -> Export:
        watched = tuple(_one_entry(film) for rows in self._seen.values() for film in _by_page(rows))
        wanted = tuple(
            LoggedFilm(film[0].ref, at=film[0].at) for rows in self._wanted.values() for film in _by_page(rows)
        )
        rated = tuple(logged for logged in watched if logged.rating is not None)
        return Export(" and ".join(self.sources), rated, watched, wanted, dict(self.skipped))

    def _add(
        self,
        films: dict[object, list[_Row]],
        ref: FilmRef,
        stars: float | None,
        at: datetime | None,
        diary: bool,
        page: FilmPage | None,
    ) -> None:
        rows = films[_key(ref)]
        if not rows:
            self._characters += sum(len(name) + _OVERHEAD for name in (ref.title, *ref.directors, *ref.aliases))
        if len(self._seen) + len(self._wanted) > MOST_FILMS:
            raise MatineeError(f"I keep at most {MOST_FILMS:,} films for one person, so nothing was imported")
        if self._characters > MAX_CHARACTERS:
            raise MatineeError("That export's titles and names are longer than I can keep")
        rows.append(_Row(rows[0].ref if rows else ref, stars, _aware(at), diary, page))


def _key(ref: FilmRef) -> object:
    outside_id = next((alias for alias in ref.aliases if not alias.startswith(OTHER_TITLE)), None)
    return outside_id or (title_key(ref.title), ref.year)


def _by_page(rows: list[_Row]) -> Iterable[list[_Row]]:
    """Two pages in one file are two films of one title and year. A diary's rows cannot be told to either."""
    pages = {row.page for row in rows if row.page}
    if len(pages) == len({page.file for page in pages}):
        return [rows]
    films = defaultdict(list)
    for row in rows:
        if row.page:
            films[row.page.address].append(row._replace(ref=with_mark(row.ref, OF_THE_SAME_YEAR + row.page.address)))
    return films.values()


def _one_entry(rows: list[_Row]) -> LoggedFilm:
    """The present rating wins over the diary's; the diary's date wins over the day on which a row was entered."""
    rated = _latest((row for row in rows if row.rating is not None), diary=False)
    dated = _latest((row for row in rows if row.at), diary=True)
    return LoggedFilm(rows[0].ref, rated.rating if rated else None, dated.at if dated else None)


def _latest(rows: Iterable[_Row], *, diary: bool) -> _Row | None:
    ranked = sorted(rows, key=lambda row: (row.diary == diary, row.at or UNKNOWN_DATE))
    return ranked[-1] if ranked else None


def _aware(at: datetime | None) -> datetime | None:
    if at and not at.tzinfo:
        at = datetime.combine(at, NOON if at.time() == time() else at.time(), UTC)
    return at if at and at > UNKNOWN_DATE else None
