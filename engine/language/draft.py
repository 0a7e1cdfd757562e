"""What the readers have understood so far."""

from dataclasses import dataclass, field, fields
from typing import Any

from engine.domain.mood import Aim
from engine.domain.place import Mode
from engine.domain.request import Wishes
from engine.language.change import Intent, Nudge, Reference
from engine.language.tagger.labels import Role

_WISH_FIELDS = tuple(wish.name for wish in fields(Wishes))
_LIMITS = ("max_minutes", "youngest_age")


@dataclass(slots=True)
class Draft:
    intent: Intent = Intent.RECOMMEND
    place: str | None = None
    other_place: str | None = None
    mode: Mode | None = None
    within_minutes: int | None = None
    wishes: list[Wishes] = field(default_factory=list)
    withdrawn: list[Wishes] = field(default_factory=list)
    nudges: set[Nudge] = field(default_factory=set)
    corrects_age: bool = False
    aim: Aim | None = None
    ratings: dict[str, float] = field(default_factory=dict)
    seen: list[str] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)  # One for each film that is named.
    asked_phrases: list[str] = field(default_factory=list)
    asked_age: int | None = None
    unsure: list[str] = field(default_factory=list)

    @property
    def is_question(self) -> bool:
        return self.intent in (Intent.ASK, Intent.COMPARE, Intent.CINEMA)

    def add(self, role: Role, want: Wishes, avoid: Wishes, *, negated: bool = False) -> None:
        """Record a thing that was mentioned, given what it would mean to want it and to refuse it."""
        if role is Role.REFUSED:
            self.wishes.append(avoid)
        elif role is Role.ALLOWED:  # "Horror is fine" lifts a refusal, and "it needn't be horror" a wish too.
            self.withdrawn += [avoid, want if negated else Wishes(formats=want.formats)]
        elif role is not Role.MENTIONED:
            self.wishes.append(want)


def combined(parts: list[Wishes]) -> Wishes:
    """Sets are joined and the strictest limit holds; otherwise the first one said wins."""
    if len(parts) < 2:
        return parts[0] if parts else Wishes()
    whole: dict[str, Any] = {}
    for name in _WISH_FIELDS:
        values = [value for part in parts if (value := getattr(part, name)) is not None]
        if not values:
            continue
        if name in _LIMITS:
            whole[name] = min(values)
        elif isinstance(values[0], frozenset):
            whole[name] = frozenset().union(*values)
        elif isinstance(values[0], tuple):
            whole[name] = tuple(dict.fromkeys(item for value in values for item in value))
        else:
            whole[name] = next(filter(None, values), values[0])
    return Wishes(**whole)
