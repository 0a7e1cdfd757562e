"""Turns a reply into replies that each fit one Telegram message."""

from dataclasses import replace

from bot.messages.markup import length, plain_text, split_html
from bot.messages.reply import MAX_CAPTION_CHARACTERS, MAX_TEXT_CHARACTERS, Reply

MAX_QUESTION_CHARACTERS = 300
MAX_OPTION_CHARACTERS = 100
MAX_OPTIONS = 12
LOCATION_OFFER = "Or share your location with the button below."


def split_reply(reply: Reply, *, chat_id: int) -> list[Reply]:
    """`chat_id` is the event's chat, where the reply goes unless it names another."""
    chat_id = chat_id if reply.chat_id is None else reply.chat_id
    bare = Reply("", chat_id=chat_id, alert=reply.alert)
    # Only a private chat can have the location button, and a message has either that or buttons of its own.
    asks = reply.asks_location and chat_id > 0
    apart = asks and bool(reply.buttons or reply.edits or reply.poll)
    reply = replace(reply, chat_id=chat_id, asks_location=asks and not apart)
    offer = [replace(bare, html=LOCATION_OFFER, asks_location=True)] if apart else []

    if reply.poll:
        options = tuple(_shorten(option, MAX_OPTION_CHARACTERS) for option in reply.poll[:MAX_OPTIONS])
        return [replace(reply, html=_shorten(reply.html, MAX_QUESTION_CHARACTERS), poll=options), *offer]
    pieces = split_html(reply.html, MAX_TEXT_CHARACTERS)
    if reply.file and length(plain_text(reply.html)) > MAX_CAPTION_CHARACTERS:
        pieces.append("")
    if len(pieces) == 1:
        return [reply, *offer]
    first, *middle, last = pieces
    return [
        replace(bare, html=first, edits=reply.edits),
        *(replace(bare, html=piece) for piece in middle),
        replace(reply, html=last, edits=None),
        *offer,
    ]


def _shorten(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore") + "…"
