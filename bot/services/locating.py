"""From a typed or shared place to a point with a name."""

import re
from collections.abc import Collection

from bot.messages.reply import LOCATION_BUTTON_LABEL
from bot.services.turn import Turn
from bot.views.account.typed_settings import USUAL_PLACES
from engine.domain.place import Place, Point
from engine.errors import ProviderError

LONGEST_PLACE = 120
UNSAVED = ("home", "work")  # Words that mean a saved place, and must not be looked up as a name.


def take_saved_place(text: str, names: Collection[str]) -> tuple[str | None, str]:
    """A saved place's name, and the message without it. The parser knows home and work, as in "be home by 10"."""
    for name in sorted(set(names) - set(USUAL_PLACES), key=len, reverse=True):
        spelt = re.escape(name).replace("'", "['’]?")
        pattern = rf"\b(?:near|from|at|around|by)\s+(?:(?:the|my)\s+)?{spelt}(?![\w'’])|^\s*{spelt}\s*$"
        if found := re.search(pattern, text, re.I):
            return name, f"{text[: found.start()]} {text[found.end() :]}"
    return None, text


async def find_places(turn: Turn, text: str) -> list[Place]:
    """Nothing, the place, or several to choose from. The geocoder hears only of what is not known here."""
    words, gazetteer, geocoder = text.strip(" .!?"), turn.snapshot.gazetteer, turn.services.geocoder
    if place := turn.preferences.places.get(words.casefold()) or gazetteer.exact(words):
        return [place]
    if not words or words.casefold() in UNSAVED or words == LOCATION_BUTTON_LABEL or len(words) > LONGEST_PLACE:
        return []
    if mapped := gazetteer.map.find(words):
        return mapped
    try:
        found = await geocoder.find(words, user=str(turn.event.user_id)) if geocoder else []
    except ProviderError:
        found = []
    return found or gazetteer.find(words)


def shared_place(turn: Turn, point: Point) -> Place:
    """The answer waits for no geocoder."""
    return turn.snapshot.gazetteer.name(point)


async def place_to_keep(turn: Turn, point: Point) -> Place:
    """A saved place is shown for a long time, so it is worth a proper name."""
    if named := turn.snapshot.gazetteer.map.name(point):
        return named
    geocoder = turn.services.geocoder
    try:
        named = await geocoder.name(point, user=str(turn.event.user_id)) if geocoder else None
    except ProviderError:
        named = None
    return Place(named.name, point, named.credit) if named else shared_place(turn, point)
