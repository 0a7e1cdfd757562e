"""Training: how soon it reaches the paper's best error, and what a million ratings cost."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.figure import SHARED, Figure
from engine.domain.film import GENRES
from engine.rating.model_file import Model
from engine.rating.paper.training import Hyperparameters, fit_paper
from engine.rating.training.fit import fit_hybrid
from engine.rating.training.tables import fold_numbers
from providers.ratings.files import read_ratings

TRIPADVISOR = SHARED / "scoreboard/tasks/tripadvisor/ratings.csv.gz"
RACE = "Reach the paper hyperparameters's best error on TripAdvisor"
MILLION = 1_000_000


def run() -> list[Figure]:
    return [*growth(), race()]


def race() -> Figure:
    if not TRIPADVISOR.exists():
        return Figure(RACE, "the reference data is not at ../shared")
    history = read_ratings(TRIPADVISOR)
    held_out = fold_numbers(history, 5, 0) == 0
    known, asked = history.rows(~held_out), history.rows(held_out)

    def error(model: Model) -> float:
        return float(np.sqrt(np.mean((model.predict(known, asked).rating - asked.rating) ** 2)))

    events: list[tuple[str, float]] = []
    hyperparameters, started = Hyperparameters(), time.perf_counter()
    paper = fit_paper(known, progress=lambda step, _: events.append((step, time.perf_counter())))
    epochs = defaultdict(list)
    for (step, begun), (_, ended) in pairwise(events):
        epochs[step.partition(",")[0]].append(ended - begun)
    # The epochs after a network's best one only find out that it was the best, so they are not held against it.
    wasted = sum(
        sum(spans[-hyperparameters.patience :]) for spans in epochs.values() if len(spans) < hyperparameters.epochs
    )
    theirs = events[-1][1] - started - wasted

    started = time.perf_counter()
    network = fit_hybrid(known)
    ours = time.perf_counter() - started
    return Figure(
        RACE,
        f"RMSE {error(network):.3f} in {ours:.1f} s",
        f"the paper's: {error(paper):.3f} in {theirs:.0f} s, {theirs / ours:.0f} times as long",
        "10 times sooner",
        error(network) <= error(paper) and 10 * ours <= theirs,
    )


def growth() -> list[Figure]:
    quarter, _ = _train(MILLION // 4)
    seconds, gigabytes = _train(MILLION)
    work, cost = "`matinee train` on a million made-up ratings", f"{seconds:.0f} s, {gigabytes:.2f} GB"
    return [
        Figure(work, cost, "", "3 min, 2 GB", seconds < 180 and gigabytes < 2),
        Figure(
            "The same beside a quarter of them",
            f"{seconds / quarter:.1f} times",
            f"{quarter:.0f} s",
            "4 at most",
            seconds <= 4 * quarter,
        ),
    ]


def _train(size: int) -> tuple[float, float]:
    """The seconds and the peak memory of the whole command, reading the files included."""
    with TemporaryDirectory() as scratch:
        ratings, films = _write_files(Path(scratch), size)
        command = [sys.executable, "-c", "from bot.cli.main import main; main()", "train"]
        started = time.perf_counter()
        child = subprocess.Popen([*command, "--ratings", ratings, "--films", films, "--out", scratch])
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
        return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def _write_files(folder: Path, size: int) -> tuple[Path, Path]:
    """Skewed users and films with hidden tastes, four criteria on a fifth of the rows, two contexts and times."""
    random, users, films = np.random.default_rng(0), size // 20, size // 100
    user, film = ((count * random.random(size) ** 2).astype(int) for count in (users, films))
    tastes, traits = random.normal(0, 0.5, (users, 6)), random.normal(0, 0.5, (films, 6))
    liking = 3.5 + tastes[user, 0] + traits[film, 1] + np.einsum("ij,ij->i", tastes[user], traits[film])
    marks = np.clip(np.round(liking[:, None] + random.normal(0, 0.6, (size, 5))), 1, 5).astype(int).astype("U1")
    marks[random.random(size) < 0.8, 1:] = ""
    mood, company, at = random.integers(8, size=size), random.integers(5, size=size), random.integers(16e8, 17e8, size)
    with (folder / "ratings.csv").open("w") as file:
        criteria = ",".join(f"criterion:{name}" for name in ("story", "acting", "direction", "visuals"))
        file.write(f"user,item,rating,{criteria},context:mood,context:company,timestamp\n")
        file.writelines(
            f"{u},{f},{','.join(m)},m{a},c{b},{t}\n"
            for u, f, m, a, b, t in zip(user, film, marks, mood, company, at, strict=True)
        )
    with (folder / "films.csv").open("w") as file:
        file.write("item,year,genres,directors,cast\n")
        for item in range(films):
            genres, cast = (
                "|".join(random.choice(GENRES, 2)),
                "|".join(f"Actor {n}" for n in random.integers(films, size=5)),
            )
            file.write(f"{item},{random.integers(1950, 2025)},{genres},Director {random.integers(films // 3)},{cast}\n")
    return folder / "ratings.csv", folder / "films.csv"
