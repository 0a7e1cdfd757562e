"""The bot in a terminal: typed lines become the events that Telegram would send."""

import asyncio
import os
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from bot.messages.event import FIRST_LOCAL_ID, LOCAL_USER, Event, Trigger, read_command
from bot.messages.outcome import DeferredWrite, Outcome, Responder, deferred
from bot.messages.reply import MAX_TEXT_CHARACTERS, Reply
from bot.runtime.turn import take_turn
from bot.store.queues import jobs
from bot.store.sql.database import Database
from bot.transport.screen import Screen, ShownMessage
from engine.domain.place import Point
from engine.errors import MatineeError

LOCAL_GROUP = -FIRST_LOCAL_ID
HELP = """\
#2                 press the second button of the last message that had buttons
@ratings.csv       send a file
!at 51.53,-0.11    share a location
!forward TEXT      forward a message
!edit TEXT         edit your last message
!sticker           send a sticker
!group, !private   move to a group chat, and back
!as Sam, !as me    speak as somebody else, and as yourself
!vote 2            vote in the last poll
!quit              leave"""


@dataclass(frozen=True, slots=True)
class LocalFile:
    path: Path
    name: str
    size: int

    async def read(self) -> bytes:
        return await asyncio.to_thread(self.path.read_bytes)


class TerminalSession:
    """`send` takes one typed line and returns what is shown in answer; `str()` of each is what gets printed."""

    def __init__(self, respond: Responder, database: Database, clock: Callable[[], datetime], downloads: Path) -> None:
        self._respond, self._database, self._clock = respond, database, clock
        self._screen = Screen(downloads)
        self._user_id, self._user_name, self._in_group = LOCAL_USER, "", False
        self._last_typed: dict[tuple[int, int], int] = {}  # The id of each person's last message in each chat.

    @property
    def chat_id(self) -> int:
        return LOCAL_GROUP if self._in_group else self._user_id

    async def send(self, line: str) -> list[ShownMessage]:
        try:
            return await self._act(line.strip())
        except MatineeError as error:
            return [ShownMessage(str(error))]

    async def deliver_due(self) -> list[ShownMessage]:
        """Run the reminders and other jobs that have fallen due."""
        shown = []
        for job in await self._database.read(jobs.due_jobs, self._clock(), local=True):
            shown += await self.handle(job.event, deferred(jobs.cancel, job.key))
        return shown

    async def handle(self, event: Event, *first: DeferredWrite) -> list[ShownMessage]:
        replies: list[Reply] = []

        async def commit(outcome: Outcome, _: str) -> None:
            await self._database.write(*first, *outcome.changes)
            replies.extend(outcome.replies)

        await take_turn(event, self._respond, commit)
        return [self._screen.show(reply, event, viewed=self.chat_id) for reply in replies]

    async def _act(self, line: str) -> list[ShownMessage]:
        if len(line) > MAX_TEXT_CHARACTERS:
            raise MatineeError(f"That is too long: a message holds {MAX_TEXT_CHARACTERS:,} characters.")
        if pressed := re.fullmatch(r"# ?(\d{1,4})", line):
            return await self._press(int(pressed[1]))
        if line.startswith("@") and (file := _find_file(line[1:])):
            return await self._send_event(Trigger.DOCUMENT, attachment=file)
        if action := re.fullmatch(r"!([a-zA-Z]+)\s*(.*)", line):
            return await self._simulate(action[1].lower(), action[2])
        return await self._say(line)

    async def _say(self, text: str, **fields: Any) -> list[ShownMessage]:
        if not fields.get("edited"):
            self._last_typed[self.chat_id, self._user_id] = self._screen.new_message_id()
        fields["message_id"] = self._last_typed.get((self.chat_id, self._user_id))
        if command := read_command(text):
            name, _, rest = command
            return await self._send_event(Trigger.COMMAND, name=name, text=rest, **fields)
        if self._in_group:
            raise MatineeError("In a group the bot hears only commands, buttons and votes.")
        return await self._send_event(Trigger.TEXT, text=text, **fields)

    async def _press(self, number: int) -> list[ShownMessage]:
        message_id, button = self._screen.button(self.chat_id, number)
        if deep_link := re.fullmatch(r"https://t\.me/\{bot\}\?start(group)?=(.*)", button.url):
            self._in_group = bool(deep_link[1])
            return [self._whereabouts(), *await self._say(f"/start {deep_link[2]}")]
        if button.url:
            return [self._screen.link(button)]
        name, _, rest = button.data.partition(":")
        return await self._send_event(Trigger.BUTTON, name=name, text=rest, message_id=message_id)

    async def _simulate(self, action: str, rest: str) -> list[ShownMessage]:
        match action:
            case "at":
                return await self._send_event(Trigger.LOCATION, point=_read_point(rest))
            case "forward":
                return await self._say(rest, forwarded=True)
            case "edit":
                return await self._say(rest, edited=True)
            case "sticker":
                return await self._send_event(Trigger.OTHER)
            case "vote":
                return await self.handle(self._screen.vote(self.chat_id, self._user_id, rest))
            case "group" | "private":
                self._in_group = action == "group"
            case "as" if rest.lower() in ("", "me"):
                self._user_id, self._user_name = LOCAL_USER, ""
            case "as":
                self._user_id, self._user_name = FIRST_LOCAL_ID + zlib.crc32(rest.lower().encode()), rest
                self._screen.names[self._user_id] = rest
            case _:
                return [ShownMessage(HELP)]
        return [self._whereabouts()]

    async def _send_event(self, trigger: Trigger, **fields: Any) -> list[ShownMessage]:
        event = Event(trigger, self.chat_id, self._user_id, user_name=self._user_name, in_group=self._in_group)
        return await self.handle(replace(event, **fields))

    def _whereabouts(self) -> ShownMessage:
        return ShownMessage(f"({self._user_name or 'You'}, in {'the group' if self._in_group else 'private'})")


def _find_file(typed: str) -> LocalFile | None:
    """None for what is more likely an account, such as @ana.bsky.social."""
    path = Path(os.path.expanduser(typed.strip(" '\"")))  # noqa: PTH111 - Path's own raises for an unknown user.
    if os.path.isfile(path):  # noqa: PTH113 - and this for a name that is too long.
        return LocalFile(path, path.name, path.stat().st_size)
    if "/" in typed or path.suffix.lower() in (".csv", ".tsv", ".zip", ".json", ".txt"):
        raise MatineeError("There is no such file.")
    return None


def _read_point(text: str) -> Point:
    try:
        lat, lon = map(float, text.replace(",", " ").split())
        if abs(lat) <= 90 and abs(lon) <= 180:
            return Point(lat, lon)
    except ValueError:
        pass
    raise MatineeError("Give a latitude and a longitude, as in: !at 51.53,-0.11")
