"""Sends one reply, in a plainer form if Telegram refuses it as it is."""

import html
import logging
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    KeyboardButton,
    LinkPreviewOptions,
    Message,
    ReplyKeyboardMarkup,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.messages.markup import plain_text
from bot.messages.reply import LOCATION_BUTTON_LABEL, Button, Reply

log = logging.getLogger(__name__)

NO_TOPIC = ("thread not found", "topic_closed", "topic_deleted")
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
LOCATION_KEYBOARD = ReplyKeyboardMarkup.from_button(
    KeyboardButton(LOCATION_BUTTON_LABEL, request_location=True), resize_keyboard=True, one_time_keyboard=True
)


async def send_reply(bot: Bot, chat_id: int, reply: Reply) -> Message | None:
    """The new message, or None after an edit. Raises `BadRequest` if no form of it is accepted."""
    if reply.edits and not (reply.file or reply.poll) and await _edit(bot, chat_id, reply):
        return None
    try:
        return await _send_some_form(bot, chat_id, reply)
    except BadRequest as error:
        if not (reply.topic and refused_part(error) in NO_TOPIC):
            raise
        return await _send_some_form(bot, chat_id, replace(reply, topic=0))


def with_addressed_commands(reply: Reply, commands: Collection[str], username: str, *, in_group: bool) -> Reply:
    """In privacy mode, a command in a group is sure to reach the bot only if it names it.

    In private, this applies to a command that is to be sent "in the group".
    """

    def address(found: re.Match[str]) -> str:
        for_group = in_group or found.string.startswith(" in the group", found.end())
        return f"{found[0]}@{username}" if for_group and found[1] in commands else found[0]

    return replace(reply, html=re.sub(r"(?<![^\s>(])/(\w+)(?![\w@])", address, reply.html))


async def _send_some_form(bot: Bot, chat_id: int, reply: Reply) -> Message:
    *forms, plainest = dict.fromkeys(_forms(reply))
    for form in forms:
        try:
            return await _send(bot, chat_id, form)
        except BadRequest as error:
            if refused_part(error) in ("chat not found", *NO_TOPIC):
                raise
            log.error("Telegram refused a reply (%s), so it goes in a plainer form", refused_part(error))
    return await _send(bot, chat_id, plainest)


def refused_part(error: BadRequest) -> str:
    """Which part was refused. Telegram's own description can quote the message."""
    parts = ("chat not found", "rights", "entities", "url", "button", "too long", "empty", "photo", "image", "poll")
    return next((part for part in (*parts, *NO_TOPIC) if part in error.message.lower()), "other")


def _forms(reply: Reply) -> Iterator[Reply]:
    """The reply; then without what a listing may have spoilt, its links and its markup; then without any button."""
    yield reply
    rows = (tuple(button for button in row if not button.url) for row in reply.buttons)
    yield (reply := replace(reply, buttons=tuple(filter(None, rows)), preview_url=""))
    if not reply.poll:
        yield (reply := replace(reply, html=html.escape(plain_text(reply.html), quote=False)))
    yield replace(reply, buttons=(), asks_location=False)


async def _edit(bot: Bot, chat_id: int, reply: Reply) -> bool:
    try:
        await bot.edit_message_text(
            reply.html,
            chat_id,
            reply.edits,
            parse_mode=ParseMode.HTML,
            reply_markup=_inline_keyboard(bot, reply),
            link_preview_options=_preview(reply),
        )
    except BadRequest as error:
        return "not modified" in error.message.lower()
    return True


async def _send(bot: Bot, chat_id: int, reply: Reply) -> Message:
    keyboard = LOCATION_KEYBOARD if reply.asks_location else _inline_keyboard(bot, reply)
    shared: dict[str, Any] = {"message_thread_id": reply.topic or None, "reply_markup": keyboard}
    if reply.poll:
        return await bot.send_poll(chat_id, reply.html, reply.poll, is_anonymous=False, **shared)
    shared["parse_mode"] = ParseMode.HTML
    if not reply.file:
        return await bot.send_message(chat_id, reply.html, link_preview_options=_preview(reply), **shared)
    send = bot.send_photo if reply.file.name.endswith(".png") else bot.send_document
    return await send(chat_id, reply.file.content, caption=reply.html, filename=reply.file.safe_name, **shared)


def _preview(reply: Reply) -> LinkPreviewOptions:
    return LinkPreviewOptions(url=reply.preview_url, show_above_text=True) if reply.preview_url else NO_PREVIEW


def _inline_keyboard(bot: Bot, reply: Reply) -> InlineKeyboardMarkup | None:
    def key(button: Button) -> InlineKeyboardButton:
        if button.url:
            return InlineKeyboardButton(button.label, url=button.url.replace("{bot}", bot.username))
        return InlineKeyboardButton(button.label, callback_data=button.data)

    rows = [[key(button) for button in row] for row in reply.buttons if row]
    return InlineKeyboardMarkup(rows) if rows else None
