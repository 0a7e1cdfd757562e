"""A request in the user's own words: free text, a shared location, /tonight and /like."""

import asyncio
from dataclasses import replace

from bot.features.answering import DIRECT_QUESTIONS, NO_LISTINGS, answer, apply
from bot.features.locating import find_places, shared_place
from bot.features.members import recent_posts
from bot.features.noting import note_remarks
from bot.features.place_names import take_saved_place
from bot.features.turn import Feature, Turn
from bot.runtime.event import Trigger
from bot.runtime.reply import LOCATION_BUTTON_LABEL, Reply
from bot.views import questions, welcome
from engine.domain.mood import Mood
from engine.domain.request import Wishes
from engine.errors import MatineeError
from engine.language.change import Change, Intent, Nudge
from engine.language.parse import parse, parse_when
from engine.language.refine import time_question
from engine.mood.blend import read_mood

feature = Feature()

MOST_WORDS_OF_A_PLACE = 8


def read(turn: Turn, text: str) -> Change:
    saved, rest = take_saved_place(text, turn.preferences.places)
    change = parse(rest, turn.now, turn.edition.vocabulary, turn.services.area.country)
    return replace(change, place=saved) if saved else change


async def feel(turn: Turn, text: str) -> Mood:
    """The mood of some words, or no mood at all if the reader finds none."""
    if not any(map(str.isalpha, text)) and text.isascii():
        return Mood()
    mood = await asyncio.to_thread(read_mood, turn.services.reader, text, (), turn.now)
    return mood if mood.word or mood.emotion != "neutral" else Mood()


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


async def request(turn: Turn, change: Change, text: str = "") -> list[Reply]:
    """Take in everything that was understood, then answer, or ask about the first thing that was not."""
    if turn.edition.problem:
        raise MatineeError(NO_LISTINGS)
    posts = asyncio.ensure_future(recent_posts(turn))
    try:
        noted = await note_remarks(turn, change)
        if noted and replace(change, ratings=(), seen=()).is_empty and not turn.dialogue.shown:
            return noted
        return [*noted, *(await _take_in(turn, change, text) or await answer(turn, posts))]
    finally:
        posts.cancel()


async def _take_in(turn: Turn, change: Change, text: str) -> list[Reply]:
    gazetteer, zone = turn.edition.gazetteer, turn.now.tzinfo
    mood = await feel(turn, change.mood_text)
    places = await find_places(turn, change.place) if change.place else []
    if not change.place and not mood.word and (change.is_empty or not turn.dialogue.request.place):
        places = gazetteer.find(change.mood_text)  # "Hackney", with no "near".
    if change.is_empty and not mood.word and not places and turn.dialogue.shown:
        return [questions.NOTHING_IN_FORWARD if turn.event.forwarded else questions.NOT_UNDERSTOOD]
    if len(places) == 1:
        turn.ask_for(place=places[0])
    if text and turn.now.tzinfo != zone:
        change = read(turn, text)  # "After 8" means 8 where the cinemas are.

    question = time_question(turn.dialogue.request, change, turn.now)
    apply(turn, change)
    turn.remember(intent=change.intent if change.intent in DIRECT_QUESTIONS else _intent(turn, change))
    if mood.word or (mood != Mood() and not turn.dialogue.request.mood.word):
        turn.ask_for(mood=mood)
    if not (turn.dialogue.request.place or change.place or "home" in turn.preferences.places):
        named = next(filter(None, map(gazetteer.exact, sorted(change.wishes.cinemas))), None)
        turn.ask_for(place=named if change.intent is Intent.RECOMMEND else None)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)))]
    if change.place and not places:
        turn.remember(awaiting="place")
        return [questions.unknown_place(change.place, turn.edition.programme)]
    if question:
        turn.remember(awaiting="time")
        return [questions.when(question)]
    return []


def _intent(turn: Turn, change: Change) -> Intent:
    """A direct question goes on through "and tomorrow?" or a place, and ends with any new wish or feeling."""
    only_time_or_place = replace(change, place=None, window=None, when=None).is_empty and not change.is_empty
    return turn.dialogue.intent if only_time_or_place else Intent.RECOMMEND
