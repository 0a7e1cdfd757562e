"""Redoes the match of rows whose film was unknown when they were stored."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import Connection, select

from bot.store.people.lists import lists
from bot.store.people.preferences import mark_taste_changed
from bot.store.people.viewings import StoredViewing, save_seen, seen_by, unsee, viewings
from engine.domain.film import FilmRef
from engine.identity.index import FilmIndex
from engine.identity.namesakes import are_apart

# The id that rows were stored under, and their reference. One person's wording never moves another's rows.
Unknown = tuple[str, FilmRef]


def unknown_films(connection: Connection, known: FilmIndex) -> set[Unknown]:
    return {
        (film_id, ref)
        for table in (viewings, lists)
        for film_id, ref in connection.execute(select(table.c.film_id, table.c.ref).distinct())
        if known.get(film_id) is None
    }


def move_rows(connection: Connection, new_ids: Mapping[Unknown, str]) -> None:
    """Someone who has a row under both ids is left with one, unless the two are known to be namesakes."""
    for (old, ref), new in new_ids.items():
        for user_id in connection.scalars(select(viewings.c.user_id).filter_by(film_id=old, ref=ref)).all():
            there = seen_by(connection, user_id, new)
            if any(are_apart(ref, row.ref) for row in there):
                continue
            best = max((*there, *seen_by(connection, user_id, old)), key=StoredViewing.precedence)
            unsee(connection, user_id, old)
            save_seen(connection, user_id, [replace(best, film_id=new)])
        for user_id in connection.scalars(select(lists.c.user_id).filter_by(film_id=old, ref=ref)).all():
            listed = connection.scalar(select(lists.c.ref).filter_by(user_id=user_id, film_id=new))
            if listed and are_apart(ref, listed):
                continue
            if not listed:
                connection.execute(lists.update().filter_by(user_id=user_id, film_id=old).values(film_id=new))
            connection.execute(lists.delete().filter_by(user_id=user_id, film_id=old))
            mark_taste_changed(connection, user_id)
