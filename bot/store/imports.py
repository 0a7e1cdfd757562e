"""Merges an export into what is stored. Rows that would not change are left alone, so a second import is harmless."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import Column, Connection, Table, select

from bot.store.database import upsert
from bot.store.lists import Listed, ListName, on_list, put_on_list
from bot.store.schema import Id, metadata
from bot.store.values import Value
from bot.store.viewings import Seen, find_film, save_seen, seen_by
from engine.errors import MatineeError
from engine.identity.history import Export, Logged
from engine.identity.index import FilmIndex, new_film, short_id

MOST_FILMS = 50_000  # For one person, seen and listed together.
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
    seen: list[Seen]
    wanted: list[Listed]
    summary: Imported


def plan_merge(connection: Connection, user_id: int, export: Export, known: FilmIndex) -> Merge:
    """Every film is kept, matched or not. This only reads, so that the slow part holds up no other writer."""
    check_size(max(len(export.watched), len(export.watchlist)))
    watched, wanted = _by_film(export.watched, known), _by_film(export.watchlist, known)
    rows = sorted(seen_by(connection, user_id), key=Seen.standing)
    stored = {find_film(known, row.film_id, row.ref).id: row for row in rows}
    listed = {find_film(known, r.film_id, r.ref).id for name in ListName for r in on_list(connection, user_id, name)}
    check_size(len({*stored, *watched, *listed, *wanted}))
    merged = ((_merged(stored.get(id), id, logged, export.source), id) for id, logged in watched.items())
    return Merge(
        [row for row, id in merged if row != stored.get(id)],
        [Listed(id, logged.ref, at=logged.at) for id, logged in wanted.items() if id not in listed],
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


def check_size(films: int) -> None:
    if films > MOST_FILMS:
        raise MatineeError(f"I keep at most {MOST_FILMS:,} films for one person, so nothing was imported.")


def _entries_read(connection: Connection, user_id: int) -> list[str]:
    return connection.scalar(select(diaries.c.entries).filter_by(user_id=user_id)) or []


def _digest(logged: Logged) -> str:
    return short_id(logged.ref.title, logged.ref.year, logged.rating, logged.at)


def _by_film(logs: Iterable[Logged], known: FilmIndex) -> dict[str, Logged]:
    rated_last = sorted(logs, key=lambda logged: logged.rating is not None)
    return {(known.resolve(logged.ref) or new_film(logged.ref)).id: logged for logged in rated_last}


def _merged(old: Seen | None, film_id: str, logged: Logged, source: str) -> Seen:
    """A rating gives way to one of a later day, or to its own service's word unless that is older."""
    if old is None:
        return Seen(film_id, logged.ref, logged.rating, at=logged.at, source=source)
    days_later = (logged.at.date() - old.at.date()).days if logged.at and old.at else 0
    if logged.rating not in (None, old.rating) and (
        old.rating is None or days_later > 0 or (old.source == source and days_later == 0)
    ):
        return replace(old, rating=logged.rating, at=logged.at or old.at, source=source)
    return replace(old, at=logged.at) if days_later > 0 else old
