"""Builds what ships for fingerprints, and measures the theme network on labelled films that it has not seen."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from engine.domain.film import Film, Floats
from engine.fingerprint.evidence import evidence_of
from engine.fingerprint.examples import ThemeExample, described, examples_of, labelled_films
from engine.fingerprint.labelled import Label, LabelledFilms
from engine.fingerprint.network import ThemeNetwork
from engine.fingerprint.shipped import ShippedThemes
from engine.fingerprint.themes import SLIGHT, THEMES
from engine.fingerprint.training import fit_network, theme_prompts
from engine.fingerprint.wishes.training import WishExample, assembled_wishes, fit_wish_network
from engine.ports import Encoder

HELD_OUT_ONE_IN = 5
HIGHEST_CONFIDENCE = 0.85  # Of an estimate, which stays below a label's.

# What a held-out film is read from: the source of its overview, and the facts that are taken away.
_NO_EXTRAS = {"plot": "", "reception": "", "categories": (), "certificate": None}
_READINGS = {
    "a premise and genres": ("premise", _NO_EXTRAS | {"directors": (), "cast": ()}),
    "an encyclopedia's lead, genres and credits": ("lead", _NO_EXTRAS),
    "the same, with no encoder": ("lead", _NO_EXTRAS | {"vector": None}),
    "genres and credits": ("premise", _NO_EXTRAS | {"overview": "", "vector": None}),
}


@dataclass(frozen=True, slots=True)
class BuiltThemes:
    shipped: ShippedThemes
    held_out_auc: pd.DataFrame  # By what was read, and facet: the mean over its themes.


def build_themes(
    labels: Sequence[Label], wishes: Sequence[WishExample], sources: Sequence[Film], encoder: Encoder
) -> BuiltThemes:
    films = described(labels, sources)
    labelled = labelled_films(labels, films, encoder)
    examples = examples_of(labelled, films, encoder, seed=0)
    prompts = theme_prompts(examples, encoder)
    is_held = [zlib.crc32(title.encode()) % HELD_OUT_ONE_IN == 0 for title in labelled.titles]
    trial = fit_network([each for each in examples if not is_held[each.row]], labelled.strengths, prompts)
    held_out = [each for each in examples if is_held[each.row]]
    results = {name: _read(trial, labelled, held_out, *reading) for name, reading in _READINGS.items()}
    auc = pd.DataFrame({name: _auc(*result) for name, result in results.items()}, [theme.facet for theme in THEMES])
    shipped = ShippedThemes(
        labelled,
        fit_network(examples, labelled.strengths, prompts),
        fit_wish_network([*wishes, *assembled_wishes(labelled)], encoder),
        _correlations(*results["a premise and genres"]),
        _correlations(*results["genres and credits"]),
    )
    return BuiltThemes(shipped, auc.groupby(level=0, sort=False).mean().T)


def _read(
    network: ThemeNetwork,
    labelled: LabelledFilms,
    examples: Sequence[ThemeExample],
    source: str,
    without: dict[str, Any],
) -> tuple[Floats, Floats]:
    """The estimates and the labels, each (films, themes)."""
    films = {example.row: replace(example.film, **without) for example in examples if example.source == source}
    estimates = [
        network.strengths(evidence_of(film, labelled.habits(film, without=row))) for row, film in films.items()
    ]
    return np.array(estimates).reshape(-1, len(THEMES)), labelled.strengths[list(films)]


def _auc(estimates: Floats, labels: Floats) -> list[float]:
    """Films that clearly have a theme, against those that lack it."""
    has, lacks = labels > SLIGHT + 0.01, labels == 0
    return [
        roc_auc_score(yes[yes | no], estimate[yes | no]) if yes.any() and no.any() else np.nan
        for estimate, yes, no in zip(estimates.T, has.T, lacks.T, strict=True)
    ]


def _correlations(estimates: Floats, labels: Floats) -> Floats:
    correlations = pd.DataFrame(estimates).corrwith(pd.DataFrame(labels)).fillna(0)
    return correlations.clip(0, HIGHEST_CONFIDENCE).to_numpy(np.float32)
