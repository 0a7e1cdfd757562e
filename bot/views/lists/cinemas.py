"""The nearest cinemas, and one cinema in full."""

from collections.abc import Sequence
from datetime import datetime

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
from bot.views.picks.card import directions
from bot.views.wording import bold, counted, dotted, footnotes, in_rows, press, say, text
from engine.browse.cinemas import CinemaFacts, NearCinema
from engine.domain.listing import Access, Cinema
from engine.domain.party import Member
from engine.domain.programme import Programme
from engine.domain.request import Window
from engine.identity.index import short_id
from engine.language.change import Intent, Topic

MOST_BRANCHES = 30
NEAREST = press("Nearest cinemas", "list", Intent.NEAREST_CINEMAS)
WHICH_CINEMA = say("Which cinema? Ask again with its name, or look through the nearest.", buttons=[[NEAREST]])


def key_of(cinema: Cinema) -> str:
    """A source's id may be too long for a button."""
    return short_id(cinema.id)


def nearest(
    found: Sequence[NearCinema], page: int, pages: int, member: Member, programme: Programme, now: datetime, serial: str
) -> Reply:
    asked = member.request
    when = request.times(asked.window, now) if asked.window != Window() else None
    wanted = text(dotted(*request.wanted(asked.wishes), when), 300)
    if not found:
        nothing = f"I know no cinema near there with a showing{f' that fits: {wanted}' * bool(wanted)}."
        return say(nothing, footnotes(limits_note(member), ()), buttons=[[OTHER_LISTS]])
    lines = (
        f"{number}. {dotted(bold(one.cinema.name), trip_to(one.cinema, one.minutes, member), _films(one))}"
        for number, one in enumerate(found, 1)
    )
    numbers = [press(str(number), "cinema", key_of(one.cinema)) for number, one in enumerate(found, 1)]
    return say(
        f"{dotted('The nearest cinemas', wanted)}.{page_number(page, pages)}",
        "",
        *lines,
        footnotes([*limits_note(member), travel_note(member), *programme.notes], place_credits(member, programme)),
        buttons=[numbers, page_buttons(page, pages, serial), [OTHER_LISTS]],
    )


def which_branch(branches: Sequence[Cinema]) -> Reply:
    choices = [press(one.name, "cinema", key_of(one)) for one in sorted(branches, key=lambda one: one.name)]
    return say("Which one?", buttons=in_rows(choices[:MOST_BRANCHES], 2))


def cinema(facts: CinemaFacts, topics: Sequence[Topic], member: Member, programme: Programme) -> Reply:
    """It owns up to a gap only in what was asked."""
    one, away = facts.near.cinema, trip_to(facts.near.cinema, facts.near.minutes, member)
    place = member.request.place
    return say(
        bold(one.name),
        text(one.address, 300)
        or ("I have no address for it, but Directions has the spot." * (Topic.ADDRESS in topics) or None),
        f"About {away} from {text(place.name)}." if away and place and not member.request.other_place else None,
        "Tell me where you are, and I'll say how far it is." if Topic.DISTANCE in topics and not place else None,
        _access(facts),
        "I don't know its prices or what it offers, so do ask it." if {Topic.PRICE, Topic.DETAIL} & {*topics} else None,
        "I have no link for it." if Topic.LINK in topics and not one.url else None,
        footnotes(programme.notes, programme.credits),
        buttons=[
            [press("What's on", "on-at", key_of(one))],
            [Button("Website", url=one.url) if one.url else None, directions(one, member.mode)],
        ],
    )


def _films(one: NearCinema) -> str:
    if one.films_today:
        return f"{counted(one.films_today, 'film')} still today"
    return f"{counted(one.films_this_week, 'film')} this week" if one.films_this_week else ""


def _access(facts: CinemaFacts) -> str:
    """The listings tell of showings, not of buildings, and their silence is not a no."""
    needs = [need for need in Access if need is not Access.NO_FLASHING]
    listed = [
        f"{request.ACCESS[need]} at {'all' if facts.access[need] == facts.showings else facts.access[need]}"
        for need in needs
        if facts.access[need]
    ]
    if not listed:
        return "Its listings say nothing of access, so ask the cinema."
    unknown = "" if facts.access[Access.WHEELCHAIR] else " They do not mention wheelchairs, so ask the cinema."
    return f"Of its {counted(facts.showings, 'showing')} this week, the listings give {', '.join(listed)}.{unknown}"
