"""A week's showings of a few films, as one upright picture whose smallest words can be read on a phone."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.views.lettering import drawable, drawable_title
from bot.views.wording import clipped, dotted
from engine.browse.lists import WEEK_DAYS, Listed
from engine.domain.cinema_day import cinema_date, time_of_day
from engine.domain.listing import Cinema
from engine.domain.programme import Showing

# In pixels. A phone shows the picture at about a third of this size.
WIDTH, MARGIN, HEADER, ROW, FOOTER = 1080, 15, 105, 195, 55
CELL, CELL_HEIGHT, TITLE_HEIGHT = (WIDTH - 2 * MARGIN) / WEEK_DAYS, 90, 95
LARGE, MEDIUM, SMALL = 38, 34, 27
TIMES_IN_A_CELL = 2
INK, FAINT, HERE, ELSEWHERE, EMPTY = "#14232b", "#55646c", "#cfe8f2", "#fbe9d2", "#f3f4f5"


def week_picture(
    entries: Sequence[Listed], first_day: date, listed_until: date | None, cinemas: Mapping[str, Cinema]
) -> bytes:
    height = HEADER + ROW * len(entries) + FOOTER
    figure = Figure(figsize=(WIDTH / 72, height / 72), dpi=72)  # So that a point is a pixel.
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    axes.set_axis_off()
    days = [first_day + timedelta(days=ahead) for ahead in range(WEEK_DAYS)]
    for column, day in enumerate(days):
        _write(axes, _middle(column), 38, f"{day:%a}", LARGE, ha="center", weight="bold")
        _write(axes, _middle(column), 80, f"{day.day} {day:%b}", SMALL, ha="center", color=FAINT)
    for number, entry in enumerate(entries):
        top = HEADER + ROW * number
        certificate = entry.showing.certificate.label if entry.showing.certificate else None
        place = dotted(certificate, drawable(entry.cinema.name), f"{entry.minutes} min" if entry.minutes else None)
        title = " + ".join(map(drawable_title, entry.films))
        _write(axes, MARGIN, top + 32, clipped(f"{number + 1}. {title}", 38), LARGE, weight="bold")
        _write(axes, MARGIN, top + 72, clipped(place, 62), SMALL + 2, color=FAINT)
        for column, day in enumerate(days):
            unlisted = listed_until is not None and day > listed_until
            _cell(axes, column, top + TITLE_HEIGHT, entry, day, cinemas, blank="?" if unlisted else "")
    key = "Orange: at another cinema." + "  ?: not yet listed." * bool(listed_until and listed_until < days[-1])
    _write(axes, MARGIN, height - FOOTER / 2, f"+: more times.  {key}", SMALL, color=FAINT)
    figure.savefig(picture := BytesIO(), format="png")
    return picture.getvalue()


def _cell(
    axes: Axes, column: int, top: float, entry: Listed, day: date, cinemas: Mapping[str, Cinema], *, blank: str
) -> None:
    def how_far_off(showing: Showing) -> tuple[float, int]:
        km = cinemas[showing.cinema_id].point.km_to(entry.cinema.point)
        return km, abs(time_of_day(showing.starts) - time_of_day(entry.showing.starts))

    that_day = sorted((one for one in entry.showings if cinema_date(one.starts) == day), key=how_far_off)
    here = list(dict.fromkeys(one.starts for one in that_day if one.cinema_id == entry.cinema.id))
    colour = HERE if here else ELSEWHERE if that_day else EMPTY
    axes.add_patch(Rectangle((MARGIN + CELL * column + 3, top), CELL - 6, CELL_HEIGHT, color=colour))
    if here:
        lines = [(f"{starts:%H:%M}", MEDIUM) for starts in sorted(here[:TIMES_IN_A_CELL])]
        lines[-1] = (lines[-1][0] + "+" * (len(here) > TIMES_IN_A_CELL), MEDIUM)
    elif that_day:
        other = cinemas[that_day[0].cinema_id]
        name = " ".join(word for word in other.name.split() if word.casefold() not in ("the", other.chain.casefold()))
        lines = [(f"{that_day[0].starts:%H:%M}", MEDIUM), (clipped(drawable(name or other.name), 9), SMALL - 3)]
    else:
        lines = [(blank, MEDIUM)]
    for at, (words, size) in enumerate(lines):
        middle = top + CELL_HEIGHT / 2 + 40 * (at - (len(lines) - 1) / 2) + 2
        _write(axes, _middle(column), middle, words, size, ha="center")


def _middle(column: int) -> float:
    return MARGIN + CELL * (column + 0.5)


def _write(axes: Axes, x: float, y: float, words: str, size: int, **style: Any) -> None:
    axes.text(x, y, " ".join(words.split()), size=size, va="center", parse_math=False, **{"color": INK, **style})
