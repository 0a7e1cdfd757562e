"""Groups of films that feel alike, named for the themes that set them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from engine.domain.film import Film, Floats
from engine.fingerprint.fingerprint import Basis
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.likeness import Comparer, theme_weights
from engine.fingerprint.themes import THEMES

MOST_CLUSTERED = 2000  # Clustering needs every pair, so further films join the group that they are most like.
MOST_GROUPS = 40


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    films: tuple[Film, ...]  # The most typical first.


def group_films(fingerprints: Fingerprints, films: Sequence[Film]) -> list[Group]:
    """Ward's clustering into about √n groups, the largest first. A film of which nothing is known is left out."""
    films = [film for film in films if fingerprints.of(film).basis is not Basis.NOTHING]
    if len(films) < 2:
        return []
    prints = [fingerprints.of(film) for film in films]
    comparer = Comparer(prints[:MOST_CLUSTERED])
    alike = np.array([comparer.likeness(one) for one in prints[:MOST_CLUSTERED]])
    tree = linkage(squareform(np.sqrt(1 - alike), checks=False), "ward")
    _, labels = np.unique(fcluster(tree, min(round(len(films) ** 0.5), MOST_GROUPS), "maxclust"), return_inverse=True)

    members = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    members /= members.sum(axis=0)
    fit = np.array([*(alike @ members), *(comparer.likeness(one) @ members for one in prints[MOST_CLUSTERED:])])
    labels = np.concatenate([labels, fit[MOST_CLUSTERED:].argmax(axis=1)])

    tellable = np.array([one.tellable for one in prints])
    groups: list[Group] = []
    for label in np.argsort(-np.bincount(labels), kind="stable"):
        rows = np.flatnonzero(labels == label)
        name = _name(tellable[rows].mean(axis=0), tellable.mean(axis=0), {group.name for group in groups})
        groups.append(Group(name, tuple(films[row] for row in rows[np.argsort(-fit[rows, label], kind="stable")])))
    return groups


def _name(strengths: Floats, usual: Floats, taken: set[str]) -> str:
    """Two themes, or as many more as tell the group from a larger one."""
    order = np.argsort(-(strengths - usual / 2) * theme_weights(), kind="stable")
    names = [THEMES[theme].name for theme in order if strengths[theme] > 0] or ["no clear theme"]
    choices = [", ".join(names[:count]) for count in range(2, len(names) + 2)]
    choices = [choice[0].upper() + choice[1:] for choice in choices]
    return next((choice for choice in choices if choice not in taken), choices[-1])
