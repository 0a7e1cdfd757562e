"""What one body of ratings taught about films. The bot's own ratings make a second layer on the starter's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.domain.film import Film, Floats
from engine.rating.content import Vocabulary
from engine.rating.history import Ints, numbered, positions


@dataclass(frozen=True, slots=True)
class Trait:
    """Some numbers about each film: kept for those that have ratings, and predicted from the facts of any other."""

    known: Floats  # (films, width)
    weights: Floats  # (the vocabulary's features, width), or no rows if facts do not predict it.
    centre: Floats


@dataclass(frozen=True)
class Layer:
    ids: tuple[str, ...]
    counts: Ints  # (films, levels)
    vocabulary: Vocabulary
    traits: Mapping[str, Trait]

    @cached_property
    def _places(self) -> dict[str, int]:
        return numbered(self.ids)

    def places(self, films: Sequence[Film]) -> Ints:
        return positions((film.id for film in films), self._places)

    def look_up(self, films: Sequence[Film]) -> tuple[dict[str, Floats], Ints]:
        """Each trait of the films, and how many ratings of each level they have."""
        places = self.places(films)
        new = np.flatnonzero(places < 0)
        unrated = [films[at] for at in new.tolist()]
        (rows, columns), measures = self.vocabulary.bag(unrated), self.vocabulary.measures(unrated)
        tagged, starts = np.unique(rows, return_index=True)
        values = {}
        for name, trait in self.traits.items():
            found = values[name] = trait.known[places].astype(np.float32)
            found[new] = trait.centre
            if len(trait.weights) and len(new):
                found[new] += measures @ trait.weights[len(self.vocabulary.keys) :].astype(np.float32)
                by_token = trait.weights[columns] * self.vocabulary.values[columns, None]
                found[new[tagged]] += np.add.reduceat(by_token, starts)
        return values, self.counts[places] * (places >= 0)[:, None]


def look_up(layers: Sequence[Layer], films: Sequence[Film]) -> tuple[dict[str, Floats], Ints]:
    """Effects and counts add up through the layers. Any other trait comes from the top layer that has it."""
    traits, counts = layers[0].look_up(films)
    for layer in layers[1:]:
        own, own_counts = layer.look_up(films)
        own["effects"][:, : traits["effects"].shape[1]] += traits["effects"]
        traits, counts = traits | own, counts + own_counts
    return traits, counts
