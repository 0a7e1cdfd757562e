"""What the starter model knows of how good films are, as a prior for a model that is trained on other ratings."""

from datetime import UTC, datetime

import numpy as np

from engine.domain.film import Floats
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex
from engine.rating.model_file import load_starter
from engine.rating.table import RatingTable

STARTER_RATED_UNTIL = datetime(2022, 1, 1, tzinfo=UTC)


def starter_effects(table: RatingTable) -> Floats:
    """The starter's effect for each film, or NaN where it would be hindsight or the film has no title and year.

    Ratings that are dated before the starter's end get none, since it knows their future and may hold the same rows.
    Nor do films from the newest year that was rated or later, which are the table's new releases.
    """
    effects, times = np.full(len(table.films), np.nan), table.at[~np.isnan(table.at)]
    if len(times) and times.max() < STARTER_RATED_UNTIL.timestamp():
        return effects
    newest = max((table.films[at].year or 0 for at in np.unique(table.film)), default=0)
    older = {at: film for at, film in enumerate(table.films) if film.title and film.year and film.year < newest}
    if older:
        index = FilmIndex(load_catalogue())
        films = [index.identify(film) or film for film in older.values()]
        effects[list(older)] = load_starter().records(films)["effects"][:, 0]
    return effects
