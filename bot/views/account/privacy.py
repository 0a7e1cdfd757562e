"""What is kept, and who sees what."""

from collections.abc import Mapping

from bot.messages.reply import Reply
from bot.views.wording import TONIGHT, press, say, text

EXPORTED = say("Everything that I hold about you. Letterboxd can import the two CSV files, and so can I.")
NOTHING_HELD = say("I hold nothing about you. /start begins afresh.")
KEPT = say("Nothing was deleted.", buttons=[[TONIGHT]])
FORGOTTEN = say(
    "Done: everything about you is deleted. Your part in the rating model goes at its next training. "
    "/start begins afresh."
)


def privacy(seen_by: Mapping[str, str]) -> Reply:
    return say(
        "<b>Kept until you /forget:</b> your Telegram id, ratings, lists, settings (subjects to avoid among them), "
        "saved places and linked accounts; "
        "the mood, company, time and weather of films that you chose; reactions that you agreed to.",
        "<b>Kept for the outing only:</b> where you are, your wishes, your mood, and the subjects that I steer "
        "clear of because of something you told me, which no group or plan is given. Which showing you went to is "
        "dropped after two weeks.",
        "<b>Never kept:</b> your messages, once answered, and your posts.",
        "<b>Backups</b> made by whoever runs me hold a copy until they delete them. Restoring one here does not bring "
        "back anyone that I have forgotten.",
        "",
        "<b>Who sees what:</b> Telegram, this chat. A group that you join, your first name and your vote.",
        *(f"{text(service)}: {text(what, 300)}." for service, what in seen_by.items()),
        buttons=[[press("Export my data", "export"), press("Forget me", "forget")]],
    )


def are_you_sure(serial: str) -> Reply:
    return say(
        "Delete your ratings, lists, settings, places, linked accounts and reminders? It cannot be undone. "
        "/export gets you a copy first.",
        buttons=[[press("Delete everything", "forget-me", serial, 0), press("Keep it", "keep-me", serial)]],
    )
