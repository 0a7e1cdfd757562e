import json
import logging

import pytest

from bot.ops.logs import RedactingFormatter


def logged(logger, message, *args, error=None):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, message, args, error and (type(error), error, None))
    return RedactingFormatter(["maps-key"]).format(record)


@pytest.mark.parametrize(
    ("logger", "message", "args"),
    [
        ("providers.net.http", "refused %s", ["maps-key"]),
        ("providers.net.http", "GET %s failed", ["https://maps.example/?q=hidden+street"]),
        ("bot.x", "token %s", ["123456789:hiddenhiddenhiddenhidden"]),
        ("bot.x", "at %s", ["51.5322, -0.1058"]),
        ("aiohttp.server", "could not read %r", ["hidden words"]),
        ("asyncio", "Task exception was never retrieved\nfuture: <Task exception=ValueError('hidden')>", []),
        ("library", ValueError("hidden"), []),
    ],
)
def test_nothing_private_gets_through(logger, message, args):
    line = json.loads(logged(logger, message, *args))

    assert (line["logger"], line["level"]) == (logger, "error")
    assert not any(private in line["message"] for private in ("maps-key", "hidden", "51.53", "0.1058"))


def test_an_error_shows_its_types_and_lines_and_never_its_message():
    try:
        raise ExceptionGroup("hidden", [KeyError("hidden")])
    except ExceptionGroup as error:
        line = logged("bot.x", "failed", error=error)

    group, inner = json.loads(line)["errors"]
    assert (group["type"], inner["type"], "hidden" in line) == ("ExceptionGroup", "KeyError", False)
    assert group["at"][0].startswith("ops/test_logs.py:")
