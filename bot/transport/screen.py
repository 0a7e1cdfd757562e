"""Shows replies as plain text, and remembers the buttons and polls that can still be used."""

import itertools
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from bot.messages.event import LOCAL_USER, Event, Trigger
from bot.messages.markup import plain_text
from bot.messages.reply import Button, File, Reply
from engine.errors import MatineeError

# Listings are other people's text, and must not move the cursor or turn a line around.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class ShownMessage:
    text: str
    reply: Reply | None = None  # None for the terminal's own remarks.
    saved: Path | None = None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.reply.buttons for button in row] if self.reply else []

    def __str__(self) -> str:
        lines = [self.text]
        if self.saved:
            lines.append(f"(saved as {self.saved})")
        if reply := self.reply:
            numbers = itertools.count(1)
            lines += [f"  !vote {number}  {option}" for number, option in enumerate(reply.poll, 1)]
            lines += ["  " + " ".join(f"[#{next(numbers)} {button.label}]" for button in row) for row in reply.buttons]
            if reply.asks_location:
                lines.append("(to share a location: !at LAT,LON)")
        return CONTROLS.sub("", "\n".join(filter(None, lines)))


@dataclass(frozen=True, slots=True)
class _Poll:
    event: Event
    options: int


class Screen:
    def __init__(self, downloads: Path) -> None:
        self.names = {LOCAL_USER: "you"}
        self._downloads = downloads
        self._message_ids = itertools.count(time.time_ns() // 1_000_000)  # Not reused by a later session.
        self._buttons: dict[int, tuple[int, list[Button]]] = {}
        self._polls: dict[int, _Poll] = {}

    def new_message_id(self) -> int:
        return next(self._message_ids)

    def show(self, reply: Reply, cause: Event, *, viewed: int) -> ShownMessage:
        chat_id = cause.chat_id if reply.chat_id is None else reply.chat_id
        message_id = reply.edits or self.new_message_id()
        text = reply.html if reply.poll else plain_text(reply.html, with_links=True)
        if chat_id != viewed:
            text = f"(to {'the group' if chat_id < 0 else self.names.get(chat_id, 'somebody else')}) {text}"
        shown = ShownMessage(text, reply, self._save(reply.file) if reply.file else None)
        if shown.buttons:
            self._buttons[chat_id] = message_id, shown.buttons
        if reply.poll:
            event = Event(Trigger.POLL, chat_id, chat_id, str(message_id), reply.poll_tag)
            self._polls[chat_id] = _Poll(replace(event, in_group=chat_id < 0, message_id=message_id), len(reply.poll))
        return shown

    def link(self, button: Button) -> ShownMessage:
        return ShownMessage(f"{button.label}: {button.url}")

    def button(self, chat_id: int, number: int) -> tuple[int, Button]:
        """The button, and the id of its message."""
        message_id, buttons = self._buttons.get(chat_id, (0, []))
        if not 1 <= number <= len(buttons):
            raise MatineeError(f"Press #1 to #{len(buttons)}." if buttons else "There is no button to press yet.")
        return message_id, buttons[number - 1]

    def vote(self, chat_id: int, user_id: int, typed: str) -> Event:
        if not (poll := self._polls.get(chat_id)):
            raise MatineeError("There is no poll in this chat.")
        numbers = range(1, poll.options + 1)
        if typed not in map(str, numbers):
            raise MatineeError(f"Vote for 1 to {numbers[-1]}.")
        return replace(poll.event, user_id=user_id, votes=(int(typed) - 1,))

    def _save(self, file: File) -> Path:
        self._downloads.mkdir(mode=0o700, parents=True, exist_ok=True)
        path = self._downloads / file.safe_name
        path.touch(mode=0o600)
        path.write_bytes(file.content)
        return path
