"""Small programmes, written in the test that reads them."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from engine.domain.film import Certificate, Film
from engine.domain.listing import Cinema
from engine.domain.party import Member
from engine.domain.people import Viewer
from engine.domain.place import Mode, Place, Point
from engine.domain.programme import Programme, Showing
from engine.domain.request import Request, Window, Wishes
from engine.ports import Ratings
from engine.recommend import Recommender
from providers.travel.estimate import EstimateRouter

ZONE = ZoneInfo("Europe/London")
NOW = datetime(2025, 1, 24, 17, tzinfo=ZONE)
HOME = Place("Home", Point(52.0, -1.0))
AGES = {"U": 0, "PG": 5, "12A": 12, "15": 15, "18": 18}


def cinema(name="Rex", km=0.5, **facts):
    """`km` north of HOME. Each kilometre is a walk of just under 16 minutes."""
    return Cinema(name, name, Point(HOME.point.lat + km / 111.195, HOME.point.lon), **{"zone": ZONE.key, **facts})


def film(title, *genres, stars=3.0, **facts):
    return Film(title, title, genres=genres, review_score=stars / 5, **facts)


def at(clock, days=0):
    hour, minute = map(int, clock.split(":"))
    return NOW.replace(hour=hour, minute=minute) + timedelta(days=days)


REX = cinema()


def show(film, starts="20:00", cinema=REX, certificate="15", runtime=100, **facts):
    starts = at(starts) if isinstance(starts, str) else starts
    rated = Certificate(certificate, AGES[certificate]) if certificate else None
    name = f"{film.id}|{cinema.id}|{starts:%d %H%M}"
    return Showing(name, film.id, cinema.id, film.title, starts, runtime, rated, **facts), film, cinema


class ScoreModel:
    """Rates a film by its review score; a viewer's rating of a film carries over to its genres."""

    def prepare(self, films, demand=None):
        self.films = films
        return self

    def rate(self, viewer, context):
        self.context = context
        stars = np.array([5 * film.review_score for film in self.films])
        taste = [
            sum(seen.rating - 3 for seen in viewer.viewings if seen.rating and set(seen.film.genres) & set(film.genres))
            for film in self.films
        ]
        return Ratings(stars, np.ones_like(stars), {"quality": stars - 3, "taste": np.array(taste, dtype=float)})


def recommender(*shows, also=(), now=NOW, **ports):
    programme = Programme(
        {cinema.id: cinema for _, _, cinema in shows},
        {film.id: film for film in (*(film for _, film, _ in shows), *also)},
        tuple(sorted((showing for showing, _, _ in shows), key=lambda showing: showing.starts)),
        (),
        now,
    )
    return replace(Recommender.prepare(programme, ScoreModel(), EstimateRouter(), now), **ports)


def asking(window=Window(), place=HOME, mode=Mode.WALK, within=None, viewer=Viewer(), **wishes):  # noqa: B008
    typed = {name: frozenset(value) if isinstance(value, set) else value for name, value in wishes.items()}
    return Member(Request(place, window, mode, within, Wishes(**typed)), viewer)


async def titles(engine, *party, now=NOW, count=3):
    return [pick.film.title for pick in (await engine.recommend(party or [asking()], now, count)).picks]
