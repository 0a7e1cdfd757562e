"""Takes in what a message says, and answers it or asks about what was not understood."""

import asyncio
from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.answering import answer, apply, own_member
from bot.services.cinemas import answer_about
from bot.services.conversation.list_requests import set_intent
from bot.services.groups.guest_needs import update_nights
from bot.services.locating import find_places, take_saved_place
from bot.services.members import recent_posts
from bot.services.plans.plan_requests import ABOUT_PLANS, answer_about_plans
from bot.services.turn import Turn
from bot.services.viewings import note_remarks
from bot.store.people.dialogues import Dialogue, Focus, SubjectIds
from bot.views.picks import questions
from engine.domain.mood import Mood
from engine.domain.people import Company
from engine.language.change import Change, Intent, InView
from engine.language.parse import parse
from engine.language.refine import time_question
from engine.mood.blend import read_mood


def read_message(turn: Turn, text: str) -> Change:
    saved, rest = take_saved_place(text, turn.preferences.places)
    change = parse(rest, turn.now, turn.snapshot.vocabulary, turn.services.area.country, _in_view(turn.dialogue))
    if saved:
        return replace(change, place=saved)
    guessed = not (change.place or change.wishes.titles or change.wishes.cinemas or change.window)
    return Change(place=text) if guessed and _is_a_place_name(turn, text) else change


def _in_view(dialogue: Dialogue) -> InView:
    if dialogue.focus.planned:
        return InView.PLAN
    if dialogue.focus.film or len(dialogue.shown) == 1:
        return InView.FILM
    if dialogue.browsing.cinema:
        return InView.CINEMA
    return InView.LIST if dialogue.shown or dialogue.focus.compared or dialogue.browsing.cinemas else InView.NOTHING


def _is_a_place_name(turn: Turn, text: str) -> bool:
    """Wholly and exactly, as "Old Town" is, whatever its words mean apart."""
    name = text.strip(" .!").casefold()
    return " " in name and any(place.name.casefold() == name for place in turn.snapshot.gazetteer.find(name))


async def mood_of(turn: Turn, text: str) -> Mood:
    """The mood of some words, or no mood at all if the reader finds none."""
    if not any(map(str.isalpha, text)) and text.isascii():
        return Mood()
    mood = await asyncio.to_thread(read_mood, turn.services.reader, text, (), turn.now)
    return mood if mood.word or mood.emotion != "neutral" else Mood()


async def handle_request(turn: Turn, change: Change, text: str = "") -> list[Reply]:
    """Take in everything that was understood, then answer, or ask about the first thing that was not."""
    turn.need_listings()
    if change.intent in ABOUT_PLANS:
        if about_plans := await answer_about_plans(turn, change):
            return about_plans
        change = replace(change, intent=Intent.RECOMMEND)
    if change.intent is Intent.CINEMA:
        return answer_about(turn, change, await own_member(turn))
    posts = asyncio.ensure_future(recent_posts(turn))
    try:
        noted = await note_remarks(turn, change)
        if noted and replace(change, ratings=(), seen=()).is_empty and not turn.dialogue.shown:
            if len(turn.just_seen) == 1:  # For "anything like it?"
                turn.remember(focus=Focus(SubjectIds(turn.just_seen[0].film.id, "")))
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
        local = read_message(turn, text)  # "After 8" means 8 where the cinemas are.
        change = replace(change, window=local.window, when=local.when, time_problem=local.time_problem)

    question = time_question(turn.dialogue.request, change, turn.now)
    set_intent(turn, change, text, tells_a_mood=bool(mood.word))
    apply(turn, change)
    unknown_other = await _take_other_place(turn, change)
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
    if change.unsure and not unknown_other:
        turn.remember(pending=Change(unsure=change.unsure))
        return [questions.wanted_or_not(change.unsure[0], turn.offer())]
    return unknown_other


async def _take_other_place(turn: Turn, change: Change) -> list[Reply]:
    """Of several places with its name, the one nearest the user is meant. The answer says which."""
    if change.wishes.company is Company.ALONE:
        turn.ask_for(other_place=None)
    if not change.other_place:
        return []
    own = turn.dialogue.request.place or turn.preferences.places.get("home")
    if not (places := await find_places(turn, change.other_place)):
        return [questions.unknown_other_place(change.other_place)]
    turn.ask_for(other_place=min(places, key=lambda one: one.point.km_to(own.point) if own else 0))
    return []


def _leave_seen_films_to_the_viewer(turn: Turn) -> None:
    """They are left out anyway, and an exclusion would outlast an Undo."""
    wishes = turn.dialogue.request.wishes
    turn.ask_for(wishes=replace(wishes, no_titles=wishes.no_titles - {seen.film.title for seen in turn.just_seen}))
