"""Builds tables of ratings, and splits them into folds."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from engine.domain.film import Film
from engine.domain.people import Viewing
from engine.rating.indexing import Ints
from engine.rating.table import Condition, RatingTable

CRITERION, CONTEXT = "criterion:", "context:"


def tabulate(frame: pd.DataFrame, films: Mapping[str, Film]) -> RatingTable:
    """From the columns of a ratings file, of which only `user` and `item` are needed. A film may have just its id."""
    criteria, contexts = ([name for name in frame.columns if name.startswith(kind)] for kind in (CRITERION, CONTEXT))
    user, users = frame["user"].factorize()
    film, ids = pd.concat([frame["item"], pd.Series(list(films))]).factorize()
    conditions: list[Condition] = []
    context = np.empty((len(frame), len(contexts)), dtype=np.int32)
    for column, name in enumerate(contexts):
        codes, values = frame[name].where(frame[name] != "").factorize()
        context[:, column] = np.where(codes < 0, -1, codes + len(conditions))
        conditions += [(name.removeprefix(CONTEXT), value) for value in values]
    numbers = frame.reindex(columns=["timestamp", "rating", *criteria]).to_numpy(np.float64)
    return RatingTable(
        tuple(users),
        tuple(films.get(id_) or Film(id_, "") for id_ in ids),
        tuple(name.removeprefix(CRITERION) for name in criteria),
        tuple(conditions),
        user.astype(np.int32),
        film[: len(frame)].astype(np.int32),
        numbers[:, 1:],
        context,
        numbers[:, 0],
    )


def from_viewings(viewings: Sequence[tuple[str, Viewing]], films: Iterable[Film] = ()) -> RatingTable:
    """The table of (user, viewing) pairs. Viewings with no rating are left out."""
    rated = [(user, viewing) for user, viewing in viewings if viewing.rating is not None]
    seen = [viewing for _, viewing in rated]
    rows = [(user, one.film.id, one.rating, one.at and one.at.timestamp()) for user, one in rated]
    columns = [
        pd.DataFrame(rows, columns=["user", "item", "rating", "timestamp"]),
        pd.DataFrame([dict(one.criteria) for one in seen]).sort_index(axis=1).add_prefix(CRITERION),
        pd.DataFrame([dict(one.context) for one in seen]).sort_index(axis=1).add_prefix(CONTEXT),
    ]
    return tabulate(pd.concat(columns, axis=1), {film.id: film for film in (*films, *(one.film for one in seen))})


def fold_numbers(table: RatingTable, count: int, seed: int) -> Ints:
    """A fold for each row. The rows of one user and film share theirs, or one would give away the other."""
    pairs = pd.DataFrame({"user": table.user, "film": table.film}).groupby(["user", "film"])
    return np.asarray(np.random.default_rng(seed).permutation(pairs.ngroups)[pairs.ngroup()] % count)
