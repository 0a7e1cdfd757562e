"""A request in the user's own words: free text, a shared location, /tonight and /like."""

from dataclasses import replace

from bot.features import lists, pointing, taste
from bot.messages.event import Trigger
from bot.messages.reply import LOCATION_BUTTON_LABEL, Reply
from bot.services.answering import answer, apply
from bot.services.conversation import references
from bot.services.conversation.continuations import in_context, only_refuses
from bot.services.conversation.reading import read_request
from bot.services.conversation.understanding import handle_request, mood_of, read_message
from bot.services.locating import find_places, shared_place
from bot.services.turn import Feature, Turn
from bot.views.account import welcome
from bot.views.picks import questions
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Nudge
from engine.language.parse import parse_when
from engine.language.tokens.words import name_words
from engine.language.wishes.criteria import says_what_matters
from engine.language.wishes.lexicon import FILLERS

feature = Feature()

MOST_WORDS_OF_A_PLACE = 8


@feature.on(Trigger.TEXT)
async def message(turn: Turn) -> list[Reply]:
    text = turn.event.text.strip()
    if text == LOCATION_BUTTON_LABEL:
        turn.remember(awaiting="place")
        return [questions.LOCATION_FAILED]
    if turn.event.forwarded:
        return await handle_request(turn, Change(mood_text=text), text)
    change = in_context(turn, await read_request(turn, text), text)
    turn.remember(refused_last=only_refuses(change))
    if turn.dialogue.places and change.intent is Intent.CHOOSE:  # The last question was which place, not which film.
        return [welcome.TAP_IT]
    if change.intent is Intent.TASTE or (says_what_matters(text) and not (change.place or change.window)):
        return taste.note_what_matters(turn, text)
    if change.intent is Intent.YES and turn.dialogue.focus.question and turn.dialogue.focus.film:
        change = Change(intent=Intent.CHOOSE)  # "Great", after an answer about a film.
    if change.intent is Intent.WEEK:
        return await lists.draw_week(turn, replace(change, intent=Intent.EVERYTHING))
    if reply := _small_talk(turn, change):
        return [reply]
    return await lists.open_entry(turn, change) or await pointing.respond(turn, lists.with_subject(turn, change), text)


@feature.on(Trigger.TEXT, "which")
async def film_given(turn: Turn) -> list[Reply]:
    """After "which one do you mean?", a title or "the second" does what its button would."""
    change = in_context(turn, read_message(turn, turn.event.text), turn.event.text)
    chosen = references.only_names(turn, change, turn.event.text, references.recalled(turn, turn.dialogue.films))
    return await (pointing.resume(turn, chosen) if chosen else message(turn))


def _small_talk(turn: Turn, change: Change) -> Reply | None:
    intent = change.intent
    place = turn.dialogue.request.place or turn.preferences.places.get("home")
    if intent is Intent.FOREIGN:
        return welcome.english_only(change.language)
    if intent is Intent.NO:
        return welcome.ALL_RIGHT
    if intent is Intent.YES:
        reply = welcome.TAP_IT
    elif intent is Intent.GREETING:
        reply = welcome.hello_again(place) if place else welcome.hello(turn.snapshot.programme)
    elif intent is Intent.THANKS:
        reply = welcome.ENJOY if turn.dialogue.shown else welcome.ANY_TIME
    elif intent is Intent.HELP:
        reply = welcome.HELP
    else:
        return None
    turn.remember(awaiting="place" if intent is Intent.GREETING or not place else "")
    return reply


@feature.on(Trigger.TEXT, "place")
async def place_given(turn: Turn) -> list[Reply]:
    """After "where are you?", words that mean nothing else are a place, and so is a cinema's name."""
    text = turn.event.text.strip()
    change = read_message(turn, text)
    if change.place or change.intent is not Intent.RECOMMEND or text == LOCATION_BUTTON_LABEL:
        return await message(turn)
    if turn.snapshot.gazetteer.exact(text) or (change.wishes.cinemas and turn.snapshot.gazetteer.find(text)):
        return await handle_request(turn, Change(place=text), text)
    if change == Change(wishes=Wishes(titles=change.wishes.titles)) and change.wishes.titles:
        places = await find_places(turn, text)  # Paddington is a station as well as a bear.
        listed = any(film.id in turn.snapshot.programme.films for film in turn.snapshot.films.search(text))
        if not listed or any(place.name.casefold().startswith(text.casefold()) for place in places):
            return await handle_request(turn, Change(place=text), text)
    words = change.mood_text.strip(" ,.!?")
    is_a_name = len(words.split()) <= MOST_WORDS_OF_A_PLACE and not FILLERS.issuperset(name_words(words))
    if is_a_name and not (await mood_of(turn, words)).word:
        return await handle_request(turn, replace(change, place=words, mood_text=""), text)
    return await message(turn)


@feature.on(Trigger.TEXT, "time")
async def time_given(turn: Turn) -> list[Reply]:
    change = parse_when(turn.event.text, turn.now, turn.services.area.country)
    return await (message(turn) if change.time_problem else handle_request(turn, change))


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
    return await (pointing.respond(turn, await read_request(turn, text), text) if text.strip() else answer(turn))


@feature.command("like", "What is on with the feel of a film")
@feature.on(Trigger.TEXT, "like")
async def like(turn: Turn) -> list[Reply]:
    title = turn.event.text.strip()
    if not title:
        turn.remember(awaiting="like")
        return [questions.LIKE_WHICH]
    if not turn.snapshot.films.titled(title) and len(praised := read_message(turn, title).ratings) == 1:
        title = praised[0][0]  # "I like Alien" names the film here, and is no rating.
    change = read_message(turn, f"something like {title}")
    if not change.wishes.like or len(turn.snapshot.films.search(title)) == 1:
        change = Change(wishes=Wishes(like=title))
    if not turn.snapshot.films.search(change.wishes.like or title):
        return [questions.unknown_film(title)]
    turn.remember(with_picture=True)
    return await handle_request(turn, change)
