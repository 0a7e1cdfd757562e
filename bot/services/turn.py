"""What a handler is given, and how it asks for changes without making them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from bot.messages.event import LOCAL_USER, Event, Trigger
from bot.messages.outcome import DeferredWrite, deferred
from bot.messages.reply import Reply
from bot.services.snapshot import Snapshot
from bot.store.people.dialogues import Dialogue, save_dialogue
from bot.store.people.preferences import Person, save_preferences
from bot.store.queues import jobs
from bot.store.sql.database import Database
from engine.domain.cinema_day import cinema_day
from engine.domain.people import Viewing
from engine.domain.place import Area, Point
from engine.errors import MatineeError
from engine.ports import Geocoder, JourneyPlanner, MoodReader, Posts
from providers.exports.letterboxd_rss import LetterboxdDiary

Arguments = ParamSpec("Arguments")
Option = TypeVar("Option")

SHORTEST_OUTING = timedelta(hours=3)


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    clock: Callable[[], datetime]
    snapshot: Callable[[], Awaitable[Snapshot]]
    area: Area
    reader: MoodReader
    geocoder: Geocoder | None
    planner: JourneyPlanner | None
    networks: Mapping[str, Posts]
    letterboxd: LetterboxdDiary | None
    seen_by: Mapping[str, str]  # For /privacy: what each outside service in use is sent.
    starting: asyncio.Lock = field(default_factory=asyncio.Lock)  # Held by the turn that is next to start.


class StaleButtonError(MatineeError):
    def __init__(self) -> None:
        super().__init__("That button is out of date. Tell me what you are after, or send /tonight.")


class Turn:
    """One event, with the state of its chat and its user. Changes gather here, and are committed by the runtime."""

    def __init__(
        self, event: Event, services: Services, snapshot: Snapshot, person: Person, dialogue: Dialogue
    ) -> None:
        self.event, self.services, self.snapshot = event, services, snapshot
        self.person, self.preferences, self.dialogue = person, person.preferences, dialogue
        self.just_seen: list[Viewing] = []  # Told in this turn, so not yet in the store.
        self._stored_dialogue = dialogue
        self._changes: list[DeferredWrite] = []
        self._now = services.clock()
        self._local: dict[Point | None, datetime] = {}

    @property
    def now(self) -> datetime:
        """In the zone of the cinema nearest to the user. A group is not shown even that much of anybody's home."""
        place = self.dialogue.request.place or self.preferences.places.get("home")
        point = place.point if place and not self.event.in_group else None
        if point not in self._local:
            self._local[point] = self.snapshot.browser.local_time(point, self._now)
        return self._local[point]

    def need_listings(self) -> None:
        """The cause is for whoever can mend it."""
        if problem := self.snapshot.problem:
            advice = (
                f"The cause: {problem}." if self.event.user_id == LOCAL_USER else "Please try again in a few minutes."
            )
            raise MatineeError(f"I can't get the cinemas' listings just now. {advice}")

    def parts(self, count: int) -> list[str]:
        """A button's data after its name."""
        parts = self.event.text.split(":")
        if len(parts) != count:
            raise StaleButtonError
        return parts

    def remember(self, **fields: Any) -> None:
        self.dialogue = replace(self.dialogue, **fields)

    def ask_for(self, **fields: Any) -> None:
        self.remember(request=replace(self.dialogue.request, **fields))

    def prefer(self, **fields: Any) -> None:
        self.preferences = replace(self.preferences, **fields)

    def offer(self, **options: Sequence[object]) -> str:
        """Remember what some buttons stand for. They must carry the serial returned, then a position."""
        self.remember(**{"offers": (), "places": (), "upload": (), **options}, serial=secrets.token_hex(3))
        return self.dialogue.serial

    def chosen(self, options: Sequence[Option]) -> Option:
        serial, position = self.parts(2)
        if serial != self.dialogue.serial:
            raise StaleButtonError
        return one_of({str(number): option for number, option in enumerate(options)}, position)

    def save(
        self,
        write: Callable[Concatenate[Connection, int, Arguments], object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Call a store function on this user's rows when the turn commits."""
        self.commit(write, self.event.user_id, *args, **kwargs)

    def commit(
        self,
        write: Callable[Concatenate[Connection, Arguments], object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        self._changes.append(deferred(write, *args, **kwargs))

    def schedule(self, kind: str, due: datetime, payload: str = "") -> None:
        """Have a job come to this user's private chat."""
        user, key = self.event.user_id, self._job_key(kind, payload)
        self.commit(jobs.schedule, key=key, kind=kind, chat_id=user, user_id=user, due=due, payload=payload)

    def unschedule(self, kind: str, payload: str = "") -> None:
        self.commit(jobs.cancel, self._job_key(kind, payload))

    def changes(self) -> tuple[DeferredWrite, ...]:
        state = []
        if self.dialogue != self._stored_dialogue:
            expires = max(cinema_day(self.now)[1], self.now + SHORTEST_OUTING)
            state.append(deferred(save_dialogue, self.event.chat_id, self.dialogue, expires))
        if self.preferences != self.person.preferences:
            state.append(deferred(save_preferences, self.event.user_id, self.preferences))
        return (*state, *self._changes)

    def _job_key(self, kind: str, payload: str) -> str:
        return f"{kind}:{self.event.user_id}:{payload}"


def one_of(options: Mapping[str, Option], key: str) -> Option:
    """The option that a button names. Its data may be old or forged."""
    if key not in options:
        raise StaleButtonError
    return options[key]


Handler = Callable[[Turn], Awaitable[list[Reply]]]


@dataclass(frozen=True, slots=True)
class Feature:
    """One conversation. Each decorator registers a handler."""

    handlers: dict[tuple[Trigger, str], Handler] = field(default_factory=dict)
    menu: dict[str, str] = field(default_factory=dict)
    in_groups: bool = False

    def on(self, trigger: Trigger, name: str = "") -> Callable[[Handler], Handler]:
        """For text or a location, `name` is the question that the dialogue is awaiting an answer to."""

        def register(handler: Handler) -> Handler:
            self.handlers[trigger, name] = handler
            return handler

        return register

    def command(self, name: str, description: str = "") -> Callable[[Handler], Handler]:
        if description:
            self.menu[name] = description
        return self.on(Trigger.COMMAND, name)

    def button(self, name: str) -> Callable[[Handler], Handler]:
        return self.on(Trigger.BUTTON, name)
