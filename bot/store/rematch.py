"""Redoes the match of rows whose film was unknown when they were stored."""

from collections.abc import Mapping

from sqlalchemy import Connection, func, select

from bot.store.lists import lists
from bot.store.people import mark_taste_changed
from bot.store.viewings import viewings
from engine.domain.film import FilmRef
from engine.identity.index import FilmIndex


def unknown_films(connection: Connection, known: FilmIndex) -> dict[str, FilmRef]:
    """The references as they were given, by the id that they were stored under."""
    return {
        film_id: ref
        for table in (viewings, lists)
        for film_id, ref in connection.execute(select(table.c.film_id, func.min(table.c.ref)).group_by(table.c.film_id))
        if known.get(film_id) is None
    }


def move_rows(connection: Connection, new_ids: Mapping[str, str]) -> None:
    """Someone who has a row under both ids keeps both: loading takes the better of them."""
    for table in (viewings, lists):
        for old, new in new_ids.items():
            has_new = select(table.c.user_id).where(table.c.film_id == new).correlate(None)
            moved = table.update().where(table.c.film_id == old, table.c.user_id.not_in(has_new)).values(film_id=new)
            for user_id in connection.scalars(moved.returning(table.c.user_id)).all():
                mark_taste_changed(connection, user_id)
