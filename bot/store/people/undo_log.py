"""What each typed message did to a person's films, kept for as long as the message can be edited."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.people.lists import ListEntry, ListName, lists, put_on_list
from bot.store.people.viewings import StoredViewing, save_seen, seen_by, unsee
from bot.store.sql.database import upsert
from bot.store.sql.schema import NOT_BACKED_UP, Id, Moment, metadata
from bot.store.sql.values import Value
from engine.domain.film import FilmRef

EDITABLE_FOR = timedelta(hours=48)  # Telegram's limit.


@dataclass(frozen=True, slots=True)
class FilmState:
    seen: StoredViewing | None
    listed: tuple[ListName, ListEntry] | None


undo_log = Table(
    "undo_log",
    metadata,
    Column("user_id", Id, primary_key=True),
    Column("message_id", Id, primary_key=True),
    Column("film_id", Text, primary_key=True),
    Column("before", Value(FilmState), nullable=False),
    Column("after", Value(FilmState), nullable=False),
    Column("expires", Moment, nullable=False, index=True),
    info=NOT_BACKED_UP,
)


def write_undoably(
    connection: Connection,
    user_id: int,
    message_id: int,
    film_ids: Sequence[str],
    write: Callable[[Connection], object],
    now: datetime,
) -> None:
    before = {film_id: _state(connection, user_id, film_id) for film_id in film_ids}
    write(connection)
    for film_id, state in before.items():
        key = {"user_id": user_id, "message_id": message_id, "film_id": film_id}
        first = connection.scalar(select(undo_log.c.before).filter_by(**key)) or state
        after = _state(connection, user_id, film_id)
        upsert(connection, undo_log, [key | {"before": first, "after": after, "expires": now + EDITABLE_FOR}])


def undo_message(connection: Connection, user_id: int, message_id: int) -> list[FilmRef]:
    """Put back what the message changed, unless that has been changed again since. Gives the films put back."""
    undone = []
    for row in connection.execute(select(undo_log).filter_by(user_id=user_id, message_id=message_id)).all():
        key = {"user_id": user_id, "film_id": row.film_id}
        # Editing a later message too must not bring this one's words back.
        for later in connection.execute(
            select(undo_log).filter_by(**key).where(undo_log.c.message_id > message_id)
        ).all():
            before = _reverted(later.before, row.before, row.after)
            connection.execute(undo_log.update().filter_by(**key, message_id=later.message_id).values(before=before))
        present = _state(connection, user_id, row.film_id)
        if (state := _reverted(present, row.before, row.after)) != present:
            _put(connection, user_id, row.film_id, state)
            undone.append(present.seen.ref if present.seen else present.listed[1].ref if present.listed else None)
    connection.execute(undo_log.delete().filter_by(user_id=user_id, message_id=message_id))
    return list(filter(None, undone))


def _state(connection: Connection, user_id: int, film_id: str) -> FilmState:
    row = connection.execute(select(lists).filter_by(user_id=user_id, film_id=film_id)).first()
    listed = (ListName(row.list), ListEntry(film_id, row.ref, row.told, row.at)) if row else None
    return FilmState(next(iter(seen_by(connection, user_id, film_id)), None), listed)


def _reverted(present: FilmState, before: FilmState, after: FilmState) -> FilmState:
    # An alert that has gone out meanwhile is no change of the person's.
    entries = [state.listed and (state.listed[0], state.listed[1].at) for state in (present, after)]
    relisted = entries[0] != entries[1] or before.listed == after.listed
    return FilmState(
        before.seen if present.seen == after.seen else present.seen, present.listed if relisted else before.listed
    )


def _put(connection: Connection, user_id: int, film_id: str, state: FilmState) -> None:
    unsee(connection, user_id, film_id)
    connection.execute(lists.delete().filter_by(user_id=user_id, film_id=film_id))
    if state.seen:
        save_seen(connection, user_id, [state.seen])
    if state.listed:
        put_on_list(connection, user_id, state.listed[0], [state.listed[1]])
