"""Larkhaven, a made-up city whose cinemas show real films, for trying Matinee with no key and no network."""

import tomllib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.domain.place import Area, Point

SAMPLE_AREA = Area(Point(52.95, -0.45), 15, "GB")
ZONE = "Europe/London"
NOTE = "This is Larkhaven, a made-up sample city. Try Old Town, Harbourside or Northgate."
DAYS = range(-1, 8)  # Yesterday's late shows start today.
DAY_BEGINS = time(5)
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class SampleCity:
    async def feed(self, now: datetime) -> Feed:
        """The week from `now`. A date's showings are the same whenever they are asked for."""
        city = _city()
        today = now.astimezone(ZoneInfo(ZONE)).date()
        days = [today + timedelta(days=ahead) for ahead in DAYS]
        cinemas = tuple(
            Cinema(key, row["name"], Point(*row["at"]), ZONE, row["address"], row.get("chain", ""), _link(key))
            for key, row in city["cinemas"].items()
        )
        listings = tuple(
            _listing(key, slot, city["films"][slot["film"]], days)
            for key, row in city["cinemas"].items()
            for slot in row["shows"]
        )
        return Feed(cinemas, listings, now, notes=(NOTE,))


@cache
def _city() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("sample_city.toml").read_text(encoding="utf-8"))


def _listing(cinema_id: str, slot: dict[str, Any], film: dict[str, Any], days: list[date]) -> Listing:
    flags = frozenset(slot.get("flags", "").split() + ["wheelchair"] * slot.get("step_free", True))
    if "language" in film:
        flags |= {f"language:{film['language'].lower()}", "subtitled"}
    notes = "\n".join(filter(None, (slot.get("notes"), film.get("warning"))))
    performances = tuple(
        Performance(
            starts,
            _link(cinema_id, slot["film"], f"{starts:%Y%m%d-%H%M}"),
            notes=notes,
            sold_out=slot.get("sold_out", False),
            flags=flags,
        )
        for starts in _starts(slot, days)
    )
    return Listing(
        cinema_id,
        slot.get("listed_as", "{}").format(film["title"]),
        performances,
        year=film.get("year"),
        directors=tuple(film.get("directors", ())),
        cast=tuple(film.get("cast", ())),
        genres=tuple(film.get("genres", "").split()),
        runtime_minutes=film["minutes"],
        certificate=film.get("certificate", ""),
        synopsis=film.get("synopsis", ""),
    )


def _starts(slot: dict[str, Any], days: list[date]) -> Iterator[datetime]:
    for day in days:
        if "days" not in slot or WEEKDAYS[day.weekday()] in slot["days"]:
            for clock in map(time.fromisoformat, slot["times"].split()):
                yield datetime.combine(day + timedelta(days=clock < DAY_BEGINS), clock, ZoneInfo(ZONE))


def _link(*path: str) -> str:
    return "/".join(("https://example.org", *path))
