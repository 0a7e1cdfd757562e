"""Themes in words."""

from collections.abc import Sequence

import numpy as np

from engine.domain.film import Floats
from engine.fingerprint.fingerprint import Fingerprint
from engine.fingerprint.likeness import theme_weights
from engine.fingerprint.themes import NAMED_FROM, THEMES, Facet, Theme, of_facet

_PREDICATE = {Facet.SUBJECT: "about {}", Facet.SETTING: "set {}", Facet.WARNING: "with {}"}
_IS_TONE = of_facet(Facet.TONE)


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_words(themes: Sequence[Theme]) -> str:
    """As it reads after "It is": "warm and funny, about grief"."""
    by_facet = {facet: [theme.name for theme in themes if theme.facet is facet] for facet in Facet}
    return ", ".join(_PREDICATE.get(facet, "{}").format(listed(names)) for facet, names in by_facet.items() if names)


def strongest(one: Fingerprint, weights: Floats, count: int = 2) -> list[Theme]:
    """The themes that count most by `weights`, of those that the film clearly has and that spoil nothing."""
    counted = np.where(one.tellable >= NAMED_FROM, one.tellable * weights, 0)
    return [THEMES[column] for column in np.argsort(-counted, kind="stable")[:count] if counted[column] > 0]


def main_tones(one: Fingerprint) -> list[Theme]:
    tones = strongest(one, theme_weights() ** 0.5 * _IS_TONE)
    return sorted(
        tones, key=lambda tone: " " in tone.name
    )  # "Silly and made for children" reads better that way round.
