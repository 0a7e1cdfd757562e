"""The pieces that every view is made of. Text from users or listings passes through `text` or `bold`."""

import html
from collections.abc import Iterable, Sequence
from datetime import datetime

from bot.messages.reply import Button, Reply
from engine.domain.cinema_day import cinema_date
from engine.domain.film import Film
from engine.domain.place import Credit, Mode
from engine.domain.programme import Showing
from engine.identity.years import stated_year

LONGEST_NAME = 120
LONGEST_LABEL = 48
BY = {Mode.WALK: "on foot", Mode.CYCLE: "by bike", Mode.DRIVE: "by car", Mode.TRANSIT: "by public transport"}
_TRIP = {Mode.WALK: "walk", Mode.CYCLE: "by bike", Mode.DRIVE: "drive", Mode.TRANSIT: "by transit"}


def clipped(words: str, most: int = LONGEST_NAME) -> str:
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"


def text(words: str, most: int = LONGEST_NAME) -> str:
    return html.escape(clipped(words, most), quote=False)


def bold(words: str) -> str:
    return f"<b>{text(words)}</b>"


def link(words: str, url: str) -> str:
    return f'<a href="{html.escape(url)}">{text(words, 300)}</a>' if url else text(words, 300)


def press(label: str, name: str, *parts: object) -> Button:
    return Button(clipped(label, LONGEST_LABEL), f"{name}:{':'.join(map(str, parts))}")


def say(*lines: str | None, buttons: Iterable[Iterable[Button | None]] = (), alert: bool = False) -> Reply:
    """A line or a button that is None is left out."""
    rows = (tuple(filter(None, row)) for row in buttons)
    return Reply("\n".join(line for line in lines if line is not None).strip(), tuple(filter(None, rows)), alert=alert)


def in_rows(buttons: Sequence[Button], width: int) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def titled(film: Film) -> str:
    """Plain text."""
    return f"{film.title} ({film.year})" if stated_year(film) else film.title


def length(minutes: int | None) -> str | None:
    if not minutes:
        return None
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest:02}".removesuffix(" 00") if hours else f"{rest} min"


def day_of(moment: datetime, now: datetime) -> str:
    """Empty for the cinema day under way."""
    day = cinema_date(moment)
    ahead = (day - cinema_date(now.astimezone(moment.tzinfo))).days
    if ahead == 1 and now.astimezone(moment.tzinfo).date() != day:
        return "tomorrow"
    return "" if ahead == 0 else f"{day:%A}" if 0 < ahead < 7 else f"{day:%a} {day.day} {day:%b}"


def day_or_night(moment: datetime, now: datetime) -> str:
    """A time after midnight belongs to the evening before, and says so."""
    day = day_of(moment, now)
    return f"{day} night" if day and cinema_date(moment) != moment.date() else day


def when(moment: datetime, now: datetime) -> str:
    return f"{day_or_night(moment, now)} {moment:%H:%M}".strip()


def trip(minutes: int, mode: Mode) -> str:
    return f"{minutes} min {_TRIP[mode]}"


def age_rule(film: Film, showing: Showing) -> str | None:
    """The showing's own, where it is stricter than the film's certificate."""
    own, usual = showing.certificate, film.certificate
    return f"{own.minimum_age}+" if own and usual and own.minimum_age > usual.minimum_age else None


def film_line(film: Film, showing: Showing) -> str:
    certificate = text(showing.certificate.label) if showing.certificate else None
    if film.certificate and (rule := age_rule(film, showing)):
        certificate = f"{text(film.certificate.label)}, but {rule} at this showing"
    return dotted(bold(film.title), certificate, length(showing.runtime_minutes), *map(text, showing.labels[:6]))


def footnotes(notes: Iterable[str], credits: Iterable[Credit | None]) -> str | None:
    lines = [*(text(note, 400) for note in notes), *(link(c.text, c.url) for c in dict.fromkeys(credits) if c)]
    return "\n<i>" + "\n".join(lines) + "</i>" if lines else None


TONIGHT = press("Find me a film", "tonight")
MY_PICKS = press("Show my picks", "again")
