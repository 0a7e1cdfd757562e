"""Someone's taste as a picture."""

from collections.abc import Mapping, Sequence
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

FOR, AGAINST = "#2a7f9e", "#d9822b"


def taste_picture(leanings: Mapping[str, float], stars: Sequence[float]) -> bytes:
    figure = Figure(figsize=(6.4, 7.2), dpi=130, layout="constrained")
    genres, given = figure.subplots(2, height_ratios=(4, 1))
    ranked = sorted(leanings, key=leanings.__getitem__)
    lengths = [leanings[genre] for genre in ranked]
    genres.barh(ranked, lengths, color=[FOR if length >= 0 else AGAINST for length in lengths])
    genres.axvline(0, color="black", linewidth=0.8)
    genres.set(title="Your taste, by genre", xlabel="stars above or below your usual rating", ymargin=0.01)
    given.hist(stars, bins=np.arange(0.25, 5.5, 0.5).tolist(), rwidth=0.8, color=FOR)
    given.set(xlabel="the stars that you give", ylabel="films", xticks=range(1, 6))
    given.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    for axes in (genres, given):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()
