"""Clusterflick's London listings, from a folder laid out like its site."""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.domain.place import Area, Credit, Point
from providers.showtimes.text import link, names, runtime, words, year

LONDON = Area(Point(51.5074, -0.1278), 35, "GB")
CREDIT = Credit("Screening data from Clusterflick - clusterflick.com (CC BY 4.0)", "https://clusterflick.com")
FLAGS = {"audioDescription": "audio-description", "babyFriendly": "baby-friendly", "hardOfHearing": "hard-of-hearing"}


class Clusterflick:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def feed(self, now: datetime) -> Feed:
        return await asyncio.to_thread(self._read)

    def _read(self) -> Feed:
        index = json.loads((self._folder / "datasets/index.json").read_bytes())
        cinemas, listings = [], []
        for key, venue in index["venues"].items():
            point = Point(venue["geo"]["lat"], venue["geo"]["lon"])
            cinemas.append(
                Cinema(
                    key,
                    venue["name"],
                    point,
                    "Europe/London",
                    venue["address"],
                    words(venue.get("groupName")),
                    link(venue.get("url")),
                )
            )
            listings += [
                _listing(key, row) for row in json.loads((self._folder / venue["data"].lstrip("/")).read_bytes())
            ]
        return Feed(
            tuple(cinemas), tuple(listings), datetime.fromisoformat(index["releases"]["data"]["publishedAt"]), (CREDIT,)
        )


def _listing(cinema_id: str, row: dict[str, Any]) -> Listing:
    facts = row["overview"]
    performances = tuple(
        Performance(
            datetime.fromtimestamp(p["time"] / 1000, UTC),
            link(p.get("bookingUrl")),
            words(p.get("screen")),
            words(p.get("notes")),
            bool(p["status"].get("soldOut")),
            frozenset(FLAGS.get(k, k) for k, on in p.get("accessibility", {}).items() if on),
        )
        for p in row["performances"]
    )
    return Listing(
        cinema_id,
        row["title"],
        performances,
        link(row.get("url")),
        year(facts.get("year")),
        names(facts.get("directors")),
        names(facts.get("actors")),
        names(facts.get("categories")),
        runtime(facts.get("duration", 0) / 60_000),
        words(facts.get("classification")),
        trailer_url=link(facts.get("trailer")),
        category=words(row.get("category")),
    )
