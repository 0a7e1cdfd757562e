"""Whole commands, from the start of the process to its end."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figure import Figure
from benchmarks.london import REPLAY

RUNS = 7
REQUEST = ("long day, something funny", "--at", "51.5322,-0.1058", "--when", "after 8", "--by", "walk", "--json")


def seconds(home: str, *arguments: str, runs: int = RUNS) -> float:
    """The median, after one run that fills the caches."""
    environment = os.environ | {
        f"MATINEE_{name.upper()}": str(value) for name, value in (REPLAY | {"home": home}).items()
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or our code is compiled at every run, and torch's is not.
    command, spent = [Path(sys.executable).with_name("matinee"), *arguments], []
    for _ in range(runs + 1):
        started = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        spent.append(time.perf_counter() - started)
    return median(spent[1:])


def run() -> list[Figure]:
    with TemporaryDirectory() as home:
        helped, answered = seconds(home, "--help"), seconds(home, "recommend", *REQUEST)
    started = time.perf_counter()
    for _ in range(RUNS):
        subprocess.run([sys.executable, "-c", "import torch, pandas"], check=True)
    imports = (time.perf_counter() - started) / RUNS
    ours, beside = f"{answered:.2f} s: {answered / imports:.2f} of it", f"importing torch and pandas: {imports:.2f} s"
    return [
        Figure("`matinee --help`", f"{helped:.2f} s", target="0.3 s", met=helped <= 0.3),
        Figure("A cold `matinee recommend` on London, with synopses", ours, beside, "0.65", answered <= 0.65 * imports),
    ]
