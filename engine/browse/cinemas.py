"""The cinemas themselves."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from engine.browse.browser import Browser
from engine.browse.lists import as_wished, the_week
from engine.browse.reach import Reach
from engine.domain.listing import Access, Cinema
from engine.domain.party import Party
from engine.domain.request import Window
from engine.stages.filters import inside, on_sale


@dataclass(frozen=True, slots=True)
class NearCinema:
    cinema: Cinema
    minutes: int | None
    films_today: int  # That the party can still go to.
    films_this_week: int


@dataclass(frozen=True, slots=True)
class CinemaFacts:
    near: NearCinema
    showings: int  # In the coming week.
    access: Mapping[Access, int]  # How many of those list each. A cinema may offer more than it lists.


def nearest_cinemas(browser: Browser, party: Party, now: datetime) -> list[NearCinema]:
    """Those with a showing this week, or in the party's window, that meets their wishes, limits and needs."""
    table, request, reach = browser.table, party[0].request, Reach.of(browser.table, party, now)
    window = the_week(now) if request.window == Window() else request.window
    fits = reach.possible & as_wished(table, request.wishes) & inside(table, window, now)
    fits &= reach.near if request.within_minutes else reach.around
    found = _near_cinemas(browser, reach, party, now)
    return sorted((found[at] for at in np.unique(table.cinema[fits])), key=lambda one: (one.minutes, one.cinema.name))


def cinema_facts(browser: Browser, cinema: Cinema, party: Party, now: datetime) -> CinemaFacts:
    table, number = browser.table, browser.table.cinemas.index(cinema)
    week = (table.cinema == number) & on_sale(table, now) & inside(table, the_week(now), now)
    access = {need: int((week & table.having("access", [need])).sum()) for need in Access}
    near = _near_cinemas(browser, Reach.of(table, party, now), party, now)[number]
    return CinemaFacts(near, int(week.sum()), access)


def _near_cinemas(browser: Browser, reach: Reach, party: Party, now: datetime) -> list[NearCinema]:
    table, fits = browser.table, reach.possible & as_wished(browser.table, party[0].request.wishes)

    def films(window: Window) -> list[int]:
        on = np.zeros((len(table.cinemas), len(table.films)), dtype=bool)
        kept = fits & inside(table, window, now)
        on[table.cinema[kept], table.film[kept]] = True
        return list(map(int, on.sum(axis=1)))

    counts = zip(table.cinemas, films(Window()), films(the_week(now)), strict=True)
    return [NearCinema(cinema, reach.minutes_to(at), today, week) for at, (cinema, today, week) in enumerate(counts)]
