"""Ratings, watched films and watchlists from other services."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import Connection

from bot.features.turn import Feature, StaleButtonError, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.lists import Listed, ListName, on_list, put_on_list
from bot.store.viewings import Seen, find_film, save_seen, seen_by
from bot.views import importing as view
from engine.errors import MatineeError
from engine.identity.history import Export, Logged
from engine.identity.index import FilmIndex, new_film
from providers.exports import MAX_BYTES, UnclearExportError, read_export

feature = Feature()

MOST_FILMS = 50_000  # For one person, seen and listed together.


@feature.command("import", "Bring your ratings from IMDb, Letterboxd or Trakt")
@feature.button("import")
async def how_to_import(turn: Turn) -> list[Reply]:
    return [view.HOW_TO_IMPORT]


@feature.on(Trigger.DOCUMENT)
async def upload(turn: Turn) -> list[Reply]:
    file = turn.event.attachment
    if file is None or file.size > MAX_BYTES:
        return [view.refused(f"That file is too big: I read exports of up to {MAX_BYTES / 1e6:g} MB")]
    content = await file.read()
    try:
        export, unclear = await asyncio.to_thread(_read, content, file.name)
    except MatineeError as error:
        return [view.refused(str(error))]
    replies = []
    if export.watched or export.watchlist or export.skipped or not unclear:
        replies.append(await report(turn, export))
    return [*replies, view.watched_or_wanted(len(unclear), turn.offer(upload=unclear))] if unclear else replies


@feature.button("upload")
async def meaning_chosen(turn: Turn) -> list[Reply]:
    films = turn.dialogue.upload
    export = turn.chosen([Export("your list", watched=films), Export("your list", watchlist=films)])
    if not films:
        raise StaleButtonError
    turn.offer()
    return [replace(await report(turn, export), edits=turn.event.message_id)]


async def report(turn: Turn, export: Export) -> Reply:
    return view.imported(await take_in(turn, export), alerts_on=bool(turn.preferences.watch_alerts))


async def take_in(turn: Turn, export: Export) -> view.Imported:
    """Keep every film, matched or not. Rows that would not change are left alone, so a second import is harmless."""
    _check_size(max(len(export.watched), len(export.watchlist)))
    seen, wanted, summary = await turn.services.database.read(_compare, turn.event.user_id, export, turn.edition.films)
    turn.save(save_seen, seen)
    turn.save(put_on_list, ListName.WATCHLIST, wanted)
    return summary


def _read(content: bytes, name: str) -> tuple[Export, tuple[Logged, ...]]:
    """What a file says clearly, and the films of any list in it that does not say whether they were seen."""
    try:
        return read_export(content, name), ()
    except UnclearExportError:
        if_seen, if_wanted = read_export(content, name, "watched"), read_export(content, name, "watchlist")
        wanted = {logged.ref for logged in if_seen.watchlist}
        unclear = tuple(logged for logged in if_wanted.watchlist if logged.ref not in wanted)
        _check_size(len(unclear))
        return replace(if_wanted, watchlist=if_seen.watchlist), unclear


def _compare(
    connection: Connection, user_id: int, export: Export, known: FilmIndex
) -> tuple[list[Seen], list[Listed], view.Imported]:
    watched, wanted = _by_film(export.watched, known), _by_film(export.watchlist, known)
    rows = sorted(seen_by(connection, user_id), key=Seen.standing)
    stored = {find_film(known, row.film_id, row.ref).id: row for row in rows}
    listed = {find_film(known, r.film_id, r.ref).id for name in ListName for r in on_list(connection, user_id, name)}
    _check_size(len({*stored, *watched, *listed, *wanted}))
    merged = ((_merged(stored.get(id), id, logged, export.source), id) for id, logged in watched.items())
    return (
        [row for row, id in merged if row != stored.get(id)],
        [Listed(id, logged.ref, at=logged.at) for id, logged in wanted.items() if id not in listed],
        view.Imported(
            source=export.source,
            rated=sum(logged.rating is not None for logged in watched.values()),
            watched=len(watched),
            watchlist=len(wanted),
            unmatched=sum(known.get(id) is None for id in watched.keys() | wanted.keys()),
            skipped=dict(export.skipped),
        ),
    )


def _check_size(films: int) -> None:
    if films > MOST_FILMS:
        raise MatineeError(f"I keep at most {MOST_FILMS:,} films for one person, so nothing was imported.")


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
