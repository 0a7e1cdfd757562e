"""A picture of two films' fingerprints, side by side."""

import io
import textwrap
from typing import TYPE_CHECKING

import numpy as np

from engine.domain.film import Film
from engine.fingerprint.fingerprint import Basis, Fingerprint
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.likeness import theme_weights
from engine.fingerprint.reviews.sax import ALPHABET
from engine.fingerprint.themes import THEMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROWS = 9
FAINTEST = 0.3
COLOURS = ("#1f6fb2", "#d9730d")  # Told apart with any colour vision.
INK, FAINT_INK, PAPER = "#22252a", "#6b7078", "#f0f1f3"
TITLE_WIDTH = 24  # Characters.


def fingerprint_picture(fingerprints: Fingerprints, a: Film, b: Film) -> bytes:
    """A PNG of the strongest themes, the shared ones first, and of the feeling over time where a film has reviews."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    prints = fingerprints.of(a), fingerprints.of(b)
    themes = _themes(*prints)
    shared = [theme.name for theme in fingerprints.shared_themes(a, b)]
    timed = any(one.words is not None for one in prints)
    heights = [1.0, 0.42 * max(len(themes), 2), *([1.25] if timed else [])]
    figure = Figure(figsize=(8, sum(heights) + 0.4), dpi=130, layout=ConstrainedLayoutEngine(w_pad=0.15))
    grid = figure.subplots(len(heights), 3, width_ratios=(1, 0.95, 1), height_ratios=heights)
    for axes in grid.flat:
        axes.set_axis_off()

    for column, film, one, colour in zip((0, 2), (a, b), prints, COLOURS, strict=True):
        _heading(grid[0, column], film, one, colour)
        _bars(grid[1, column], one, themes, colour, leftwards=column == 0)
        if timed:
            _timeline(grid[2, column], one, themes, colour)
    grid[1, 1].set_ylim(max(len(themes), 2) - 0.5, -0.5)
    for row, name in enumerate(THEMES[theme].name for theme in themes):
        weight, colour = ("bold", INK) if name in shared else ("normal", FAINT_INK)
        grid[1, 1].text(0.5, row, name, ha="center", va="center", size=12, weight=weight, color=colour, in_layout=False)
    if not themes:
        _note(grid[1, 1], "Too little is known\nof either film.")
    if timed:
        _note(grid[2, 1], "Reviewers on these themes,\nover time: warm above,\ncritical below")

    content = io.BytesIO()
    figure.savefig(content, format="png")
    return content.getvalue()


def _themes(a: Fingerprint, b: Fingerprint) -> list[int]:
    weaker, stronger = np.minimum(a.tellable, b.tellable), np.maximum(a.tellable, b.tellable)
    telling = (2 * weaker + stronger) * theme_weights()
    chosen = [theme for theme in np.argsort(-telling).tolist() if stronger[theme] >= FAINTEST][:ROWS]
    return sorted(chosen, key=lambda theme: -weaker[theme])


def _heading(axes: "Axes", film: Film, one: Fingerprint, colour: str) -> None:
    from bot.views.lettering import drawable_title

    title = textwrap.fill(drawable_title(film)[:200], TITLE_WIDTH, max_lines=2, placeholder="…")
    style = {"ha": "center", "parse_math": False, "in_layout": False}
    axes.text(0.5, 0.32, title, va="bottom", size=14, weight="bold", color=colour).set(**style)
    basis = "nothing is known of it" if one.basis is Basis.NOTHING else f"from {one.basis}"
    axes.text(0.5, 0.22, basis, va="top", size=10, color=FAINT_INK).set(**style)


def _bars(axes: "Axes", one: Fingerprint, themes: list[int], colour: str, *, leftwards: bool) -> None:
    axes.barh(range(len(themes)), 1, height=0.62, color=PAPER)
    axes.barh(range(len(themes)), one.tellable[themes], height=0.62, color=colour)
    axes.set(xlim=(1, 0) if leftwards else (0, 1), ylim=(max(len(themes), 2) - 0.5, -0.5))


def _timeline(axes: "Axes", one: Fingerprint, themes: list[int], colour: str) -> None:
    """A bar for each SAX letter, averaged over the themes shown. A window's last letter is the next one's first."""
    if one.words is None or not themes:
        _note(axes, "too few dated reviews")
        return
    heights = one.words[:, :, themes, :-1].mean(axis=2).reshape(2, -1) + ALPHABET // 2
    axes.bar(range(heights.shape[1]), heights[0], color=colour)
    axes.bar(range(heights.shape[1]), -heights[1], color=FAINT_INK)
    axes.set(ylim=(-ALPHABET, ALPHABET), xmargin=0)


def _note(axes: "Axes", text: str) -> None:
    axes.text(0.5, 0.5, text, ha="center", va="center", size=10, color=FAINT_INK, transform=axes.transAxes)
