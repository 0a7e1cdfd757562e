"""Decides what enters the inbox: each update once, from allowed users, within their limits; and jobs that are due."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.messages.event import Event, Trigger
from bot.messages.reply import Reply
from bot.settings.serving import ServingSettings
from bot.store.installation import incidents
from bot.store.queues import allowances, chats, inbox, jobs, outbox

PRIVATE = "Sorry, this is a private bot. If you should have access, give its owner your id: <code>{user_id}</code>"
TOO_MANY_MESSAGES = "That's more than I can keep up with, so I'll skip what you send for a minute. See you then!"
TOO_MANY_UPLOADS = "That's a lot of files, so I'll skip any more for an hour. Everything else still works."


@dataclass(frozen=True, slots=True)
class Membership:
    """The bot was blocked or removed, or let back in."""

    chat_id: int
    blocked: bool


@dataclass(frozen=True, slots=True)
class Move:
    """A group became a supergroup."""

    old: int
    new: int


@dataclass(frozen=True, slots=True)
class IncomingUpdate:
    key: str  # The same whenever this update is delivered.
    news: Event | Membership | Move
    upload: inbox.Upload | None = None
    tap_id: str = ""  # Of a button press, which Telegram wants answered.


def admit(
    connection: Connection, arrivals: Sequence[IncomingUpdate], settings: ServingSettings, now: datetime
) -> list[IncomingUpdate]:
    """Store the arrivals, and give back those that are new."""
    new = [arrival for arrival in arrivals if inbox.acknowledge(connection, arrival.key, now)]
    for arrival in new:
        match arrival.news:
            case Membership(chat_id, blocked=True):
                chats.block(connection, chat_id, now)
            case Membership(chat_id):
                chats.unblock(connection, chat_id)
            case Move(old, to):
                chats.move_chat(connection, old, to)
            case Event(trigger=Trigger.POLL) as votes:
                inbox.add(connection, votes)
            case Event() as event:
                chats.unblock(connection, event.chat_id)
                if _within_limits(connection, event, settings, now):
                    inbox.add(connection, event, arrival.upload)
    return new


def release_jobs(connection: Connection, now: datetime) -> int:
    """Move a batch of due jobs into the inbox, and say how many."""
    due = jobs.due_jobs(connection, now, local=False)
    for job in due:
        jobs.cancel(connection, job.key)
        inbox.add(connection, job.event)
    return len(due)


def _within_limits(connection: Connection, event: Event, settings: ServingSettings, now: datetime) -> bool:
    for kind, limit, period, notice in _limits(event, settings):
        used = allowances.use(connection, event.user_id, kind, period, now)
        if used == limit + 1:
            outbox.add(connection, [Reply(notice, topic=event.topic or 0)], chat_id=event.chat_id)
        if used > limit:
            incidents.count(connection, incidents.Incident.TURNED_AWAY, now.date())
            return False
    return True


def _limits(event: Event, settings: ServingSettings) -> Iterator[tuple[str, int, timedelta, str]]:
    if settings.allowed_users and event.user_id not in settings.allowed_users:
        yield "stranger", 0, timedelta(days=1), PRIVATE.format(user_id=event.user_id)
    if settings.messages_per_minute:
        yield "messages", settings.messages_per_minute, timedelta(minutes=1), TOO_MANY_MESSAGES
    if settings.uploads_per_hour and event.trigger is Trigger.DOCUMENT:
        yield "uploads", settings.uploads_per_hour, timedelta(hours=1), TOO_MANY_UPLOADS
