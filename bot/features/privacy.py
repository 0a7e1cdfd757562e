"""What is kept, a copy of it, and the end of it."""

import asyncio
from dataclasses import replace

from sqlalchemy import Connection

from bot.messages.reply import File, Reply
from bot.services.turn import Feature, Turn
from bot.store.people.dialogues import Dialogue
from bot.store.people.forgotten import forget
from bot.store.people.lists import still_wanted
from bot.store.people.personal import rows_about
from bot.store.people.preferences import Person
from bot.store.people.viewings import StoredViewing, find_film, seen_by
from bot.views.account import privacy as view
from bot.views.account.personal_archive import PersonalData, personal_archive
from engine.identity.index import FilmIndex

feature = Feature()


@feature.command("privacy", "What I keep, and who sees what")
async def privacy(turn: Turn) -> list[Reply]:
    return [view.privacy(turn.services.seen_by)]


@feature.command("export", "Everything that I hold about you")
@feature.button("export")
async def export(turn: Turn) -> list[Reply]:
    holdings = await turn.services.database.read(_personal_data, turn.event.user_id, turn.snapshot.films)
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
    for key in [key for key in turn.snapshot.viewers if key[0] == turn.event.user_id]:
        del turn.snapshot.viewers[key]
    return [replace(view.FORGOTTEN, edits=turn.event.message_id)]


@feature.button("keep-me")
async def declined(turn: Turn) -> list[Reply]:
    if turn.event.text != turn.dialogue.serial:
        return []
    turn.offer()
    return [replace(view.KEPT, edits=turn.event.message_id)]


def _personal_data(connection: Connection, user_id: int, known: FilmIndex) -> PersonalData:
    rows = rows_about(connection, user_id)
    viewings = (row.viewing(known) for row in sorted(seen_by(connection, user_id), key=StoredViewing.precedence))
    film_ids = {row["film_id"] for table in rows.values() for row in table if "film_id" in row and "ref" not in row}
    return PersonalData(
        rows,
        list({viewing.film.id: viewing for viewing in viewings}.values()),
        [find_film(known, row.film_id, row.ref) for row in still_wanted(connection, user_id)],
        list(filter(None, map(known.get, film_ids))),
    )
