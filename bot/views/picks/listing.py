"""A plain list of showings, in answer to a direct question."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from bot.messages.reply import Reply
from bot.views.picks import request
from bot.views.picks.answer import without_children
from bot.views.picks.ruled_out import why_not
from bot.views.wording import (
    TONIGHT,
    age_rule,
    bold,
    counted,
    dotted,
    footnotes,
    in_rows,
    press,
    say,
    text,
    titled,
    trip,
    when,
)
from engine.domain.answer import RuledOut
from engine.domain.cinema_day import cinema_date
from engine.domain.listing import Cinema
from engine.domain.party import Member
from engine.domain.programme import Programme, Showing
from engine.domain.request import Window, Wishes
from engine.travel import mode_taken

MOST_GROUPS = 12
MOST_TIMES = 6
MOST_BUTTONS = 8


def showings(
    found: Sequence[Showing],
    programme: Programme,
    subject: Wishes,
    member: Member,
    minutes_to: Mapping[str, int],
    now: datetime,
    instead_of: Window | None,
) -> Reply:
    """Grouped by film and cinema, in the order given. `minutes_to` is empty if no place is known."""
    groups: dict[tuple[str, str], list[Showing]] = {}
    for showing in found:
        groups.setdefault((showing.film_id, showing.cinema_id), []).append(showing)
    several_films = len({film for film, _ in groups}) > 1
    several_cinemas = len({cinema for _, cinema in groups}) > 1 or bool(subject.titles)
    several_days = len({cinema_date(showing.starts) for showing in found}) > 1

    def name(showing: Showing) -> str:
        film, cinema = programme.films[showing.film_id], programme.cinemas[showing.cinema_id]
        title = titled(film) if subject.titles else film.title
        return dotted(title if several_films or not several_cinemas else None, cinema.name if several_cinemas else None)

    def start(showing: Showing) -> str:
        marks = list(filter(None, (age_rule(programme.films[showing.film_id], showing), *showing.labels[:3])))
        labels = f" ({', '.join(marks)})" if marks else ""
        return (when(showing.starts, now) if several_days else f"{showing.starts:%H:%M}") + labels

    def trip_to(cinema: Cinema) -> str:
        minutes = minutes_to[cinema.id]
        return trip(minutes, mode_taken(member.mode, member.origin.km_to(cinema.point), minutes))

    lines, kept = [], list(groups.values())[:MOST_GROUPS]
    for group in kept:
        first, times = group[0], ", ".join(dict.fromkeys(map(start, group[:MOST_TIMES])))
        graded = programme.films[first.film_id].certificate or first.certificate
        certificate = graded.label if graded and first.certificate and not subject.titles else None
        away = trip_to(programme.cinemas[first.cinema_id]) if minutes_to and several_cinemas else None
        more = ", …" if len(group) > MOST_TIMES else ""
        lines.append(f"{dotted(bold(name(first)), certificate and text(certificate), away)}\n{text(times, 160)}{more}")
    cards = [press(f"{group[0].starts:%H:%M} {name(group[0])}", "pick", group[0].id) for group in kept[:MOST_BUTTONS]]
    limits = request.limits(member.request.wishes, *member.limits)
    notes = [
        *([f"And {counted(len(groups) - len(kept), 'other')}."] if len(groups) > len(kept) else []),
        *([f"Only showings that fit: {dotted(*limits)}."] if limits else []),
        *(["Travel times are estimates."] if minutes_to and several_cinemas else []),
        *([] if minutes_to or not several_cinemas else ["Tell me where you are, and I'll put the nearest first."]),
        *programme.notes,
    ]
    heading = f"{_subject(subject)}, {request.times(member.request.window, now)}:"
    none = "No showing that fits" if limits else "No showing"
    return say(
        f"{none} is left {request.times(instead_of, now)}. The next ones:" if instead_of else None,
        text(heading[0].upper() + heading[1:], 300),
        "",
        *lines,
        footnotes(notes, programme.credits),
        buttons=in_rows(cards, 2),
    )


def none_on(subject: Wishes, member: Member, ruled_out: Iterable[RuledOut], *, some_ruled_out: bool) -> Reply:
    named = text(_subject(subject), 200)
    if some_ruled_out:
        limits = dotted(*request.limits(member.request.wishes, *member.limits))
        fault = f"fits: {text(limits, 300)}" if limits else "is open to everyone and can be reached in time"
        causes = text(why_not(ruled_out), 400)
        return say(
            causes or f"I have showings for {named}, but none {fault}.", buttons=[[TONIGHT, without_children(member)]]
        )
    watch = f" To hear when it is: /watchlist {text(min(subject.titles))}" if subject.titles else ""
    return say(f"Nothing is listed for {named}.{watch}", buttons=[[TONIGHT]])


def _subject(subject: Wishes) -> str:
    return " ".join(request.wanted(subject)) or "everything"
