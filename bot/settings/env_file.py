"""Finds what would be ignored in `.env` and the environment: lines that cannot be read, and unknown names."""

import io
import logging
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from engine.errors import MatineeError

ENV_FILE = Path(".env")
ENCODING = "utf-8-sig"
PREFIX = "MATINEE_"


def ignored_settings(known: Collection[str]) -> list[str]:
    """One sentence for each. None quotes a value, as it may be a key."""
    logging.getLogger("dotenv.main").disabled = True  # It would report the same lines, and say less.
    problems, content = [], _read()
    values = dotenv_values(stream=io.StringIO(content))
    names = {name: "the environment" for name in os.environ if name.upper().startswith(PREFIX)}
    for entry in parse_stream(io.StringIO(content)):
        text = entry.original.string
        number = entry.original.line + text.removesuffix(text.lstrip()).count("\n")  # Blank lines come with an entry.
        place = f"{ENV_FILE}, line {number}"
        if entry.error or (entry.key and (entry.value is None or not re.fullmatch(r"[\w.-]+", entry.key))):
            problems.append(f"{place}, cannot be read: write NAME=value, with any quotes around the whole value")
        elif any(f"{name}=" in (entry.value or "") for name in known):
            problems.append(f"{place}, holds two settings: put each on its own line")
        elif entry.key and _is_meant_for_matinee(entry.key.upper()):
            names[entry.key] = place
            if entry.value and not values[entry.key]:
                problems.append(f"{entry.key} ({place}) is emptied by a later line or an unset variable")
    for name, place in names.items():
        if name.upper() not in known:
            (nearest,) = get_close_matches(name.upper(), known, n=1, cutoff=0)
            problems.append(f"{name} ({place}) is not a setting: the nearest is {nearest}")
    return problems


def _is_meant_for_matinee(name: str) -> bool:
    """The file may hold other programs' settings too. A slip in the prefix must not open a private bot."""
    return name == "ALLOWED_USERS" or bool(get_close_matches(name[: len(PREFIX)], [PREFIX], cutoff=0.8))


def _read() -> str:
    content = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    if b"\0" in content:
        raise MatineeError(f"{ENV_FILE} is saved as UTF-16, as Windows PowerShell does: save it as UTF-8")
    try:
        return content.decode(ENCODING)
    except UnicodeDecodeError:
        raise MatineeError(f"{ENV_FILE} is not UTF-8 text: save it as UTF-8") from None
