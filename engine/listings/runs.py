"""How long a film has been in cinemas."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

from engine.domain.cinema_day import cinema_date
from engine.domain.film import Film
from engine.domain.programme import Programme
from engine.listings.releases import is_old

WEEK = timedelta(days=7)
DAYS_OF_A_RUN = 5  # In a week. Previews and festivals take fewer.
LONGEST_RUN_WEEKS = 26  # A film that is on after this has come back.


def with_openings(programme: Programme) -> Programme:
    """A film whose opening day no source gives has opened by the first day on which it is seen to be on a run."""
    today, days = cinema_date(programme.published_at), defaultdict(set)
    for showing in programme.showings:
        if today <= (day := cinema_date(showing.starts)) < today + WEEK:
            days[showing.film_id].add(day)
    opened = {
        id_: replace(film, opened=min(days[id_]))
        for id_, film in programme.films.items()
        if film.opened is None and len(days[id_]) >= DAYS_OF_A_RUN
    }
    return replace(programme, films={**programme.films, **opened})


def weeks_on(film: Film, today: date) -> int:
    """Whole weeks of a first run. It is 0 for a revival, and if the opening day is unknown."""
    weeks = (today - film.opened) // WEEK if film.opened and not is_old(film, today.year) else 0
    return weeks if 0 < weeks <= LONGEST_RUN_WEEKS else 0
