"""The names that a message may hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.domain.film import Film
from engine.domain.programme import Programme


@dataclass(frozen=True)
class Vocabulary:
    @classmethod
    def of(cls, programme: Programme, known: Iterable[Film] = ()) -> "Vocabulary":
        return cls()
