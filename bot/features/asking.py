"""A request in the user's own words: free text, a shared location, /tonight and /like."""

from dataclasses import replace

from bot.features.answering import answer, apply
from bot.features.locating import find_places, shared_place
from bot.features.turn import Feature, Turn
from bot.features.understanding import feel, read, request
from bot.runtime.event import Trigger
from bot.runtime.reply import LOCATION_BUTTON_LABEL, Reply
from bot.views import questions, welcome
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Nudge
from engine.language.parse import parse_when

feature = Feature()

MOST_WORDS_OF_A_PLACE = 8


@feature.on(Trigger.TEXT)
async def message(turn: Turn) -> list[Reply]:
    text = turn.event.text.strip()
    if text == LOCATION_BUTTON_LABEL:
        turn.remember(awaiting="place")
        return [questions.LOCATION_FAILED]
    change = Change(mood_text=text) if turn.event.forwarded else read(turn, text)
    if change.intent in (Intent.GREETING, Intent.THANKS, Intent.HELP):
        turn.remember(awaiting="place" if change.intent is Intent.GREETING else "")
        return [welcome.small_talk(change.intent, turn.edition.programme)]
    return await request(turn, change, text)


@feature.on(Trigger.TEXT, "place")
async def place_given(turn: Turn) -> list[Reply]:
    """After "where are you?", words that mean nothing else are a place, and so is a cinema's name."""
    text = turn.event.text.strip()
    change = read(turn, text)
    if change.place or change.intent is not Intent.RECOMMEND or text == LOCATION_BUTTON_LABEL:
        return await message(turn)
    if turn.edition.gazetteer.exact(text) or (change.wishes.cinemas and turn.edition.gazetteer.find(text)):
        return await request(turn, Change(place=text), text)
    if change == Change(wishes=Wishes(titles=change.wishes.titles)) and change.wishes.titles:
        places = await find_places(turn, text)  # Paddington is a station as well as a bear.
        if any(place.name.casefold().startswith(text.casefold()) for place in places):
            return await request(turn, Change(place=text), text)
    words = change.mood_text.strip(" ,.!?")
    if 0 < len(words.split()) <= MOST_WORDS_OF_A_PLACE and not (await feel(turn, words)).word:
        return await request(turn, replace(change, place=words, mood_text=""), text)
    return await message(turn)


@feature.on(Trigger.TEXT, "time")
async def time_given(turn: Turn) -> list[Reply]:
    change = parse_when(turn.event.text, turn.now, turn.services.area.country)
    return await (message(turn) if change.time_problem else request(turn, change))


@feature.on(Trigger.LOCATION)
async def location(turn: Turn) -> list[Reply]:
    if turn.event.point:
        turn.ask_for(place=shared_place(turn, turn.event.point), passed=frozenset())
    return await answer(turn)


@feature.button("place")
async def place_chosen(turn: Turn) -> list[Reply]:
    turn.ask_for(place=turn.chosen(turn.dialogue.places), passed=frozenset())
    return await answer(turn)


@feature.command("tonight", "Three films that you can get to")
@feature.button("tonight")
async def tonight(turn: Turn) -> list[Reply]:
    apply(turn, Change(nudges=frozenset({Nudge.RESET})))
    turn.remember(mood_chosen=False, intent=Intent.RECOMMEND)
    text = turn.event.text
    return await (request(turn, read(turn, text), text) if text.strip() else answer(turn))


@feature.command("like", "What is on with the feel of a film")
@feature.on(Trigger.TEXT, "like")
async def like(turn: Turn) -> list[Reply]:
    title = turn.event.text.strip()
    if not title:
        turn.remember(awaiting="like")
        return [questions.LIKE_WHICH]
    change = read(turn, f"something like {title}")
    if not change.wishes.like or len(turn.edition.films.search(title)) == 1:
        change = Change(wishes=Wishes(like=title))
    if not turn.edition.films.search(change.wishes.like or title):
        return [questions.unknown_film(title)]
    turn.remember(with_picture=True)
    return await request(turn, change)
