"""What the tagger made of one message."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from engine.domain.film import Floats
from engine.language.tagger.labels import KINDS, ROLES, ROLES_OF, Kind, Role

POSSIBLE, LIKELY, SURE = 0.25, 0.5, 0.8
_NEARLY = 0.99


@dataclass(frozen=True)
class Tags:
    """Probabilities. Positions are those of the message's words."""

    kinds: Floats  # (words, KINDS)
    roles: Floats  # (words, ROLES)
    begins: Floats  # (words,): it starts a phrase, and does not go on from the word before.
    purposes: Mapping[str, float]
    flags: Mapping[str, float]

    @cached_property
    def best(self) -> list[Kind]:
        return [Kind.NOTHING, *(KINDS[at] for at in self.kinds[1:-1].argmax(axis=1).tolist()), Kind.NOTHING]

    @cached_property
    def _by_kind(self) -> dict[Kind, list[float]]:
        """Lists are far quicker than arrays to read a few words at a time."""
        return dict(zip(KINDS, self.kinds.T.tolist(), strict=True))

    @property
    def purpose(self) -> str:
        return max(self.purposes, key=self.purposes.__getitem__)

    def has(self, flag: str) -> bool:
        return self.flags[flag] >= LIKELY

    def is_felt(self, index: int) -> bool:
        """The word tells of the writer's feelings or day, and asks for nothing."""
        return self.chance(Kind.FEELING, index, index + 1) >= POSSIBLE

    def also_read_as(self, kind: Kind, start: int, end: int) -> Self:
        """The words are nearly as likely to be of this kind as of their best one."""
        kinds = self.kinds.copy()
        kinds[start:end, KINDS.index(kind)] = _NEARLY * kinds[start:end].max(axis=1)
        return replace(self, kinds=kinds)

    def phrases(self, kind: Kind) -> list[tuple[int, int]]:
        """The start and end of each run of words of that kind."""
        found: list[tuple[int, int]] = []
        for index, best in enumerate(self.best):
            if best is kind:
                goes_on = self.best[index - 1] is kind and self.begins[index] < LIKELY
                found.append((found.pop()[0] if goes_on else index, index + 1))
        return found

    def chance(self, kind: Kind, start: int, end: int) -> float:
        """How surely the words are of that kind, on average."""
        return sum(self._by_kind[kind][start:end]) / max(1, end - start)

    def peak(self, kind: Kind, start: int, end: int) -> float:
        """How surely the likeliest of the words is of that kind."""
        return max(self._by_kind[kind][start:end])

    def role_chances(self, kind: Kind, start: int, end: int) -> dict[Role, float]:
        """Given that the words are of that kind. Each word counts as much as it is likely to be."""
        weights = self.kinds[start:end, KINDS.index(kind)] + 1e-6
        votes = (weights @ self.roles[start:end, [ROLES.index(role) for role in ROLES_OF[kind]]]) + 1e-12
        return dict(zip(ROLES_OF[kind], (votes / votes.sum()).tolist(), strict=True))

    def role(self, kind: Kind, start: int, end: int) -> Role:
        chances = self.role_chances(kind, start, end)
        return max(chances, key=chances.__getitem__)
