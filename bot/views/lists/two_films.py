"""Pairs of films for one day."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot.messages.reply import Reply
from bot.views.lists.paging import OTHER_LISTS, limits_note, place_credits, travel_note, trip_to
from bot.views.picks import request
from bot.views.picks.answer import CHANGE_OUTING, cautions, to_five_minutes, without_children
from bot.views.picks.ruled_out import why_not
from bot.views.wording import dotted, film_line, footnotes, length, press, say, text, trip, when
from engine.browse.two_films import FilmPair, FilmPairs
from engine.domain.party import Member
from engine.domain.programme import Programme, Showing


def pairs(found: FilmPairs, planned: Collection[str], member: Member, programme: Programme, now: datetime) -> Reply:
    asked = member.request
    wanted = dotted(*request.wanted(asked.wishes))
    heading = text(f"Two films, {request.times(found.window, now)}{f': {wanted}' * bool(wanted)}.", 400)
    if not found.pairs:
        return say(
            heading,
            text(why_not(found.ruled_out), 400) or "No two fit into one day within your reach, with time between.",
            footnotes(limits_note(member), ()),
            buttons=[[CHANGE_OUTING, without_children(member)], [OTHER_LISTS]],
        )
    showings = [showing for pair in found.pairs for showing in (pair.first, pair.second)]
    notes = [*cautions(showings, member), *limits_note(member), f"End times are approximate. {travel_note(member)}"]
    going = [press(f"Going to {n}", "both", pair.first.id, pair.second.id) for n, pair in enumerate(found.pairs, 1)]
    return say(
        f"No two fit {request.times(asked.window, now)}." if found.is_later else None,
        heading,
        *(line for n, pair in enumerate(found.pairs, 1) for line in _pair(n, pair, planned, member, programme, now)),
        footnotes([*notes, *programme.notes], place_credits(member, programme)),
        buttons=[going, [CHANGE_OUTING, OTHER_LISTS]],
    )


def _pair(
    number: int, pair: FilmPair, planned: Collection[str], member: Member, programme: Programme, now: datetime
) -> Sequence[str]:
    def what(showing: Showing) -> str:
        return dotted(film_line(programme.films[showing.film_id], showing), "your plan" * (showing.id in planned))

    def out(ends: datetime | None) -> str | None:
        return f"out about {to_five_minutes(ends):%H:%M}" if ends else None

    first, second = (programme.cinemas[showing.cinema_id] for showing in (pair.first, pair.second))
    spare = length(pair.spare_minutes)
    between = f"{trip(pair.minutes_between, pair.mode_between)}, with {spare} to spare"
    return (
        "",
        f"{number}. {what(pair.first)}",
        dotted(
            f"{when(pair.first.starts, now)} {text(first.name)}",
            trip_to(first, pair.minutes_to_first, member),
            out(pair.first_ends),
        ),
        f"<i>then {between if pair.minutes_between else f'a break of {spare}'}</i>",
        what(pair.second),
        dotted(
            f"{pair.second.starts:%H:%M} {text(second.name) if pair.minutes_between else 'same cinema'}",
            out(pair.second_ends),
        ),
    )
