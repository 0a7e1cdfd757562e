"""How well held-back sentences of Wikipedia are read as praise or blame of each criterion."""

from pathlib import Path

import pandas as pd

from benchmarks.figure import SHARED, Figure
from engine.reception.reader import shipped_reader
from engine.reception.training import labelled_in

LABELS = Path(__file__).with_name("critics_sentences.txt")


def run() -> list[Figure]:
    if not SHARED.is_dir():
        return []
    articles = pd.read_csv(SHARED / "data/open-films/articles.csv.gz")
    overviews = pd.read_csv(SHARED / "data/wikipedia-films/films.csv.gz")["overview"]
    rows = labelled_in(pd.concat([articles["reception"], articles["lead"], overviews]).dropna(), LABELS.read_text())
    truth = {(sentence, *verdict) for sentence, signs in rows for verdict in signs.items()}
    read = {(sentence, *verdict) for sentence, _ in rows for verdict in shipped_reader().verdicts(sentence).items()}
    figures = []
    for sign, kind in ((1, "Praise"), (-1, "Blame")):
        labelled, found = ({one for one in verdicts if one[-1] == sign} for verdicts in (truth, read))
        ours = f"{len(labelled & found)} right of {len(found)} read, of {len(labelled)} labelled"
        figures.append(Figure(f"{kind} in {len(rows)} sentences", ours))
    return figures
