"""Connects a terminal session to standard input and output."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from threading import Thread

from bot.transport.screen import Shown
from bot.transport.terminal import TerminalSession

JOB_SECONDS = 1.0
WELCOME = "Say where you are and when you are free. /help lists the commands, !help the terminal's own; Ctrl-D leaves."


async def converse(session: TerminalSession) -> None:
    """Answer each line until the input ends. Reminders arrive while waiting for the next."""
    interactive = sys.stdin.isatty()
    prompt = "> " if interactive else ""
    lines = _typed_lines()
    if interactive:
        print(WELCOME, end="\n\n")
    _show(await session.deliver_due(), prompt)
    while True:
        try:
            line = await asyncio.wait_for(lines.get(), JOB_SECONDS)
        except TimeoutError:
            if due := await session.deliver_due():
                print()
                _show(due, prompt)
            continue
        if not line or line.strip() == "!quit":
            return
        _show(await session.send(line) + await session.deliver_due(), prompt)


def _typed_lines() -> asyncio.Queue[str]:
    """Each line, then an empty string. A daemon thread reads them, so that Ctrl-C need not wait for Enter."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()

    def read() -> None:
        # A reader of its own, as Python cannot exit cleanly while a thread holds that of `sys.stdin`.
        with suppress(RuntimeError), open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line.replace("\0", ""))
            loop.call_soon_threadsafe(lines.put_nowait, "")

    Thread(target=read, daemon=True).start()
    return lines


def _show(messages: Iterable[Shown], prompt: str) -> None:
    print("".join(f"{message}\n\n" for message in messages), end=prompt, flush=True)
