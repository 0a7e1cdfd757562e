"""Answers the dialogue's request as a list, a page at a time."""

import asyncio
from dataclasses import replace

from sqlalchemy import Connection

from bot.messages.reply import File, Reply
from bot.services.cinemas import nearest
from bot.services.turn import Turn
from bot.store.people.lists import still_wanted
from bot.store.people.plans import plans_of
from bot.store.people.viewings import find_film
from bot.views.lists import films, showtimes, two_films
from bot.views.picks import questions
from engine.browse.browser import FilmTimes
from engine.browse.lists import FilmList, film_list
from engine.browse.two_films import find_pairs
from engine.domain.cinema_day import cinema_date
from engine.domain.party import Member, Party
from engine.domain.programme import Showing
from engine.domain.request import Window, Wishes, bounds
from engine.language.change import Intent

_NEED_A_PLACE = (Intent.NEAREST_CINEMAS, Intent.TWO_FILMS)


async def browse(turn: Turn, member: Member) -> list[Reply]:
    kind, asked = turn.dialogue.intent, member.request.wishes
    if member.request.place is None and (kind in _NEED_A_PLACE or turn.dialogue.browsing.picture):
        turn.remember(awaiting="place")
        return [questions.where_are_you(turn.snapshot.programme, member)]
    party, serial = turn.snapshot.browser.party_of(member, turn.now), turn.offer()
    turn.ask_for(wishes=replace(asked, unchecked=()))
    if kind is Intent.NEAREST_CINEMAS:
        return [nearest(turn, party, serial)]
    if kind is Intent.TWO_FILMS:
        return [await _two_films(turn, party)]
    if kind is Intent.WHERE and not names_an_event(turn, asked):
        subject = Wishes(titles=asked.titles, people=asked.people, formats=asked.formats, cinemas=asked.cinemas)
        found = turn.snapshot.browser.showtimes(member, subject, turn.now)
        return [list_showings(turn, member, found, subject, serial)]
    return await _films(turn, party, serial)


def list_showings(turn: Turn, member: Member, found: FilmTimes, subject: Wishes, serial: str = "") -> Reply:
    """Only the dialogue's own list, which has a `serial`, can be paged."""
    member = replace(member, request=replace(member.request, other_place=None))
    page = turn.dialogue.browsing.page if serial else 0
    reply = showtimes.showtimes(found, turn.snapshot.programme, subject, member, turn.now, page, serial)
    if found.showings:
        turn.remember(shown=tuple(group[0].id for group in showtimes.on_page(found, page)))
    return reply


def describe_event(turn: Turn, showing: Showing, member: Member) -> Reply:
    """All its dates, whichever day the list was for."""
    browser, member = turn.snapshot.browser, replace(member, request=replace(member.request, other_place=None))
    found = browser.event_times(member, showing.film_id, turn.now)
    return showtimes.event(browser.film_or_event(showing), showing, found, member, turn.snapshot.programme, turn.now)


def names_an_event(turn: Turn, wishes: Wishes) -> bool:
    """By a title that no listed film has."""
    browser = turn.snapshot.browser
    if not wishes.titles or browser.table.having("title", wishes.titles).any():
        return False
    return bool(browser.events.named(wishes.titles).any())


async def _films(turn: Turn, party: Party, serial: str) -> list[Reply]:
    kind, state = turn.dialogue.intent, turn.dialogue.browsing
    watchlist = await _watchlist(turn) if kind is Intent.WATCHLIST else set()
    if kind is Intent.WATCHLIST and not watchlist:
        return [films.EMPTY_WATCHLIST]
    found = await asyncio.to_thread(
        film_list, turn.snapshot.browser, kind, party, turn.now, state.page, watchlist, anywhere=state.anywhere
    )
    with_picture = state.picture and found.entries
    turn.remember(shown=tuple(entry.showing.id for entry in found.entries))
    turn.remember(browsing=replace(state, page=found.page, picture=False))
    listed = films.film_list(found, kind, party[0], turn.snapshot.programme, turn.now, serial)
    return [await _week_picture(turn, found), listed] if with_picture else [listed]


async def _watchlist(turn: Turn) -> set[str]:
    def read(connection: Connection) -> set[str]:
        rows = still_wanted(connection, turn.event.user_id)
        return {find_film(turn.snapshot.films, row.film_id, row.ref).id for row in rows}

    return await turn.services.database.read(read)


async def _week_picture(turn: Turn, found: FilmList) -> Reply:
    from bot.views.lists.week_picture import week_picture

    first_day = cinema_date(bounds(found.window or Window(), turn.now)[0])
    cinemas = turn.snapshot.programme.cinemas
    picture = await asyncio.to_thread(week_picture, found.entries, first_day, found.listed_until, cinemas)
    return Reply(films.week_caption(found, turn.now), file=File("week.png", picture))


async def _two_films(turn: Turn, party: Party) -> Reply:
    planned = [plan.showing_id for plan in await turn.services.database.read(plans_of, turn.event.user_id)]
    found = await asyncio.to_thread(find_pairs, turn.snapshot.browser, party, turn.now, planned)
    turn.remember(shown=tuple(showing.id for pair in found.pairs for showing in (pair.first, pair.second)))
    return two_films.pairs(found, planned, party[0], turn.snapshot.programme, turn.now)
