"""The quick round of well-known films, and the picture of what has been learnt."""

import asyncio
from dataclasses import replace

from bot.messages.reply import File, Reply
from bot.services.members import own_viewer
from bot.services.snapshot import Snapshot
from bot.services.turn import Feature, Turn, one_of
from bot.services.viewings import already_noted, known_film, save_viewing
from bot.store.people.viewings import unsee
from bot.views.taste import portrait
from bot.views.taste import round as view
from engine.domain.film import Film
from engine.domain.people import CRITERIA, Viewer
from engine.identity.catalogue import load_catalogue
from engine.language.wishes.criteria import criteria_weighed
from engine.rating.portrait import portrait_of
from engine.rating.questions import next_question

feature = Feature()

ROUND_LENGTH = 12
ANSWERS = {"loved": 5.0, "fine": 3.0, "disliked": 1.5, "unseen": None}


@feature.button("round")
async def start_round(turn: Turn) -> list[Reply]:
    """Films of an earlier round stay in `asked`, so they do not come up again."""
    return [await _next(turn, None)]


@feature.button("taste")
async def answered(turn: Turn) -> list[Reply]:
    film_id, answer = turn.parts(2)
    film, stars = known_film(turn, film_id), one_of(ANSWERS, answer)
    if film.id in turn.dialogue.asked:  # A double tap: the next question is there already.
        return []
    if stars is not None:
        save_viewing(turn, film, stars)
    turn.remember(asked=(*turn.dialogue.asked, film.id))
    over = len(turn.dialogue.asked) % ROUND_LENGTH == 0
    return [replace(await (_summary if over else _next)(turn, (film, answer)), edits=turn.event.message_id)]


@feature.button("taste-back")
async def take_back(turn: Turn) -> list[Reply]:
    film_id, answer = turn.parts(2)
    film, stars, noted = known_film(turn, film_id), one_of(ANSWERS, answer), await already_noted(turn, film_id)
    if stars and noted and noted.rating == stars:
        turn.save(unsee, film.id)
    turn.remember(asked=tuple(id for id in turn.dialogue.asked if id != film.id))
    return [replace(_question(turn, film, None), edits=turn.event.message_id)]


@feature.button("round-over")
async def stop_round(turn: Turn) -> list[Reply]:
    return [replace(await _summary(turn, None), edits=turn.event.message_id)]


@feature.command("taste", "What I have learnt of your taste")
@feature.button("my-taste")
async def taste(turn: Turn) -> list[Reply]:
    viewer = replace(await own_viewer(turn), cares_about=turn.preferences.cares_about)
    return [await asyncio.to_thread(_portrait, turn.snapshot, viewer)]


@feature.button("matters")
async def matters(turn: Turn) -> list[Reply]:
    name, does = turn.parts(2)
    named, before = {one_of({name: name for name in CRITERIA}, name)}, turn.preferences.cares_about
    turn.prefer(cares_about=before | named if does == "1" else before - named)
    return [portrait.noted(turn.preferences.cares_about)]


def note_what_matters(turn: Turn, text: str) -> list[Reply]:
    more, less = criteria_weighed(text)
    turn.prefer(cares_about=(turn.preferences.cares_about | more) - less)
    return [portrait.noted(turn.preferences.cares_about)]


def _portrait(snapshot: Snapshot, viewer: Viewer) -> Reply:
    from bot.views.taste.picture import taste_picture  # Matplotlib is slow to import.

    if all(viewing.rating is None for viewing in viewer.viewings):
        return portrait.nothing_yet(viewer.cares_about)
    models = snapshot.recommender.models
    found = portrait_of(viewer, snapshot.rating_model, models.fingerprints)
    reply = portrait.learnt(found, models.rater.rate(viewer, {}).criteria_weights, viewer.cares_about)
    return replace(reply, file=File("taste.png", taste_picture(found.genres, found.stars)))


async def _next(turn: Turn, last: view.Answered | None) -> Reply:
    model, viewer = turn.snapshot.rating_model, await own_viewer(turn)
    film = await asyncio.to_thread(next_question, model, load_catalogue(), viewer, turn.dialogue.asked)
    return _question(turn, film, last) if film else await _summary(turn, last)


def _question(turn: Turn, film: Film, last: view.Answered | None) -> Reply:
    return view.question(film, len(turn.dialogue.asked) % ROUND_LENGTH + 1, ROUND_LENGTH, last)


async def _summary(turn: Turn, last: view.Answered | None) -> Reply:
    viewer = await own_viewer(turn)
    return view.round_over(sum(viewing.rating is not None for viewing in viewer.viewings), last)
