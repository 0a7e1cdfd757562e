"""An edited message takes the place of its first text, so what that text did is undone before the edit is read."""

from collections.abc import Sequence

from bot.messages.event import Event, Trigger
from bot.messages.outcome import DeferredWrite
from bot.services.turn import Services, Turn
from bot.store.people.dialogues import BeforeMessage, Dialogue
from bot.store.people.undo_log import undo_message, write_undoably
from engine.domain.film import FilmRef
from engine.language.refine import needs, with_needs

_READS_ITS_OWN_EDITS = "-edit"  # Ends the name of a handler that awaits a correction of the last answer.


def save_films_undoably(turn: Turn, film_ids: Sequence[str], write: DeferredWrite) -> None:
    """For a write to these films' viewings or list entries."""
    if message_id := _editable(turn.event):
        turn.save(write_undoably, message_id, film_ids, write, turn.now)
    else:
        turn.commit(write)


async def undo_stored(event: Event, services: Services) -> list[FilmRef]:
    """Committed ahead of the turn, which must read the store as it was. Doing it again changes nothing."""
    if event.edited and (message_id := _editable(event)):
        return await services.database.transact(undo_message, event.user_id, message_id)
    return []


def rewind_dialogue(turn: Turn) -> None:
    """Back to the request and the question that the first text met. An age limit or access need is never dropped."""
    now, before = turn.dialogue, turn.dialogue.before_message
    edits_it = turn.event.edited and before and before.message_id == _editable(turn.event)
    if before and edits_it and not now.awaiting.endswith(_READS_ITS_OWN_EDITS):
        kept = needs(before.request.wishes, now.request.wishes)
        turn.remember(
            request=with_needs(before.request, kept), awaiting=before.awaiting, about=before.about, intent=before.intent
        )


def remember_for_an_edit(turn: Turn, met: Dialogue) -> None:
    """Only the latest change to the dialogue can be rewound, as later ones build on it."""
    if _rewindable(met, 0) != _rewindable(turn.dialogue, 0):
        message_id = _editable(turn.event)
        turn.remember(before_message=_rewindable(met, message_id) if message_id else None)


def _rewindable(dialogue: Dialogue, message_id: int) -> BeforeMessage:
    return BeforeMessage(message_id, dialogue.request, dialogue.awaiting, dialogue.about, dialogue.intent)


def _editable(event: Event) -> int | None:
    typed = event.trigger in (Trigger.TEXT, Trigger.COMMAND) and not event.in_group
    return event.message_id if typed else None
