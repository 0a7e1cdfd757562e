"""Runs heavy work in a child process, which gives its memory back when it ends and never outlives the bot."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


async def in_child_process(work: Callable[[], Result], *, niceness: int = 0) -> Result:
    """Cancelling this stops the child. Raises `BrokenProcessPool` if the child is killed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare, (niceness,)) as child:
        pid = await asyncio.wrap_future(child.submit(os.getpid))
        try:
            result = await asyncio.wrap_future(child.submit(work))
        except asyncio.CancelledError:
            os.kill(pid, signal.SIGTERM)
            raise
        await asyncio.to_thread(child.shutdown)
    return result


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
