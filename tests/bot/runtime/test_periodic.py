import asyncio
from datetime import timedelta

from bot.runtime.app import PeriodicTask
from bot.runtime.periodic import running_periodically
from tests.support.telegram_people import eventually


async def test_an_exclusive_periodic_task_runs_in_one_process_a_period_and_another_in_each(database):
    runs = []

    def periodic_task(name, exclusive):
        async def run():
            runs.append(name)

        return PeriodicTask(name, timedelta(days=1), run, exclusive)

    periodic_tasks = [periodic_task("shared", exclusive=True), periodic_task("own", exclusive=False)]
    async with (
        running_periodically(periodic_tasks, database),
        running_periodically(periodic_tasks, database),
        running_periodically(periodic_tasks, database),
    ):
        await eventually(lambda: "shared" in runs)
        await database.write(lambda _: None)  # Behind the others' attempts.
        await asyncio.sleep(0.05)

    assert sorted(runs) == ["own", "own", "own", "shared"]


async def test_a_periodic_task_comes_round_again_after_failing_and_never_overlaps_itself(database):
    steps = []

    async def run():
        steps.append("start")
        await asyncio.sleep(0.1)
        steps.append("end")
        raise ConnectionError

    async with running_periodically([PeriodicTask("flaky", timedelta(seconds=0.05), run)], database):
        await eventually(lambda: len(steps) >= 4)

    assert steps[:4] == ["start", "end", "start", "end"]
