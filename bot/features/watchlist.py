"""Films that someone wants to see, and the one alert when each comes near them."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from bot.features.daytime import in_daytime
from bot.features.members import member_of, own_viewer
from bot.features.rating import known_film, typed_films
from bot.features.turn import Feature, Turn, one_of
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.lists import Listed, ListName, on_list, put_on_list, take_off_lists
from bot.store.viewings import find_film
from bot.views import watchlist as view
from engine.domain.film import Film
from engine.domain.programme import Showing
from engine.domain.request import Request, Window
from engine.stages.sieve import sieve
from engine.stages.trips import Trips

feature = Feature()

CHECK = "watchlist"
CHECK_EVERY = timedelta(hours=6)
LOOK_AHEAD = timedelta(days=14)


@feature.command("watchlist", "Films to tell you about")
@feature.button("watchlist")
async def watchlist(turn: Turn) -> list[Reply]:
    if turn.event.trigger is Trigger.COMMAND and (title := turn.event.text.strip()):
        films = typed_films(turn, title)
        return await _add(turn, films[0]) if len(films) == 1 else [view.which_film(title, films)]
    wanted, near = await _wanted(turn), await _first_showings(turn)
    entries = sorted(wanted, key=lambda entry: (entry[1].id not in near, entry[1].title.casefold()))
    page = int(turn.event.text) if turn.event.text in map(str, range(len(entries))) else 0
    reply = view.watchlist(
        [(row.film_id, film, near.get(film.id)) for row, film in entries], page, turn.preferences, turn.now
    )
    return [replace(reply, edits=turn.event.message_id if turn.event.text else None)]


@feature.button("watch")
async def watch(turn: Turn) -> list[Reply]:
    return await _add(turn, known_film(turn, turn.event.text))


@feature.button("unwatch")
async def unwatch(turn: Turn) -> list[Reply]:
    turn.save(take_off_lists, turn.parts(1))
    return [view.REMOVED]


@feature.button("alerts")
async def alerts(turn: Turn) -> list[Reply]:
    set_alerts(turn, on=one_of({"on": True, "off": False}, turn.event.text))
    return [view.alerts_set(turn.preferences)]


def set_alerts(turn: Turn, *, on: bool) -> None:
    turn.prefer(watch_alerts=on)
    if on:
        turn.schedule(CHECK, in_daytime(turn.now + timedelta(minutes=10)))
    else:
        turn.unschedule(CHECK)


@feature.on(Trigger.JOB, CHECK)
async def check(turn: Turn) -> list[Reply]:
    if not turn.preferences.watch_alerts:
        return []
    if in_daytime(turn.now) != turn.now:
        turn.schedule(CHECK, in_daytime(turn.now))
        return []
    turn.schedule(CHECK, in_daytime(turn.now + CHECK_EVERY))
    near = await _first_showings(turn)
    news = [(row, film) for row, film in await _wanted(turn) if film.id in near and not row.told][: view.MOST_ALERTED]
    turn.save(put_on_list, ListName.WATCHLIST, [replace(row, told=True) for row, _ in news])
    return [view.alert([near[film.id] for _, film in news], turn.edition.programme, turn.now)] if news else []


async def _add(turn: Turn, film: Film) -> list[Reply]:
    showing = (await _first_showings(turn)).get(film.id)
    turn.save(put_on_list, ListName.WATCHLIST, [Listed(film.id, film.ref, told=showing is not None)])
    if turn.preferences.watch_alerts is None:  # Adding a film asks for its alert, unless they have said no before.
        set_alerts(turn, on=True)
    return [view.added(film, showing, turn.edition.programme, turn.preferences, turn.now)]


async def _wanted(turn: Turn) -> list[tuple[Listed, Film]]:
    rows = await turn.services.database.read(on_list, turn.event.user_id, ListName.WATCHLIST)
    found = {(film := find_film(turn.edition.films, row.film_id, row.ref)).id: (row, film) for row in rows}
    return list(found.values())


async def _first_showings(turn: Turn) -> dict[str, Showing]:
    """Each film's first showing that suits the user, from any place that they have saved."""
    board, now, viewer = turn.edition.recommender.board, turn.now, replace(await own_viewer(turn), viewings=())
    near = np.zeros(len(board.showings), dtype=bool)
    for place in turn.preferences.places.values():
        party = [member_of(turn, Request(place, Window(now, now + LOOK_AHEAD)), viewer, turn.preferences)]
        trips = Trips(board, party, now)
        near |= trips.keep_reachable(sieve(board, party, trips, now).time, trips.estimate)
    rows = np.flatnonzero(near)
    firsts = rows[np.unique(board.film[rows], return_index=True)[1]]
    return {board.showings[row].film_id: board.showings[row] for row in firsts}
