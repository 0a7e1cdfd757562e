"""Where and when one film or event is on."""

import re
from collections.abc import Sequence
from datetime import datetime

from bot.messages.reply import Reply
from bot.views.lists.paging import OTHER_LISTS, limits_note, page_buttons, page_number, travel_note, trip_to
from bot.views.picks import request
from bot.views.picks.answer import without_children
from bot.views.picks.card import directions
from bot.views.picks.ruled_out import why_not
from bot.views.wording import (
    TONIGHT,
    age_rule,
    bold,
    counted,
    dotted,
    film_line,
    footnotes,
    in_rows,
    link,
    press,
    say,
    text,
    titled,
    when,
)
from engine.browse.browser import FilmTimes
from engine.domain.cinema_day import cinema_date
from engine.domain.film import Film
from engine.domain.party import Member
from engine.domain.programme import Programme, Showing
from engine.domain.request import Wishes

CINEMAS_ON_A_PAGE = 8
MOST_TIMES = 6
_SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.!?])\s")


def by_film_and_cinema(showings: Sequence[Showing]) -> list[list[Showing]]:
    groups: dict[tuple[str, str], list[Showing]] = {}
    for showing in showings:
        groups.setdefault((showing.film_id, showing.cinema_id), []).append(showing)
    return list(groups.values())


def on_page(found: FilmTimes, page: int) -> list[list[Showing]]:
    groups = by_film_and_cinema(found.showings)
    return groups[min(page, (len(groups) - 1) // CINEMAS_ON_A_PAGE) * CINEMAS_ON_A_PAGE :][:CINEMAS_ON_A_PAGE]


def showtimes(
    found: FilmTimes, programme: Programme, subject: Wishes, member: Member, now: datetime, page: int, serial: str
) -> Reply:
    """With no `serial`, there is only the first page."""
    if not found.showings:
        return _none_on(found, subject, member)
    groups = by_film_and_cinema(found.showings)
    pages = -(-len(groups) // CINEMAS_ON_A_PAGE)
    page, shown = min(page, pages - 1), on_page(found, page)
    several_films = len({showing.film_id for showing in found.showings}) > 1
    several_days = len({cinema_date(showing.starts) for showing in found.showings}) > 1

    def name(showing: Showing) -> str:
        return dotted(
            titled(programme.films[showing.film_id]) * several_films, programme.cinemas[showing.cinema_id].name
        )

    def start(showing: Showing) -> str:
        marks = list(filter(None, (age_rule(programme.films[showing.film_id], showing), *showing.labels[:3])))
        labels = f" ({', '.join(marks)})" if marks else ""
        return (when(showing.starts, now) if several_days else f"{showing.starts:%H:%M}") + labels

    lines = []
    for group in shown:
        first, times = group[0], ", ".join(dict.fromkeys(map(start, group[:MOST_TIMES])))
        away = trip_to(programme.cinemas[first.cinema_id], found.minutes_to.get(first.cinema_id), member)
        lines.append(f"{dotted(bold(name(first)), away)}\n{text(times, 160)}{', …' * (len(group) > MOST_TIMES)}")
    cards = [press(f"{group[0].starts:%H:%M} {name(group[0])}", "pick", group[0].id) for group in shown]
    left_out = [f"And {counted(len(groups) - len(shown), 'other')}."] if pages > 1 and not serial else []
    heading = f"{_subject(subject)}, {request.times(found.window, now)}:"
    none = "No showing that fits" if request.limits(member.request.wishes, *member.limits) else "No showing"
    return say(
        f"{none} is left {request.times(found.instead_of, now)}. The next ones:" if found.instead_of else None,
        text(heading[0].upper() + heading[1:], 300) + (page_number(page, pages) if serial else ""),
        "",
        *lines,
        footnotes([*left_out, *limits_note(member), travel_note(member), *programme.notes], programme.credits),
        buttons=[*in_rows(cards, 2), page_buttons(page, pages, serial) if serial else []],
    )


def event(
    details: Film, offered: Showing, found: FilmTimes, member: Member, programme: Programme, now: datetime
) -> Reply:
    """Each time is a link to its tickets."""

    def start(showing: Showing) -> str:
        marks = list(filter(None, (age_rule(details, showing), showing.audience and f"for {showing.audience}")))
        return link(when(showing.starts, now), showing.booking_url) + f" ({', '.join(marks)})" * bool(marks)

    groups, lines = by_film_and_cinema(found.showings), []
    for group in groups[:CINEMAS_ON_A_PAGE]:
        cinema = programme.cinemas[group[0].cinema_id]
        away = trip_to(cinema, found.minutes_to.get(cinema.id), member)
        lines += [dotted(bold(cinema.name), away), ", ".join(map(start, group[:MOST_TIMES]))]
    others = [f"And {counted(rest, 'cinema')} further away."] if (rest := len(groups) - CINEMAS_ON_A_PAGE) > 0 else []
    choices = dict.fromkeys(one for one in (offered, *found.showings) if one in found.showings)
    going = [
        press(f"Going: {when(one.starts, now)} {programme.cinemas[one.cinema_id].name}", "going", one.id)
        for one in list(choices)[:MOST_TIMES]
    ]
    nearest = directions(programme.cinemas[groups[0][0].cinema_id], member.mode) if len(groups) == 1 else None
    return say(
        film_line(details, offered),
        text(_SENTENCE_END.split(details.overview)[0], 300) or None,
        "",
        *(lines or ["No showing is left that you could go to."]),
        footnotes([*others, *limits_note(member), travel_note(member), *programme.notes], programme.credits),
        buttons=[*in_rows(going, 1), [nearest, OTHER_LISTS]],
    )


def _none_on(found: FilmTimes, subject: Wishes, member: Member) -> Reply:
    named = text(_subject(subject), 200)
    if found.any_on_sale:
        limits = dotted(*request.limits(member.request.wishes, *member.limits))
        fault = f"fits: {text(limits, 300)}" if limits else "is open to everyone and can be reached in time"
        causes = text(why_not(found.ruled_out), 400)
        return say(
            causes or f"I have showings for {named}, but none {fault}.", buttons=[[TONIGHT, without_children(member)]]
        )
    watch = f" To hear when it is: /watchlist {text(min(subject.titles))}" if subject.titles else ""
    return say(f"Nothing is listed for {named}.{watch}", buttons=[[TONIGHT]])


def _subject(subject: Wishes) -> str:
    return " ".join(request.wanted(subject)) or "everything"
