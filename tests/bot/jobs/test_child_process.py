import os
import subprocess
import sys
from pathlib import Path

PARENT = """
import asyncio, time
from bot.jobs.child_process import in_child_process

def work():
    print("working", flush=True)
    time.sleep(120)

if __name__ == "__main__":
    asyncio.run(in_child_process(work))
"""


def test_no_child_outlives_a_parent_that_is_killed():
    Path("parent.py").write_text(PARENT)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    with subprocess.Popen([sys.executable, "parent.py"], stdout=subprocess.PIPE, env=environment) as parent:
        assert parent.stdout.readline() == b"working\n"

        parent.kill()

        assert parent.communicate(timeout=60)[0] == b""  # The pipe ends only once every descendant has.
