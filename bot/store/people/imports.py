"""Merges an export into what is stored. Rows that would not change are left alone, so a second import is harmless."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Column, Connection, Table, select

from bot.store.people.lists import ListEntry, ListName, on_list, put_on_list
from bot.store.people.viewings import StoredViewing, find_film, save_seen, seen_by, unsee
from bot.store.sql.database import upsert
from bot.store.sql.schema import Id, metadata
from bot.store.sql.values import Value
from engine.domain.film import FilmRef
from engine.errors import MatineeError
from engine.identity.history import MOST_FILMS, Export, LoggedFilm
from engine.identity.index import FilmIndex, new_film, short_id
from engine.identity.namesakes import told_apart

ROWS_PER_WRITE = 1000
MOST_DIARY_ENTRIES = 200  # Several times what a feed holds.

# Digests of the entries that a linked diary has given, the newest first. None is taken in twice.
diaries = Table(
    "diaries",
    metadata,
    Column("user_id", Id, primary_key=True, autoincrement=False),
    Column("entries", Value(list[str]), nullable=False),
)


@dataclass(frozen=True, slots=True)
class Imported:
    """Counts of distinct films, matched or not."""

    source: str
    rated: int
    watched: int
    watchlist: int
    unmatched: int
    skipped: dict[str, int]  # Rows, by reason.


@dataclass(frozen=True, slots=True)
class Merge:
    moved: dict[str, StoredViewing]  # Stored rows that turn out to be a namesake's, by the id that they had.
    seen: list[StoredViewing]
    wanted: list[ListEntry]
    summary: Imported

    def parts(self) -> Iterator["Merge"]:
        """To be saved in order, each quickly enough to hold up no other writer."""
        for at in range(0, max(len(self.seen), len(self.wanted), 1), ROWS_PER_WRITE):
            rows = slice(at, at + ROWS_PER_WRITE)
            yield Merge({} if at else self.moved, self.seen[rows], self.wanted[rows], self.summary)


def plan_merge(connection: Connection, user_id: int, export: Export, known: FilmIndex) -> Merge:
    """Every film is kept, matched or not. This only reads, so that the slow part holds up no other writer."""
    _check_size(max(len(export.watched), len(export.watchlist)))
    rows = sorted(seen_by(connection, user_id), key=StoredViewing.precedence)
    on_lists = [row for name in ListName for row in on_list(connection, user_id, name)]
    refs = iter(
        told_apart(
            [(logged.ref, export.source) for logged in (*export.watched, *export.watchlist)]
            # A reference with a director may be the catalogue's, whose year need not be that service's.
            + [(row.ref, "" if row.ref.directors else row.source) for row in rows]
            + [(row.ref, "") for row in on_lists]
        )
    )
    watched, wanted = _by_film(export.watched, refs, known), _by_film(export.watchlist, refs, known)
    stored: dict[str, StoredViewing] = {}
    moved: dict[str, StoredViewing] = {}
    for row, ref in zip(rows, refs, strict=False):
        film_id = find_film(known, row.film_id, row.ref).id if ref == row.ref else _film_id(ref, known)
        stored[film_id] = row
        if ref != row.ref:  # Its namesake has come, and may be the film that it was taken for.
            stored[film_id] = moved[row.film_id] = replace(row, film_id=film_id, ref=ref)
    listed = {find_film(known, row.film_id, row.ref).id for row in on_lists}
    _check_size(len({*stored, *watched, *listed, *wanted}))
    merged = ((_merged(stored.get(id), id, logged, export.source), id) for id, logged in watched.items())
    return Merge(
        moved,
        [row for row, id in merged if row != stored.get(id)],
        [ListEntry(id, logged.ref, at=logged.at) for id, logged in wanted.items() if id not in listed],
        Imported(
            source=export.source,
            rated=sum(logged.rating is not None for logged in watched.values()),
            watched=len(watched),
            watchlist=len(wanted),
            unmatched=sum(known.get(id) is None for id in watched.keys() | wanted.keys()),
            skipped=dict(export.skipped),
        ),
    )


def save_merge(connection: Connection, user_id: int, merge: Merge) -> None:
    for film_id in merge.moved:
        unsee(connection, user_id, film_id)
    save_seen(connection, user_id, list(merge.moved.values()))
    save_seen(connection, user_id, merge.seen)
    put_on_list(connection, user_id, ListName.WATCHLIST, merge.wanted)


def unread(connection: Connection, user_id: int, diary: Export) -> Export:
    """Only what is new or changed, so that a feed does not put back what its reader has since removed."""
    read = set(_entries_read(connection, user_id))
    fresh = tuple(logged for logged in diary.watched if _digest(logged) not in read)
    return replace(diary, watched=fresh, rated=tuple(logged for logged in fresh if logged.rating is not None))


def mark_read(connection: Connection, user_id: int, diary: Export) -> None:
    entries = list(dict.fromkeys([*map(_digest, diary.watched), *_entries_read(connection, user_id)]))
    upsert(connection, diaries, [{"user_id": user_id, "entries": entries[:MOST_DIARY_ENTRIES]}])


def forget_diary(connection: Connection, user_id: int) -> None:
    connection.execute(diaries.delete().filter_by(user_id=user_id))


def _check_size(films: int) -> None:
    if films > MOST_FILMS:
        raise MatineeError(f"I keep at most {MOST_FILMS:,} films for one person, so nothing was imported.")


def _entries_read(connection: Connection, user_id: int) -> list[str]:
    return connection.scalar(select(diaries.c.entries).filter_by(user_id=user_id)) or []


def _digest(logged: LoggedFilm) -> str:
    return short_id(logged.ref.title, logged.ref.year, logged.rating, logged.at)


def _by_film(logs: Iterable[LoggedFilm], refs: Iterator[FilmRef], known: FilmIndex) -> dict[str, LoggedFilm]:
    """Each entry takes the next of `refs` as its own."""
    marked = (log if ref is log.ref else replace(log, ref=ref) for log, ref in zip(logs, refs, strict=False))
    rated_last = sorted(marked, key=lambda logged: logged.rating is not None)
    return {_film_id(logged.ref, known): logged for logged in rated_last}


def _film_id(ref: FilmRef, known: FilmIndex) -> str:
    return (known.resolve(ref) or new_film(ref)).id


def _merged(old: StoredViewing | None, film_id: str, logged: LoggedFilm, source: str) -> StoredViewing:
    """A rating gives way to one of a later day, or to its own service's word unless that is older."""
    if old is None:
        return StoredViewing(film_id, logged.ref, logged.rating, at=logged.at, source=source)
    days_later = (logged.at.date() - old.at.date()).days if logged.at and old.at else 0
    if logged.rating not in (None, old.rating) and (
        old.rating is None or days_later > 0 or (old.source == source and days_later == 0)
    ):
        return replace(old, rating=logged.rating, at=logged.at or old.at, source=source)
    return replace(old, at=logged.at) if days_later > 0 else old
