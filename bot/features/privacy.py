"""What is kept, a copy of it, and the end of it."""

import asyncio
from dataclasses import replace

from sqlalchemy import Connection

from bot.features.turn import Feature, Turn
from bot.runtime.reply import File, Reply
from bot.store.dialogues import Dialogue
from bot.store.forgotten import forget
from bot.store.lists import still_wanted
from bot.store.people import Person
from bot.store.personal import rows_about
from bot.store.viewings import Seen, find_film, seen_by
from bot.views import privacy as view
from bot.views.personal_archive import Holdings, personal_archive
from engine.identity.index import FilmIndex

feature = Feature()


@feature.command("privacy", "What I keep, and who sees what")
async def privacy(turn: Turn) -> list[Reply]:
    return [view.privacy(turn.services.seen_by)]


@feature.command("export", "Everything that I hold about you")
@feature.button("export")
async def export(turn: Turn) -> list[Reply]:
    holdings = await turn.services.database.read(_holdings, turn.event.user_id, turn.edition.films)
    return [
        replace(view.EXPORTED, file=File("matinee-export.zip", await asyncio.to_thread(personal_archive, holdings)))
    ]


@feature.command("forget", "Delete everything about you")
@feature.button("forget")
async def ask_to_forget(turn: Turn) -> list[Reply]:
    return [view.are_you_sure(turn.offer())]


@feature.button("forget-me")
async def confirmed(turn: Turn) -> list[Reply]:
    """The serial keeps an old confirmation from deleting what was stored since."""
    if turn.event.text != f"{turn.dialogue.serial}:0":
        forgotten_already = turn.person == Person() and turn.dialogue == Dialogue()
        return [view.NOTHING_HELD] if forgotten_already else await ask_to_forget(turn)
    turn.save(forget, turn.now)
    for key in [key for key in turn.edition.viewers if key[0] == turn.event.user_id]:
        del turn.edition.viewers[key]
    return [replace(view.FORGOTTEN, edits=turn.event.message_id)]


@feature.button("keep-me")
async def declined(turn: Turn) -> list[Reply]:
    if turn.event.text != turn.dialogue.serial:
        return []
    turn.offer()
    return [replace(view.KEPT, edits=turn.event.message_id)]


def _holdings(connection: Connection, user_id: int, known: FilmIndex) -> Holdings:
    rows = rows_about(connection, user_id)
    viewings = (row.viewing(known) for row in sorted(seen_by(connection, user_id), key=Seen.standing))
    film_ids = {row["film_id"] for table in rows.values() for row in table if "film_id" in row and "ref" not in row}
    return Holdings(
        rows,
        list({viewing.film.id: viewing for viewing in viewings}.values()),
        [find_film(known, row.film_id, row.ref) for row in still_wanted(connection, user_id)],
        list(filter(None, map(known.get, film_ids))),
    )
