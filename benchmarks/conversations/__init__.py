"""Whole conversations with the bot on the London evening. They are model-written and model-labelled.

A line of a file is a conversation: `message > checks | message > checks`. checks.py explains the checks. In a message,
`[Label]` presses a button, and `{2.title}`, `{2.time}`, `{2.star}` or `{2.cinema}` is that of the second film shown.
Mend what development.txt shows. Never read the failures of held_back.txt, or it stops being a fair test.
"""

import asyncio

from benchmarks.conversations.runner import score
from benchmarks.figure import SHARED, Figure

RIGHT_TARGET, REVERSED_TARGET = 0.9, 0.01


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    results = asyncio.run(score("held_back.txt"))
    right = sum(not result.faults for result in results) / len(results)
    reversed_ = sum(result.reverses for result in results) / len(results)
    count = f"({len(results)}, held back)"
    return [
        Figure(f"Conversations right at every turn {count}", f"{right:.1%}", target="90%", met=right >= RIGHT_TARGET),
        Figure(
            f"With a meaning reversed {count}", f"{reversed_:.1%}", target="under 1%", met=reversed_ < REVERSED_TARGET
        ),
    ]
