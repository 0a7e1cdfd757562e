"""Someone's taste as a picture."""

from collections import Counter
from collections.abc import Mapping, Sequence
from io import BytesIO

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

FOR, AGAINST = "#2a7f9e", "#d9822b"
WIDTH_INCHES, GENRE_INCHES, STARS_INCHES, GAP_INCHES = 5.6, 0.26, 0.9, 0.75
FEWEST_ROWS = 6
SMALLEST_SCALE_STARS = 0.5  # So that a faint leaning looks faint.


def taste_picture(leanings: Mapping[str, float], stars: Sequence[float]) -> bytes:
    rows = max(len(leanings), FEWEST_ROWS)
    height = rows * GENRE_INCHES + STARS_INCHES + 2.3 * GAP_INCHES
    figure = Figure(figsize=(WIDTH_INCHES, height), dpi=140)

    genres = figure.add_axes((0.2, (STARS_INCHES + 1.7 * GAP_INCHES) / height, 0.75, rows * GENRE_INCHES / height))
    ranked = sorted(leanings, key=leanings.__getitem__, reverse=True)
    lengths = [leanings[genre] for genre in ranked]
    scale = 1.1 * max([SMALLEST_SCALE_STARS, *map(abs, lengths)])
    genres.barh(range(len(ranked)), lengths, color=[FOR if length >= 0 else AGAINST for length in lengths])
    genres.set_yticks(range(len(ranked)), ranked)
    genres.axvline(0, color="black", linewidth=0.8)
    genres.set(title="Your taste, by genre", xlabel="stars that a genre costs or earns a film")
    genres.set(xlim=(-scale, scale), ylim=(rows - 0.4, -0.6))
    genres.xaxis.set_major_locator(MaxNLocator(5, symmetric=True))

    given = figure.add_axes((0.2, 0.75 * GAP_INCHES / height, 0.75, STARS_INCHES / height))
    counts = Counter(round(2 * each) / 2 for each in stars)
    given.bar(list(counts), list(counts.values()), width=0.4, color=FOR)
    given.set(xlabel="the stars that you give", ylabel="films", xticks=range(1, 6), xlim=(0.2, 5.3))
    given.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    for axes in (genres, given):
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()
