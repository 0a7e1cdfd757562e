"""Reads requests off the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.services.conversation.understanding import read_message
from bot.services.turn import Turn
from engine.language.change import Change

# Reading is half an answer's work, and the encoder's part of it can use another core. A second thread would only
# take the interpreter away from the loop.
_READER = ThreadPoolExecutor(1, "message-reader")


async def read_request(turn: Turn, text: str) -> Change:
    return await asyncio.get_running_loop().run_in_executor(_READER, read_message, turn, text)
