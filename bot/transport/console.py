"""Connects a terminal session to standard input and output."""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Thread

from bot.transport.screen import ShownMessage
from bot.transport.terminal import TerminalSession

JOB_SECONDS = 1.0
PROMPT = "> "
WELCOME = "Say where you are and when you are free. /help lists the commands, !help the terminal's own; Ctrl-D leaves."

ReadLine = Callable[[], str]  # Gives an empty string at the end of the input.


async def converse(session: TerminalSession) -> None:
    """Answer each line until the input ends. Reminders arrive while waiting for the next."""
    interactive = sys.stdin.isatty()
    with _keyboard() if interactive else _pipe() as read_line:
        while True:
            _show(await session.deliver_due())
            typing = _in_background(read_line)
            while not (await asyncio.wait([typing], timeout=JOB_SECONDS))[0]:
                if due := await session.deliver_due():
                    _show(due, around=("\n", PROMPT) if interactive else ("", ""))
            if not (line := typing.result()) or line.strip() == "!quit":
                return
            # Bytes that were not text cannot be stored.
            _show(await session.send(line.replace("\0", "").encode(errors="replace").decode()))


@contextmanager
def _keyboard() -> Iterator[ReadLine]:
    import readline  # noqa: F401 - Importing it gives `input` its editing keys and history.
    import termios

    def read_line() -> str:
        try:
            return input(PROMPT) + "\n"
        except EOFError:
            return ""

    print(WELCOME, end="\n\n")
    modes = termios.tcgetattr(sys.stdin)
    try:
        yield read_line
    finally:
        termios.tcsetattr(
            sys.stdin, termios.TCSANOW, modes
        )  # Ctrl-C leaves `input` no chance to turn the echo back on.
        print()


@contextmanager
def _pipe() -> Iterator[ReadLine]:
    # A reader of its own, never closed, as Python cannot exit while a thread waits in `sys.stdin`.
    yield open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False).readline  # noqa: SIM115


def _in_background(read_line: ReadLine) -> asyncio.Future[str]:
    """In a daemon thread, so that Ctrl-C need not wait for Enter."""
    line: Future[str] = Future()
    line.set_running_or_notify_cancel()

    def read() -> None:
        try:
            line.set_result(read_line())
        except OSError as error:
            line.set_exception(error)

    Thread(target=read, daemon=True).start()
    return asyncio.wrap_future(line)


def _show(messages: Iterable[ShownMessage], around: tuple[str, str] = ("", "")) -> None:
    print("".join(f"{message}\n\n" for message in messages).join(around), end="", flush=True)
