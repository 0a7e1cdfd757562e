"""Takes in what a message says, and answers it or asks about what was not understood."""

import asyncio
import re
from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.answering import DIRECT_QUESTIONS, answer, apply
from bot.services.guest_needs import update_nights
from bot.services.locating import find_places, take_saved_place
from bot.services.members import recent_posts
from bot.services.turn import Turn
from bot.services.viewings import note_remarks
from bot.views.picks import questions
from engine.domain.mood import Mood
from engine.language.change import Change, Intent
from engine.language.parse import parse
from engine.language.refine import time_question
from engine.mood.blend import read_mood

_ASKS_AFRESH = re.compile(r"\b(?:anything|something|films?|movies?|recommend|suggest)\b", re.IGNORECASE)


def read_message(turn: Turn, text: str) -> Change:
    saved, rest = take_saved_place(text, turn.preferences.places)
    change = parse(rest, turn.now, turn.snapshot.vocabulary, turn.services.area.country)
    return replace(change, place=saved) if saved else change


async def mood_of(turn: Turn, text: str) -> Mood:
    """The mood of some words, or no mood at all if the reader finds none."""
    if not any(map(str.isalpha, text)) and text.isascii():
        return Mood()
    mood = await asyncio.to_thread(read_mood, turn.services.reader, text, (), turn.now)
    return mood if mood.word or mood.emotion != "neutral" else Mood()


async def handle_request(turn: Turn, change: Change, text: str = "") -> list[Reply]:
    """Take in everything that was understood, then answer, or ask about the first thing that was not."""
    turn.need_listings()
    posts = asyncio.ensure_future(recent_posts(turn))
    try:
        noted = await note_remarks(turn, change)
        if noted and replace(change, ratings=(), seen=()).is_empty and not turn.dialogue.shown:
            return noted
        return [
            *noted,
            *await update_nights(turn, change),
            *(await take_in(turn, change, text) or await answer(turn, posts)),
        ]
    finally:
        posts.cancel()


async def take_in(turn: Turn, change: Change, text: str) -> list[Reply]:
    """Change the request. Gives a question if something was not understood."""
    gazetteer, zone = turn.snapshot.gazetteer, turn.now.tzinfo
    mood = await mood_of(turn, change.mood_text)
    places = await find_places(turn, change.place) if change.place else []
    if not change.place and not mood.word and (change.is_empty or not turn.dialogue.request.place):
        places = gazetteer.find(change.mood_text)  # "Hackney", with no "near".
    if change.is_empty and not mood.word and not places and turn.dialogue.shown:
        return [questions.NOTHING_IN_FORWARD if turn.event.forwarded else questions.NOT_UNDERSTOOD]
    if len(places) == 1:
        turn.ask_for(place=places[0])
    if text and turn.now.tzinfo != zone:
        change = read_message(turn, text)  # "After 8" means 8 where the cinemas are.

    question = time_question(turn.dialogue.request, change, turn.now)
    _set_intent(turn, change, text)
    apply(turn, change)
    _leave_seen_films_to_the_viewer(turn)
    if mood.word or (mood != Mood() and not turn.dialogue.request.mood.word):
        turn.ask_for(mood=mood)
    if not (turn.dialogue.request.place or change.place or "home" in turn.preferences.places):
        named = next(filter(None, map(gazetteer.exact, sorted(change.wishes.cinemas))), None)
        turn.ask_for(place=named if change.intent is Intent.RECOMMEND else None)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)))]
    if change.place and not places:
        turn.remember(awaiting="place")
        return [questions.unknown_place(change.place, turn.snapshot.programme)]
    if question:
        turn.remember(awaiting="time")
        return [questions.when(question)]
    return []


def _set_intent(turn: Turn, change: Change, text: str) -> None:
    """A direct question goes on through "and tomorrow?" or a place. Anything else ends it, and drops its subject."""
    only_time_or_place = replace(change, place=None, window=None, when=None).is_empty and not change.is_empty
    if only_time_or_place and not _ASKS_AFRESH.search(text):
        return
    if turn.dialogue.intent in DIRECT_QUESTIONS:
        none = frozenset[str]()
        turn.ask_for(wishes=replace(turn.dialogue.request.wishes, titles=none, cinemas=none, formats=none))
    turn.remember(intent=change.intent if change.intent in DIRECT_QUESTIONS else Intent.RECOMMEND)


def _leave_seen_films_to_the_viewer(turn: Turn) -> None:
    """They are left out anyway, and an exclusion would outlast an Undo."""
    wishes = turn.dialogue.request.wishes
    turn.ask_for(wishes=replace(wishes, no_titles=wishes.no_titles - {seen.film.title for seen in turn.just_seen}))
