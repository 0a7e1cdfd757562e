"""Finds the name of a saved place in a message, which the parser would take for an everyday word."""

import re
from collections.abc import Collection

from bot.views.account.typed_settings import USUAL_PLACES


def take_saved_place(text: str, names: Collection[str]) -> tuple[str | None, str]:
    """The name, and the message without it. Home and work are left to the parser, which knows "be home by 10"."""
    for name in sorted(set(names) - set(USUAL_PLACES), key=len, reverse=True):
        spelt = re.escape(name).replace("'", "['’]?")
        pattern = rf"\b(?:near|from|at|around|by)\s+(?:(?:the|my)\s+)?{spelt}(?![\w'’])|^\s*{spelt}\s*$"
        if found := re.search(pattern, text, re.I):
            return name, f"{text[: found.start()]} {text[found.end() :]}"
    return None, text
