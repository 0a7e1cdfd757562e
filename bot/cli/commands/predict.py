"""`matinee predict`: answers a file of users, items and contexts with a trained model."""

from pathlib import Path
from typing import Annotated

import typer


def command(
    test: Annotated[Path, typer.Argument(help="A CSV with user, item and any context: columns.")],
    model: Annotated[Path, typer.Option(help="The folder that `matinee train --out` wrote.")],
    films: Annotated[Path | None, typer.Option(help="Facts about the films. Default: those given to train.")] = None,
    criteria: Annotated[bool, typer.Option("--criteria", help="Add a column for each criterion.")] = False,
) -> None:
    """Print a CSV with the expected rating, the ranking score and the median of each row."""
    import csv
    import sys
    from dataclasses import replace

    import numpy as np

    from bot.cli.training import encoded
    from engine.errors import MatineeError
    from engine.rating.model import HybridModel
    from engine.rating.model_file import MODEL_FILE, RATINGS_FILE, unpack_model, unpack_ratings
    from providers.ratings.files import read_questions
    from providers.ratings.film_files import read_films

    if not (model / MODEL_FILE).is_file():
        raise MatineeError(f"{model} holds no model; make one with `matinee train --out`")
    trained = unpack_model((model / MODEL_FILE).read_bytes(), str(model / MODEL_FILE)).model
    known = unpack_ratings((model / RATINGS_FILE).read_bytes(), str(model / RATINGS_FILE))
    described = {film.id: film for film in known.films}
    for id_, film in (read_films(films) if films else {}).items():
        before = described.get(id_)
        described[id_] = replace(film, vector=before.vector) if before and before.overview == film.overview else film

    asked = read_questions(test, described)
    if isinstance(trained, HybridModel) and len(trained.featurizer.vector_centre):
        asked = replace(asked, films=encoded(asked.films))
    answers = trained.predict(known, asked)
    columns = {"rating": answers.rating, "score": answers.score, "median": answers.median}
    if criteria:
        columns |= {f"criterion:{name}": marks for name, marks in answers.criteria.items()}
    csv.writer(sys.stdout, lineterminator="\n").writerow(columns)
    np.savetxt(sys.stdout, np.column_stack(list(columns.values())), "%.6g", ",")
