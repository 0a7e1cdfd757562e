"""The pages of /settings, and whatever is set on them with one tap."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.watchlist import set_alerts
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.turn import Feature, Turn, one_of
from bot.views.account import settings as view

feature = Feature()


@feature.command("settings", "Places, travel, cinemas, age limit, access needs and subjects to avoid")
@feature.button("settings")
async def settings(turn: Turn) -> list[Reply]:
    return [page(turn, turn.event.text.strip().lower())]


@feature.button("set")
async def chosen(turn: Turn) -> list[Reply]:
    """A button names the state that it sets, so a double tap does no more than one."""
    name, key, wanted = turn.parts(3)
    setting = one_of(_settings(turn), name)
    value, old = one_of(setting.options, key), getattr(turn.preferences, name)
    if isinstance(old, frozenset):
        value = old | {value} if wanted == "on" else old - {value}
    if name == "watch_alerts":
        set_alerts(turn, on=value)
    turn.prefer(**{name: value})
    if name in ("mode", "within_minutes"):  # Or what they said earlier today would hide the change.
        turn.ask_for(**{name: None})
    return [page(turn, setting.page)]


def page(turn: Turn, name: str) -> Reply:
    reply = view.page(name, turn.preferences, _settings(turn))
    from_settings = turn.event.trigger is Trigger.BUTTON and turn.event.text
    return replace(reply, edits=turn.event.message_id) if from_settings else reply


def _settings(turn: Turn) -> Mapping[str, view.Setting[Any]]:
    spoken = turn.snapshot.recommender.table.languages | turn.preferences.languages
    return view.settings(turn.services.area.country, spoken)
