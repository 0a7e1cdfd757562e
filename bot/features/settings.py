"""Standing wishes: places, travel, cinemas, an age limit, languages, access needs and unprompted messages."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.features.asking import read
from bot.features.locating import find_places, place_to_keep
from bot.features.turn import Feature, StaleButtonError, Turn, one_of
from bot.features.watchlist import set_alerts
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.views import questions
from bot.views import settings as view
from engine.domain.place import Place

feature = Feature()


@feature.command("settings", "Places, travel, cinemas, age limit and access needs")
@feature.button("settings")
async def settings(turn: Turn) -> list[Reply]:
    page = turn.event.text.strip().lower()
    return [_page(turn, page)]


@feature.button("set")
async def chosen(turn: Turn) -> list[Reply]:
    """A button names the state that it sets, so a double tap does no more than one."""
    name, key, wanted = turn.parts(3)
    setting = one_of(_settings(turn), name)
    value, old = one_of(setting.options, key), getattr(turn.preferences, name)
    if isinstance(old, frozenset):
        value = old | {value} if wanted == "on" else old - {value}
    if name == "watch_alerts":
        set_alerts(turn, on=value)
    turn.prefer(**{name: value})
    return [_page(turn, setting.page)]


@feature.button("save-place")
async def ask_place(turn: Turn) -> list[Reply]:
    name = one_of({name: name for name in view.PLACES}, turn.event.text)
    turn.remember(awaiting="saved-place", about=name)
    return [view.where_is(name)]


@feature.on(Trigger.TEXT, "saved-place")
@feature.on(Trigger.LOCATION, "saved-place")
async def place_given(turn: Turn) -> list[Reply]:
    point, text = turn.event.point, turn.event.text
    places = [await place_to_keep(turn, point)] if point else await find_places(turn, read(turn, text).place or text)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)), button="saved-place")]
    if not places:
        turn.remember(awaiting="saved-place")
        return [questions.unknown_place(text, turn.edition.programme)]
    return _keep(turn, places[0])


@feature.button("saved-place")
async def place_chosen(turn: Turn) -> list[Reply]:
    return _keep(turn, turn.chosen(turn.dialogue.places))


@feature.button("drop-place")
async def drop_place(turn: Turn) -> list[Reply]:
    turn.prefer(places={name: place for name, place in turn.preferences.places.items() if name != turn.event.text})
    return [_page(turn, "places")]


@feature.button("cinemas")
async def ask_cinemas(turn: Turn) -> list[Reply]:
    if turn.event.text == "clear":
        turn.prefer(favourite_cinemas=frozenset(), excluded_cinemas=frozenset())
        return [_page(turn, "cinemas")]
    question = one_of(view.WHICH_CINEMAS, turn.event.text)
    turn.remember(awaiting="cinemas", about=turn.event.text)
    return [question]


@feature.on(Trigger.TEXT, "cinemas")
async def cinemas_given(turn: Turn) -> list[Reply]:
    said = [read(turn, f"at {name}").wishes for name in turn.event.text.replace(" and ", ",").split(",")[:20]]
    named = frozenset().union(*(wishes.cinemas | wishes.no_cinemas for wishes in said))
    if not named:
        return [view.unknown_cinema(turn.dialogue.about, turn.edition.programme)]
    liked, excluded = turn.preferences.favourite_cinemas - named, turn.preferences.excluded_cinemas - named
    if turn.dialogue.about == "favourite":
        turn.prefer(favourite_cinemas=liked | named, excluded_cinemas=excluded)
    else:
        turn.prefer(favourite_cinemas=liked, excluded_cinemas=excluded | named)
    return [_page(turn, "cinemas")]


def _keep(turn: Turn, place: Place) -> list[Reply]:
    if turn.dialogue.about not in view.PLACES:
        raise StaleButtonError
    turn.prefer(places={**turn.preferences.places, turn.dialogue.about: place})
    return [_page(turn, "places")]


def _settings(turn: Turn) -> Mapping[str, view.Setting[Any]]:
    return view.settings(
        turn.services.area.country, turn.edition.recommender.board.languages | turn.preferences.languages
    )


def _page(turn: Turn, page: str) -> Reply:
    reply = view.page(page, turn.preferences, _settings(turn))
    from_settings = turn.event.trigger is Trigger.BUTTON and turn.event.text
    return replace(reply, edits=turn.event.message_id) if from_settings else reply
