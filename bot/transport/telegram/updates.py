"""Reads Telegram's updates as events and changes to chats."""

import re
from dataclasses import replace

from telegram import CallbackQuery, Chat, ChatMember, ChatMemberUpdated, Message, Update, User

from bot.messages.event import Event, Trigger, read_command
from bot.runtime.intake import IncomingUpdate, Membership, Move
from bot.store.queues.chats import SentPoll
from bot.store.queues.inbox import Upload
from engine.domain.place import Point

WANTED = ("message", "edited_message", "callback_query", "poll", "poll_answer", "my_chat_member")
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")  # JSON can carry these, and a database cannot.


def read_update(update: Update, me: User, poll: SentPoll | None = None) -> IncomingUpdate | None:
    """None for what is not the bot's business. `poll` is where the update's poll was sent, if it has one."""
    key = f"{me.id}:{update.update_id}"
    if tap := update.callback_query:
        return IncomingUpdate(key, _read_tap(tap), tap_id=tap.id)
    if member := update.my_chat_member:
        return IncomingUpdate(key, _read_membership(member))
    if (vote := update.poll_answer) and vote.user and poll:
        event = Event(Trigger.POLL, poll.chat_id, vote.user.id, poll.poll_id, poll.tag, in_group=poll.chat_id < 0)
        return IncomingUpdate(key, replace(event, message_id=poll.message_id, votes=vote.option_ids))
    if update.poll and poll:
        event = Event(Trigger.POLL, poll.chat_id, poll.chat_id, poll.poll_id, poll.tag, in_group=poll.chat_id < 0)
        totals = tuple(option.voter_count for option in update.poll.options)
        return IncomingUpdate(key, replace(event, message_id=poll.message_id, votes=totals))
    if message := update.message or update.edited_message:
        return _read_message(key, message, me, edited=update.message is None)
    return None


def _read_membership(change: ChatMemberUpdated) -> Event | Membership:
    """To add the bot to a group is to start it there, so it introduces itself."""
    was_out, is_out = _is_out(change.old_chat_member), _is_out(change.new_chat_member)
    if was_out and not is_out and change.chat.type in (Chat.GROUP, Chat.SUPERGROUP):
        return replace(_event(Trigger.COMMAND, change.chat, change.from_user), name="start")
    return Membership(change.chat.id, blocked=is_out)


def _is_out(member: ChatMember) -> bool:
    return member.status in (ChatMember.BANNED, ChatMember.LEFT) or not getattr(member, "is_member", True)


def _topic(message: Message) -> int:
    """A reply has a thread too, in a group without topics."""
    return (message.is_topic_message and message.message_thread_id) or 0


def _read_tap(tap: CallbackQuery) -> Event:
    name, _, rest = _clean(tap.data).partition(":")
    chat = tap.message.chat if tap.message else Chat(tap.from_user.id, Chat.PRIVATE)
    event = _event(Trigger.BUTTON, chat, tap.from_user)
    if isinstance(tap.message, Message):
        event = replace(event, topic=_topic(tap.message))
    return replace(event, name=name, text=rest, message_id=tap.message.message_id if tap.message else None)


def _read_message(key: str, message: Message, me: User, *, edited: bool) -> IncomingUpdate | None:
    if message.migrate_to_chat_id:
        return IncomingUpdate(key, Move(message.chat_id, message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return IncomingUpdate(key, Move(message.migrate_from_chat_id, message.chat_id))
    # Every step of a live location is an edit.
    if not message.from_user or (edited and message.text is None) or _is_service_message(message):
        return None

    event = replace(
        _event(Trigger.OTHER, message.chat, message.from_user),
        text=_clean(message.text or message.caption),
        message_id=message.message_id,
        topic=_topic(message),
        edited=edited,
        forwarded=message.forward_origin is not None,
    )
    if message.text and (command := read_command(event.text)):
        name, addressee, rest = command
        if addressee and addressee.lower() != (me.username or "").lower():
            return None
        return IncomingUpdate(key, replace(event, trigger=Trigger.COMMAND, name=name, text=rest))
    if event.in_group:
        return None
    if message.text is not None:
        return IncomingUpdate(key, replace(event, trigger=Trigger.TEXT))
    if location := message.location or (message.venue and message.venue.location):
        point = Point(location.latitude, location.longitude)
        return IncomingUpdate(key, replace(event, trigger=Trigger.LOCATION, point=point))
    if (document := message.document) and not message.animation:
        upload = Upload(document.file_id, _clean(document.file_name) or "file", document.file_size or 0)
        return IncomingUpdate(key, replace(event, trigger=Trigger.DOCUMENT), upload)
    return IncomingUpdate(key, event)


def _is_service_message(message: Message) -> bool:
    return bool(message.pinned_message or message.message_auto_delete_timer_changed or message.chat_background_set)


def _event(trigger: Trigger, chat: Chat, user: User) -> Event:
    return Event(trigger, chat.id, user.id, user_name=_clean(user.first_name), in_group=chat.type != Chat.PRIVATE)


def _clean(text: str | None) -> str:
    return UNSTORABLE.sub("", text or "")
