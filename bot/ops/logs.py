"""Logs as JSON lines that hold no key, message text or coordinate."""

import json
import logging
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from pydantic import SecretStr

from bot.settings.serving import ServingSettings

OUR_PACKAGES = ("bot", "engine", "providers")
SENSITIVE = re.compile(
    r"\d{5,}(?::|%3A)[\w-]{20,}"  # A bot token.
    r"|(?<=://)\S+"  # The rest of an address, where keys and places travel.
    r"|-?\d{1,3}\.\d{2,}, ?-?\d{1,3}\.\d{2,}"  # Coordinates.
)


class RedactingFormatter(logging.Formatter):
    """An exception's message and a library's arguments may quote anything, so neither is ever written."""

    def __init__(self, secrets: list[str], *, plain: bool = False) -> None:
        super().__init__()
        self._secrets, self._plain = secrets, plain

    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] in OUR_PACKAGES:
            message = record.getMessage()
        else:
            message = re.split(r"""[\n:'"(<{\[]""", record.msg)[0] if isinstance(record.msg, str) else ""
        for secret in self._secrets:
            message = message.replace(secret, "…")
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": SENSITIVE.sub("…", message),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = list(_causes(record.exc_info[1]))
        elif self._plain:
            return f"matinee: {line['message']}"
        return json.dumps(line, ensure_ascii=False)


def start_logging(settings: ServingSettings, *, quiet: bool = False) -> None:
    """Log to standard error. `quiet` is for a person at a terminal: plain lines, for warnings and errors."""
    secrets = [value.get_secret_value() for _, value in settings if isinstance(value, SecretStr) and value]
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets, plain=quiet))
    level = "warning" if quiet and settings.log_level == "info" else settings.log_level
    # Libraries log whole requests below WARNING, so the level applies to our own packages only.
    libraries = logging.ERROR if quiet or level == "error" else logging.WARNING
    logging.basicConfig(handlers=[handler], level=libraries, force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # Its report of a failed write would print the record's arguments.
    for package in OUR_PACKAGES:
        logging.getLogger(package).setLevel(level.upper())


def _causes(error: BaseException, depth: int = 5) -> Iterator[dict[str, object]]:
    frames = traceback.walk_tb(error.__traceback__)
    yield {
        "type": type(error).__name__,
        "at": [f"{'/'.join(Path(frame.f_code.co_filename).parts[-2:])}:{number}" for frame, number in frames],
    }
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error.__context__
    if inner and depth:
        yield from _causes(inner, depth - 1)
