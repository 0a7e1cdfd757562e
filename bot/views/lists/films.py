"""A page of films or events, two lines each."""

from dataclasses import replace
from datetime import date, datetime

from bot.messages.reply import Button, Reply
from bot.views.lists.paging import (
    OTHER_LISTS,
    limits_note,
    page_buttons,
    page_number,
    place_credits,
    travel_note,
    trip_to,
)
from bot.views.picks import request
from bot.views.picks.answer import cautions, without_children
from bot.views.picks.ruled_out import why_not
from bot.views.wording import BY, TONIGHT, counted, day_of, dotted, film_line, footnotes, in_rows, press, say, text
from engine.browse.lists import WEEK_DAYS, FilmList, Listed
from engine.domain.cinema_day import HOUR, at, cinema_date
from engine.domain.party import Member
from engine.domain.programme import EventKind, Programme, Showing
from engine.domain.request import Window, bounds
from engine.language.change import Intent
from engine.reception.wording import best_verdict

TIMES_SHOWN, TIMES_SHOWN_AT_ONE_CINEMA = 3, 8
SHORTEST_WEEK_DAYS = 3
NAMES = {
    Intent.EVERYTHING: "Everything",
    Intent.NEW: "New releases",
    Intent.OPENING_SOON: "Opening soon",
    Intent.CLOSING: "Last chance",
    Intent.BEST_REVIEWED: "Best reviewed",
    Intent.WATCHLIST: "From your watchlist",
    Intent.DOUBLE_BILLS: "Double bills",
    Intent.MARATHONS: "Marathons",
    Intent.LIVE_EVENTS: "Live events",
}
DAYS = {"Today": "today", "Tomorrow": "tomorrow", "Weekend": "this weekend", "Week": ""}
MENU = say(
    "Pick a list, or say what you want in it: <i>all 35mm next week</i>, <i>live opera</i>, <i>every comedy</i>.",
    buttons=in_rows(
        [
            *(press(name.replace("your", "my"), "list", kind) for kind, name in NAMES.items()),
            press("My week", "week"),
            press("Nearest cinemas", "list", Intent.NEAREST_CINEMAS),
            press("Two films in a day", "list", Intent.TWO_FILMS),
        ],
        2,
    ),
)
EMPTY_WATCHLIST = say("Your watchlist is empty. Add a film with /watchlist TITLE.", buttons=[[OTHER_LISTS]])
_NONE_BECAUSE = {
    Intent.CLOSING: "I can't tell that any run is about to end",
    Intent.BEST_REVIEWED: "I know of no reviews or awards for what is on",
}


def film_list(found: FilmList, kind: Intent, member: Member, programme: Programme, now: datetime, serial: str) -> Reply:
    subject = _subject(kind, member)
    if not found.entries:
        return _nothing(found, kind, subject, member, now, serial)
    one_cinema = len({one.cinema_id for entry in found.entries for one in entry.showings}) == 1
    one_cinema &= member.request.wishes.cinemas == {found.entries[0].cinema.name}
    noun = "listing" if kind is Intent.DOUBLE_BILLS or any(entry.event for entry in found.entries) else "film"
    heading = f"{subject}{_scope(found, member, now)}: {counted(found.total, noun)}."
    lines = []
    for number, entry in enumerate(found.entries, 1):
        lines += [f"{number}. {_what(entry, kind, now)}", _when_and_where(entry, member, now, one_cinema=one_cinema)]
    notes = [
        *cautions([entry.showing for entry in found.entries], member),
        *limits_note(member),
        *_how_far_listed(found, now),
        *([] if one_cinema else [travel_note(member)]),
        *programme.notes,
    ]
    numbers = [press(str(number), "pick", entry.showing.id) for number, entry in enumerate(found.entries, 1)]
    further = press(f"{found.further} more further away", "further", serial, 0) if found.further else None
    return say(
        f"Nothing fits {request.times(found.instead_of, now)}, so these are the next." if found.instead_of else None,
        text(heading, 400) + page_number(found.page, found.pages),
        text(why_not(found.ruled_out), 400) or None,
        "",
        *lines,
        footnotes(notes, place_credits(member, programme)),
        buttons=[
            numbers,
            page_buttons(found.page, found.pages, serial),
            _day_buttons(serial),
            [further, without_children(member)],
            [press("As a picture", "picture", serial, 0) if _is_a_week(found, member, now) else None, OTHER_LISTS],
        ],
    )


def title_of(entry: Listed) -> str:
    return " + ".join(film.title for film in entry.films)


def times_beside(entry: Listed, most: int) -> list[Showing]:
    """The showings nearest the one on offer, on its day, at its cinema and on its terms."""
    own = entry.showing

    def terms(one: Showing) -> object:
        return cinema_date(one.starts), one.labels, one.certificate

    alike = {one.starts: one for one in entry.showings if one.cinema_id == own.cinema_id and terms(one) == terms(own)}
    return [alike[starts] for starts in sorted(sorted(alike, key=lambda starts: abs(starts - own.starts))[:most])]


def _subject(kind: Intent, member: Member) -> str:
    wishes = member.request.wishes
    wanted = dotted(*request.wanted(wishes), f"most like {member.like.title} first" if member.like else None)
    if kind in (Intent.EVERYTHING, Intent.WHATS_ON, Intent.WHERE) and wanted:
        return wanted[0].upper() + wanted[1:]
    return dotted(NAMES.get(kind, NAMES[Intent.EVERYTHING]), wanted)


def _scope(found: FilmList, member: Member, now: datetime) -> str:
    place, window = member.request.place, found.window
    near = place and found.within_limit and not member.request.wishes.cinemas
    origin = "both of you" if member.request.other_place else place and place.name
    reach = f", within {member.within_minutes} min of {origin} {BY[member.mode]}" if near else ""
    return f", {request.times(window, now)}{reach}" if window else reach


def _nothing(found: FilmList, kind: Intent, subject: str, member: Member, now: datetime, serial: str) -> Reply:
    if found.further:
        cause = (
            f"Nothing is that near, but there {'is 1' if found.further == 1 else f'are {found.further}'} further away"
        )
    elif found.kept_out:
        cause = "Some are listed, but none that you could go to"
    elif kind in _NONE_BECAUSE and not request.wanted(member.request.wishes):
        cause = _NONE_BECAUSE[kind]
    else:
        cause = "Nothing is listed"
    notes = [*(limits_note(member) if found.kept_out else []), *_how_far_listed(found, now)]
    further = press("Look further away", "further", serial, 0) if found.further else None
    return say(
        text(f"{subject}{_scope(found, member, now)}.", 400),
        text(why_not(found.ruled_out), 400) or f"{cause}.",
        footnotes(notes, ()),
        buttons=[[further, without_children(member)], [OTHER_LISTS, TONIGHT]],
    )


def _what(entry: Listed, kind: Intent, now: datetime) -> str:
    film = entry.films[0]
    if entry.closes:
        remark = f"last shown {_day(entry.closes, now)}"
    elif entry.opens:
        previews = cinema_date(entry.showings[0].starts) < entry.opens
        remark = "opens today" if entry.opens == cinema_date(now) else f"from {_day(entry.opens, now)}"
        remark += ", with previews" * previews
    elif kind is Intent.BEST_REVIEWED:
        remark = next(iter(film.review_figures), None) or (best_verdict(film) or "").removeprefix("It ")
        remark = remark.removeprefix("is ").removeprefix("was ")
    else:
        remark = entry.event if entry.event not in (None, EventKind.OTHER) and kind is not Intent.MARATHONS else ""
    audience = entry.showing.audience and f"for {entry.showing.audience}"
    labels = tuple(label for label in entry.showing.labels if label != "double bill")
    line = film_line(replace(film, title=title_of(entry)), replace(entry.showing, labels=labels))
    return dotted(line, text(dotted(remark, audience, "seen" * entry.seen)))


def _when_and_where(entry: Listed, member: Member, now: datetime, *, one_cinema: bool) -> str:
    shown = times_beside(entry, TIMES_SHOWN_AT_ONE_CINEMA if one_cinema else TIMES_SHOWN)
    times = f"{day_of(entry.showing.starts, now)} {', '.join(f'{one.starts:%H:%M}' for one in shown)}".strip()
    more = f"+{len(entry.showings) - len(shown)} more" if len(entry.showings) > len(shown) else None
    if one_cinema:
        return dotted(times, more)
    return dotted(f"{times} {text(entry.cinema.name)}", trip_to(entry.cinema, entry.minutes, member), more)


def _how_far_listed(found: FilmList, now: datetime) -> list[str]:
    if found.listed_until is None:
        return []
    return [f"Most cinemas have listed in full only up to {_day(found.listed_until, now)}, so there may be more."]


def _day(day: date, now: datetime) -> str:
    return day_of(at(day, 12 * HOUR, now.tzinfo), now) or "today"


def _is_a_week(found: FilmList, member: Member, now: datetime) -> bool:
    first, last = map(cinema_date, bounds(found.window or Window(), now))
    return bool(member.request.place) and SHORTEST_WEEK_DAYS <= (last - first).days + 1 <= WEEK_DAYS


def _day_buttons(serial: str) -> list[Button]:
    return [press(label, "day", serial, position) for position, label in enumerate(DAYS)]


def week_caption(found: FilmList, now: datetime) -> str:
    first = bounds(found.window or Window(), now)[0]
    return f"Your best films in the week from {day_of(first, now) or 'today'}. The numbers are those of the list below."
