"""How well the order follows a person's own ratings, as the bot is given more of their others."""

import numpy as np
import pandas as pd

from benchmarks.figure import SHARED, Figure
from engine.domain.film import Film
from engine.domain.people import Viewer, Viewing
from engine.fingerprint.library import Fingerprints
from engine.identity.catalogue import load_catalogue
from engine.rating.model_file import starter_model

MOVIELENS = SHARED / "data" / "movielens-small"
GIVEN = (0, 5, 20, 100, 500)
HELD_OUT = 100


def run() -> list[Figure]:
    if not MOVIELENS.is_dir():
        return []
    ratings = pd.read_csv(MOVIELENS / "ratings.csv.gz").merge(pd.read_csv(MOVIELENS / "links.csv.gz"))
    by_alias = {alias: film for film in load_catalogue() for alias in film.aliases}
    ratings["film"] = [by_alias.get(f"imdb:tt{id_:07}") or Film(str(id_), "") for id_ in ratings["imdbId"]]
    model, fingerprints, people = starter_model(), Fingerprints(), []
    for _, own in ratings.sample(frac=1, random_state=0).groupby("userId"):
        if len(own) >= HELD_OUT + GIVEN[-1]:
            films, truth = own["film"][:HELD_OUT].tolist(), own["rating"][:HELD_OUT].reset_index(drop=True)
            seen = tuple(map(Viewing, own["film"][HELD_OUT:], own["rating"][HELD_OUT:]))
            rater, index = model.prepare(films, np.ones(HELD_OUT)), fingerprints.prepare(films)
            viewers = (Viewer("a", seen[:count]) for count in GIVEN)
            scores = (sum(rater.rate(one, {}).terms.values()) + index.for_viewer(one)[0] for one in viewers)
            people.append([pd.Series(score).corr(truth, method="spearman") for score in scores])
    work = f"Spearman's correlation for {len(people)} people, given {', '.join(map(str, GIVEN))} ratings"
    curve = np.mean(people, axis=0)
    return [Figure(work, ", ".join(f"{rho:.3f}" for rho in curve), "", "rising", bool((np.diff(curve) > 0).all()))]
