"""Films that someone wants to see, and the one alert when each comes near them."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection

from bot.messages.event import Trigger
from bot.messages.outcome import deferred
from bot.messages.reply import Reply
from bot.services.conversation.edits import save_films_undoably
from bot.services.members import member_of
from bot.services.plans.quiet_hours import in_daytime
from bot.services.turn import Feature, Turn, one_of
from bot.services.viewings import known_film, typed_films
from bot.store.people.lists import (
    ListEntry,
    ListName,
    clear_watchlist,
    mark_told,
    put_on_list,
    still_wanted,
    take_off_list,
)
from bot.store.people.viewings import find_film
from bot.views.taste import watchlist as view
from engine.domain.film import Film
from engine.domain.people import Viewer
from engine.domain.place import Place
from engine.domain.programme import Showing
from engine.domain.request import Request, Window

feature = Feature()

CHECK = "watchlist"
FIRST_CHECK_AFTER = timedelta(minutes=10)
CHECK_EVERY = timedelta(hours=6)
LOOK_AHEAD = timedelta(days=90)

Wanted = list[tuple[ListEntry, Film]]


@feature.command("watchlist", "Films to tell you about")
async def watchlist(turn: Turn) -> list[Reply]:
    if title := turn.event.text.strip():
        return add_titled(turn, title)
    return [_page(turn, await _wanted(turn), "")]


def add_titled(turn: Turn, title: str) -> list[Reply]:
    films = typed_films(turn, title)
    return add(turn, films[0]) if len(films) == 1 else [view.which_film(title, films)]


@feature.button("watchlist")
async def turn_page(turn: Turn) -> list[Reply]:
    return [_page(turn, await _wanted(turn), turn.event.text)]


@feature.button("watch")
async def watch(turn: Turn) -> list[Reply]:
    return [replace(reply, edits=turn.event.message_id) for reply in add(turn, known_film(turn, turn.event.text))]


@feature.button("unwatch")
async def unwatch(turn: Turn) -> list[Reply]:
    film_id, page = turn.parts(2)
    wanted = await _wanted(turn)
    gone = [(row, film) for row, film in wanted if film_id in (row.film_id, film.id)]
    if not gone:
        return [_page(turn, wanted, "")]
    turn.save(take_off_list, ListName.WATCHLIST, [row.film_id for row, _ in gone])
    return [_page(turn, [entry for entry in wanted if entry not in gone], page, removed=gone[0][1])]


@feature.button("unwatch-all")
async def clear(turn: Turn) -> list[Reply]:
    if not turn.event.text:
        return [view.clear_all(turn.offer())]
    if turn.chosen([True, False]):
        turn.save(clear_watchlist)
        wanted = []
    else:
        wanted = await _wanted(turn)
    turn.offer()
    return [_page(turn, wanted, "0")]


@feature.button("alerts")
async def alerts(turn: Turn) -> list[Reply]:
    set_alerts(turn, on=one_of({"on": True, "off": False}, turn.event.text))
    return [view.alerts_set(turn.preferences)]


def set_alerts(turn: Turn, *, on: bool) -> None:
    turn.prefer(watch_alerts=on)
    if on:
        turn.schedule(CHECK, turn.now + FIRST_CHECK_AFTER)
    else:
        turn.unschedule(CHECK)


@feature.on(Trigger.JOB, CHECK)
async def check(turn: Turn) -> list[Reply]:
    if not turn.preferences.watch_alerts:
        return []
    if in_daytime(turn.now) != turn.now:
        turn.schedule(CHECK, in_daytime(turn.now))
        return []
    turn.schedule(CHECK, turn.now + CHECK_EVERY)
    wanted = await _wanted(turn)
    untold = {film.id for _, film in wanted} - {film.id for row, film in wanted if row.told}
    if not (news := _first_showings(turn, untold, turn.preferences.places.values())):
        return []
    turn.save(mark_told, [row.film_id for row, film in wanted if film.id in news])
    programme = turn.snapshot.programme
    soonest = sorted(((programme.films[id], showing) for id, showing in news.items()), key=lambda new: new[1].starts)
    return [view.alert(soonest, programme, turn.now)]


def add(turn: Turn, film: Film) -> list[Reply]:
    near = _first_showings(turn, [film.id], _known_places(turn)).get(film.id)
    entry = ListEntry(film.id, film.ref, told=near is not None, at=turn.now)
    save_films_undoably(turn, [film.id], deferred(put_on_list, turn.event.user_id, ListName.WATCHLIST, [entry]))
    if turn.preferences.watch_alerts is None:  # Adding a film asks for its alert, unless they have said no before.
        set_alerts(turn, on=True)
    return [view.added(film, near, turn.snapshot.programme, turn.preferences, turn.now)]


def _page(turn: Turn, wanted: Wanted, page: str, removed: Film | None = None) -> Reply:
    """With a page's number, it replaces the message whose button was pressed."""
    films = {film.id: film for _, film in wanted}
    near = _first_showings(turn, films, _known_places(turn))
    entries = sorted(
        ((film, near.get(id)) for id, film in films.items()), key=lambda e: (not e[1], e[0].title.casefold())
    )
    undoable = bool(removed and turn.snapshot.films.get(removed.id))
    number = int(page) if page.isascii() and page.isdigit() else 0
    reply = view.watchlist(
        entries, number, turn.snapshot.programme, turn.preferences, turn.now, removed, undoable=undoable
    )
    return replace(reply, edits=turn.event.message_id) if page else reply


async def _wanted(turn: Turn) -> Wanted:
    def read(connection: Connection) -> Wanted:
        rows = still_wanted(connection, turn.event.user_id)
        return [(row, find_film(turn.snapshot.films, row.film_id, row.ref)) for row in rows]

    return await turn.services.database.read(read)


def _known_places(turn: Turn) -> list[Place]:
    return list(filter(None, (*turn.preferences.places.values(), turn.dialogue.request.place)))


def _first_showings(turn: Turn, film_ids: Collection[str], places: Iterable[Place]) -> dict[str, Showing]:
    """Each film's first showing that suits the user's settings, from any of the places."""
    window = Window(turn.now, turn.now + LOOK_AHEAD)
    members = (member_of(turn, Request(place, window), Viewer(), turn.preferences) for place in places)
    return turn.snapshot.browser.first_showings(film_ids, members, turn.now)
