"""What one body of ratings taught about films. The bot's own ratings make a second set on the starter's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.domain.film import Film, Floats
from engine.rating.content import TokenFeaturizer
from engine.rating.indexing import Ints, numbered, positions

FilmRecords = NDArray[np.void]  # A record for each film.


def film_records(**fields: NDArray[Any]) -> FilmRecords:
    kinds = {name: values.dtype if values.dtype.kind in "iu" else np.float32 for name, values in fields.items()}
    layout = np.dtype([(name, kinds[name], values.shape[1:]) for name, values in fields.items()], align=True)
    records = np.zeros(len(fields["position"]), layout)
    for name, values in fields.items():
        records[name] = values
    return records


@dataclass(frozen=True, slots=True)
class FilmEmbedding:
    """Some numbers about each film: kept for those that have ratings, and predicted from the facts of any other."""

    known: Floats  # (films, width)
    weights: Floats  # (the token featurizer's features then the themes, width), or no rows if facts do not predict it.
    centre: Floats


@dataclass(frozen=True)
class FilmParameters:
    ids: tuple[str, ...]
    counts: Ints  # (films, levels)
    token_featurizer: TokenFeaturizer
    embeddings: Mapping[str, FilmEmbedding]

    @cached_property
    def _places(self) -> dict[str, int]:
        return numbered(self.ids)

    def places(self, films: Sequence[Film]) -> Ints:
        return positions((film.id for film in films), self._places)

    def look_up(self, films: Sequence[Film], themes: Floats) -> tuple[dict[str, Floats], Ints]:
        """Each embedding of the films, and how many ratings of each level they have."""
        places = self.places(films)
        new = np.flatnonzero(places < 0)
        unrated = [films[at] for at in new.tolist()]
        rows, columns = self.token_featurizer.occurrences(unrated)
        dense = np.hstack([self.token_featurizer.dense(unrated), themes[new]])
        tagged, starts = np.unique(rows, return_index=True)
        values = {}
        for name, embedding in self.embeddings.items():
            found = values[name] = embedding.known[places].astype(np.float32)
            found[new] = embedding.centre
            if len(embedding.weights) and len(new):
                found[new] += dense @ embedding.weights[len(self.token_featurizer.keys) :].astype(np.float32)
                by_token = embedding.weights[columns] * self.token_featurizer.values[columns, None]
                found[new[tagged]] += np.add.reduceat(by_token, starts)
        return values, self.counts[places] * (places >= 0)[:, None]


def look_up(
    film_parameters: Sequence[FilmParameters], films: Sequence[Film], themes: Floats
) -> tuple[dict[str, Floats], Ints]:
    """Effects and counts add up over the sets. Any other embedding comes from the last set that has it."""
    embeddings, counts = film_parameters[0].look_up(films, themes)
    for parameters in film_parameters[1:]:
        own, own_counts = parameters.look_up(films, themes)
        own["effects"][:, : embeddings["effects"].shape[1]] += embeddings["effects"]
        embeddings, counts = embeddings | own, counts + own_counts
    return embeddings, counts
