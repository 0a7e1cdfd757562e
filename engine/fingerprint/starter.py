"""What ships: how a sentence vector, a director and an actor bear on each theme. Learnt from Wikipedia alone."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Floats

STARTER_FILE = Path(__file__).with_name("starter.npz")
LEVELS = 100  # People's strengths are kept as whole percentages.


@dataclass(frozen=True, slots=True)
class Starter:
    usual: Floats  # (themes,) the mean strength over all films.
    genre_shares: Floats  # The share of films that have each of GENRES.
    from_vector: Floats  # (384, themes); with `bias`, gives each theme's standard score.
    bias: Floats
    people: dict[str, int]  # From `person_key` to a row of `habits`.
    habits: NDArray[np.uint8]  # (people, themes) how much more often than usual their films have each theme.

    def habits_of(self, role: str, names: tuple[str, ...]) -> Floats:
        """(known people, themes)"""
        rows = [row for name in names if (row := self.people.get(person_key(role, name))) is not None]
        return self.habits[rows] / np.float32(LEVELS)

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                usual=self.usual,
                genre_shares=self.genre_shares,
                from_vector=self.from_vector.astype(np.float16),
                bias=self.bias,
                people=np.frombuffer("\n".join(self.people).encode(), dtype=np.uint8),
                habits=self.habits,
            )


def person_key(role: str, name: str) -> str:
    return f"{role}:{''.join(name.casefold().replace('.', '').split())}"


@cache
def load_starter(path: Path = STARTER_FILE) -> Starter:
    with np.load(path, allow_pickle=False) as arrays:
        people = {key: row for row, key in enumerate(arrays["people"].tobytes().decode().splitlines())}
        from_vector = arrays["from_vector"].astype(np.float32)
        return Starter(arrays["usual"], arrays["genre_shares"], from_vector, arrays["bias"], people, arrays["habits"])
