"""Tells someone which subjects their own words have kept out of the picks. It promises nothing."""

from dataclasses import replace

from bot.messages.reply import Reply
from bot.views.wording import press
from engine.fingerprint.themes import THEMES
from engine.fingerprint.wording import listed
from engine.language.change import Nudge

NOT_FOR_THE_GROUP = (
    "I'm sorry. That stays between us, so the group's picks will not allow for it, unless you tell me what to avoid, "
    "such as <i>nothing about grief</i>."
)
_SAID_BY = {"death": "grief", "terminal-illness": "illness", "scary": "fright"}  # Of each pair, one says enough.


def with_care(reply: Reply, themes: frozenset[str], *, first_time: bool) -> Reply:
    names = [theme.name for theme in THEMES if theme.key in themes and _SAID_BY.get(theme.key) not in themes]
    if not names:
        return reply
    lead = "I'm sorry. For this outing I'll try to steer" if first_time else "I'm still trying to steer"
    undo = press(
        "That subject is fine" if len(names) == 1 else "Those subjects are fine", "change", Nudge.ALLOW_SENSITIVE
    )
    buttons = reply.buttons if reply.asks_location else (*reply.buttons, (undo,))
    return replace(reply, html=f"{lead} clear of {listed(names)}.\n{reply.html}", buttons=buttons)
