"""What a viewer's ratings say of them, beside what anyone would have given the same films."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.domain.film import GENRES, Film, Floats
from engine.domain.people import Viewer, Viewing
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.themes import CLEAR, THEMES, Facet
from engine.ports import RatingModel

LATEST_RATINGS = 600
PRIOR_COUNT = 3  # Ratings that are as expected.
FEWEST_OF_A_DIRECTOR, FEWEST_OF_A_KIND = 2, 4
CLEAR_DIFFERENCE_STARS = 1.0
TONE_FROM = CLEAR - 0.2


@dataclass(frozen=True, slots=True)
class Portrait:
    """Each mapping is in stars above the viewer's own usual, the most favoured first."""

    stars: Sequence[float]
    genres: Mapping[str, float]
    directors: Mapping[str, float]
    decades: Mapping[str, float]
    tones: Mapping[str, float]
    # Films that many have rated, on which they differ most from everyone: the furthest first.
    liked_more: Sequence[Viewing]
    liked_less: Sequence[Viewing]


def portrait_of(viewer: Viewer, model: RatingModel, fingerprints: Fingerprints) -> Portrait:
    rated = [viewing for viewing in viewer.viewings if viewing.rating is not None]
    stars = np.array([viewing.rating for viewing in rated], dtype=float)
    rated, given = rated[-LATEST_RATINGS:], stars[-LATEST_RATINGS:]
    films = [viewing.film for viewing in rated]
    differences = given - model.prepare(films).rate(Viewer(), {}).stars
    differences -= differences.sum() / (len(films) + 1)  # Being generous or strict with everything is no difference.
    tones = (
        [theme.name for theme, strength in zip(THEMES, fingerprints.of(film).tellable, strict=True)
         if theme.facet is Facet.TONE and strength >= TONE_FROM]
        for film in films
    )  # fmt: skip
    order = [at for at in np.argsort(-np.abs(differences)) if films[at].standing is not None]
    above = given - given.mean()
    return Portrait(
        stars.tolist(),
        genre_leanings(model, viewer),
        _means((film.directors for film in films), above, FEWEST_OF_A_DIRECTOR),
        _means(([f"{film.year // 10}0s"] if film.year else [] for film in films), above, FEWEST_OF_A_KIND),
        _means(tones, above, FEWEST_OF_A_KIND),
        [rated[at] for at in order if differences[at] >= CLEAR_DIFFERENCE_STARS and above[at] > 0],
        [rated[at] for at in order if differences[at] <= -CLEAR_DIFFERENCE_STARS and above[at] < 0],
    )


def genre_leanings(model: RatingModel, viewer: Viewer) -> Mapping[str, float]:
    """In stars: how far the viewer's taste lifts a film of each genre that they have rated."""
    typical = [Film(f"genre:{genre}", "", genres=(genre,)) for genre in GENRES]
    taste = dict(zip(GENRES, model.prepare(typical).rate(viewer, {}).terms["taste"].tolist(), strict=True))
    rated = {genre for viewing in viewer.viewings if viewing.rating is not None for genre in viewing.film.genres}
    return _best_first({genre: stars for genre, stars in taste.items() if genre in rated})


def _means(labels: Iterable[Sequence[str]], values: Floats, fewest: int) -> dict[str, float]:
    """Each label's mean, drawn towards zero."""
    by_label = defaultdict(list)
    for its_labels, value in zip(labels, values.tolist(), strict=True):
        for label in its_labels:
            by_label[label].append(value)
    return _best_first(
        {key: sum(its) / (len(its) + PRIOR_COUNT) for key, its in by_label.items() if len(its) >= fewest}
    )


def _best_first(stars: Mapping[str, float]) -> dict[str, float]:
    return dict(sorted(stars.items(), key=lambda item: -item[1]))
