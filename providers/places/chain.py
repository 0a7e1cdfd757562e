"""The geocoder that the bot uses: the cache, then each source in turn."""

import hashlib
import json
from collections.abc import Sequence
from datetime import timedelta
from string import capwords

from engine.domain.place import Area, Place, Point
from engine.gazetteer.words import MAX_PLACE_CHARACTERS, words
from engine.ports import Cache
from providers.net.fallbacks import DEADLINE_SECONDS, Fallbacks
from providers.places.matches import PlaceKind, PlaceMatch, PlaceSource, choose, label, within

KEEP = timedelta(days=29)  # Google allows 30, and the last is left for the sweep that deletes it.
_KEEP_MISS = timedelta(hours=1)


class GeocoderChain:
    def __init__(
        self, sources: Sequence[PlaceSource], cache: Cache, area: Area, deadline: float = DEADLINE_SECONDS
    ) -> None:
        self._sources = {type(source).__name__: source for source in sources}
        self._fallbacks = Fallbacks(sources, deadline)
        self._cache, self._area = cache, area

    async def find(self, text: str, *, user: str = "") -> list[Place]:
        text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
        if len(text) > MAX_PLACE_CHARACTERS or not words(text):
            return []
        # Hashed, so that the cache holds nothing that anyone typed.
        asked = (words(text), self._area.centre.rounded(1), list(self._sources))
        key = "place:" + hashlib.sha256(repr(asked).encode()).hexdigest()
        if kept := await self._cache.get(key):
            name, rows = json.loads(kept)
            credit = self._sources[name].credit
            return [Place(known or label(_as_a_name(text)), Point(lat, lon), credit) for known, lat, lon in rows]
        source, matches = await self._fallbacks.first(lambda source: source.search(text, user))
        chosen = choose(text, matches, self._area)
        if self._may_keep(source, chosen):
            rows = [
                (match.place.name if source.names_may_be_kept else "", match.place.point.lat, match.place.point.lon)
                for match in chosen
            ]
            await self._cache.put(key, json.dumps([type(source).__name__, rows]).encode(), KEEP if rows else _KEEP_MISS)
        return [match.place for match in chosen]

    async def name(self, point: Point, *, user: str = "") -> Place | None:
        """Never cached: an entry would show where somebody was."""
        source, name = await self._fallbacks.first(lambda source: source.neighbourhood(point.rounded(3), user))
        return Place(name, point, source.credit) if name else None

    def _may_keep(self, source: PlaceSource, chosen: Sequence[PlaceMatch]) -> bool:
        if any(match.kind is PlaceKind.ADDRESS for match in chosen):
            return False
        # With no name kept, the typed words stand in. They cannot tell namesakes apart, or show a match far away.
        return source.names_may_be_kept or (len(chosen) < 2 and all(within(self._area, m.place.point) for m in chosen))


def _as_a_name(text: str) -> str:
    return capwords(text) if text.islower() else text
