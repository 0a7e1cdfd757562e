"""What is kept, a copy of it, and the end of it."""

import asyncio
from dataclasses import replace

from bot.features.members import own_viewer
from bot.features.turn import Feature, Turn
from bot.runtime.reply import File, Reply
from bot.store.forgotten import forget
from bot.store.personal import rows_about
from bot.views import privacy as view
from bot.views.personal_archive import personal_archive

feature = Feature()


@feature.command("privacy", "What I keep, and who sees what")
async def privacy(turn: Turn) -> list[Reply]:
    return [view.privacy(turn.services.seen_by)]


@feature.command("export", "Everything that I hold about you")
@feature.button("export")
async def export(turn: Turn) -> list[Reply]:
    rows = await turn.services.database.read(rows_about, turn.event.user_id)
    archive = await asyncio.to_thread(personal_archive, rows, (await own_viewer(turn)).viewings)
    return [replace(view.EXPORTED, file=File("matinee-export.zip", archive))]


@feature.command("forget", "Delete everything about you")
@feature.button("forget")
async def ask_to_forget(turn: Turn) -> list[Reply]:
    return [view.are_you_sure(turn.offer())]


@feature.button("forget-me")
async def confirmed(turn: Turn) -> list[Reply]:
    """The serial keeps an old confirmation from deleting what was stored since."""
    if not turn.chosen([True, False]):
        turn.offer()
        return [replace(view.KEPT, edits=turn.event.message_id)]
    turn.save(forget, turn.now)
    turn.edition.viewers.pop((turn.event.user_id, turn.person.taste_version), None)
    return [replace(view.FORGOTTEN, edits=turn.event.message_id)]
