"""Print each fault in the development conversations."""

import asyncio

from benchmarks.conversations.runner import score

results = asyncio.run(score("development.txt"))
for number, result in enumerate(results, 1):
    for fault in result.faults:
        print(f"{number}: {fault}")
print(f"Right: {sum(not one.faults for one in results)} of {len(results)}.")
print(f"With a meaning reversed: {sum(one.reverses for one in results)}.")
