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


@feature.command("import", "Bring your ratings from IMDb, Letterboxd or Trakt")
async def how_to_import(turn: Turn) -> list[Reply]:
    return [view.HOW_TO_IMPORT]


@feature.on(Trigger.DOCUMENT)
async def upload(turn: Turn) -> list[Reply]:
    file = turn.event.attachment
    if file is None or file.size > MAX_BYTES:
        raise MatineeError(f"That file is too big: I read exports of up to {MAX_BYTES // 2**20} MB.")
    content = await file.read()
    try:
        export = await asyncio.to_thread(read_export, content, file.name)
    except UnclearExportError:
        films = (await asyncio.to_thread(read_export, content, file.name, meaning="watched")).watched
        return [view.watched_or_wanted(len(films), turn.offer(upload=films))]
    return [view.imported(await take_in(turn, export), alerts_on=bool(turn.preferences.watch_alerts))]


@feature.button("upload")
async def meaning_chosen(turn: Turn) -> list[Reply]:
    films = turn.dialogue.upload
    export = turn.chosen([Export("Letterboxd", watched=films), Export("Letterboxd", watchlist=films)])
    if not films:
        raise StaleButtonError
    turn.offer()
    reply = view.imported(await take_in(turn, export), alerts_on=bool(turn.preferences.watch_alerts))
    return [replace(reply, edits=turn.event.message_id)]


async def take_in(turn: Turn, export: Export) -> view.Imported:
    """Keep every film, matched or not. Rows that would not change are left alone, so a second import is harmless."""
    user, known = turn.event.user_id, turn.edition.films

    def compare(connection: Connection) -> tuple[list[Seen], list[Listed], view.Imported]:
        watched, wanted = _by_film(export.watched, known), _by_film(export.watchlist, known)
        stored = {find_film(known, row.film_id, row.ref).id: row for row in seen_by(connection, user)}
        listed = {find_film(known, r.film_id, r.ref).id for name in ListName for r in on_list(connection, user, name)}
        merged = ((_merged(stored.get(id), id, logged, export.source), id) for id, logged in watched.items())
        return (
            [row for row, id in merged if row != stored.get(id)],
            [Listed(id, logged.ref) for id, logged in wanted.items() if id not in listed],
            view.Imported(
                source=export.source,
                rated=sum(logged.rating is not None for logged in watched.values()),
                watched=len(watched),
                watchlist=len(wanted),
                unmatched=sum(known.get(id) is None for id in watched.keys() | wanted.keys()),
                skipped=dict(export.skipped),
            ),
        )

    seen, wanted, summary = await turn.services.database.read(compare)
    turn.save(save_seen, seen)
    turn.save(put_on_list, ListName.WATCHLIST, wanted)
    return summary


def _by_film(logs: Iterable[Logged], known: FilmIndex) -> dict[str, Logged]:
    rated_last = sorted(logs, key=lambda logged: logged.rating is not None)
    return {(known.resolve(logged.ref) or new_film(logged.ref)).id: logged for logged in rated_last}


def _merged(old: Seen | None, film_id: str, logged: Logged, source: str) -> Seen:
    """An import replaces a rating only with a later one, or with its own service's word when a date is missing."""
    if old is None:
        return Seen(film_id, logged.ref, logged.rating, at=logged.at, source=source)
    dated_later = logged.at and old.at and logged.at > old.at
    corrected = old.source == source and not (logged.at and old.at and logged.at < old.at)
    if logged.rating is not None and (old.rating is None or dated_later or corrected):
        return replace(old, rating=logged.rating, at=logged.at or old.at, source=source)
    return old
