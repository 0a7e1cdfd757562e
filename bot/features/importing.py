"""Ratings, watched films and watchlists from other services."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import replace

from bot.messages.event import Trigger
from bot.messages.outcome import deferred
from bot.messages.reply import Reply
from bot.services.conversation.edits import save_films_undoably
from bot.services.turn import Feature, StaleButtonError, Turn
from bot.store.people.imports import ROWS_PER_WRITE, Imported, plan_merge, save_merge
from bot.views.taste import importing as view
from engine.errors import MatineeError
from engine.identity.history import Export, LoggedFilm
from providers.exports import MAX_BYTES, UnclearExportError, read_export

feature = Feature()

# One file at a time, and on no thread that another chat's turn needs.
_reader = ThreadPoolExecutor(1, "uploads")
_large_merge = asyncio.Lock()  # Nor more than one of the store's readers.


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
        export, unclear = await asyncio.wrap_future(_reader.submit(_read, content, file.name))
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
    return view.imported(await save_export(turn, export), alerts_on=bool(turn.preferences.watch_alerts))


async def save_export(turn: Turn, export: Export) -> Imported:
    database, user_id = turn.services.database, turn.event.user_id
    async with _large_merge if len(export.watched) + len(export.watchlist) > ROWS_PER_WRITE else nullcontext():
        *first, last = (await database.read(plan_merge, user_id, export, turn.snapshot.films)).parts()
        for part in first:  # A merge that is cut short is finished when its turn is run again.
            await database.transact(save_merge, user_id, part)
    film_ids = [*last.moved, *(row.film_id for rows in (last.moved.values(), last.seen) for row in rows)]
    save_films_undoably(turn, film_ids, deferred(save_merge, user_id, last))  # A diary's name can be edited.
    return last.summary


def _read(content: bytes, name: str) -> tuple[Export, tuple[LoggedFilm, ...]]:
    """What a file says clearly, and the films of any list in it that does not say whether they were seen."""
    with suppress(UnclearExportError):
        return read_export(content, name), ()
    wanted = read_export(content, name, "watched").watchlist
    if_wanted, clear = read_export(content, name, "watchlist"), {logged.ref for logged in wanted}
    return replace(if_wanted, watchlist=wanted), tuple(each for each in if_wanted.watchlist if each.ref not in clear)
