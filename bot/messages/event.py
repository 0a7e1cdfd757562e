"""What happened in a chat, in the same words for Telegram and the terminal."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from engine.domain.place import Point

LOCAL_USER = 0  # The person at the terminal, and their chat. No Telegram id is zero.
FIRST_LOCAL_ID = 2**53  # The people and the group that the terminal plays lie beyond Telegram's 52 bits.


class Trigger(StrEnum):
    TEXT = "text"
    COMMAND = "command"  # `name` is the command, without the slash; `text` is what follows it.
    BUTTON = "button"  # `name` is the button's data up to the first colon; `text` is the rest. Either may be forged.
    LOCATION = "location"
    DOCUMENT = "document"
    POLL = "poll"  # `name` is the poll's id; `text` is its reply's `poll_tag`; `votes` are this user's.
    JOB = "job"  # A stored job fell due. `name` is its kind; `text` is its payload.
    OTHER = "other"  # A sticker, a photo, a voice note.


class Attachment(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    async def read(self) -> bytes: ...


@dataclass(frozen=True, slots=True)
class Event:
    trigger: Trigger
    chat_id: int
    user_id: int
    name: str = ""
    text: str = ""
    user_name: str = ""  # Their first name.
    in_group: bool = False
    message_id: int | None = None  # For a button, the message that carries it.
    edited: bool = False
    forwarded: bool = False
    point: Point | None = None
    attachment: Attachment | None = None
    votes: tuple[int, ...] = ()  # The options chosen, from 0. With the chat as the user, an anonymous poll's totals.
    topic: int | None = None  # Of a message or a button. 0 is General, or a chat without topics.


def read_command(text: str) -> tuple[str, str, str] | None:
    """The name, the bot addressed (if any) and the rest of a text such as "/rate@matinee_bot Alien 5"."""
    found = re.fullmatch(r"/([A-Za-z0-9_]+)(?:@(\w+))?(?:\s(.*))?", text.strip(), re.DOTALL)
    return (found[1].lower(), found[2] or "", (found[3] or "").strip()) if found else None
