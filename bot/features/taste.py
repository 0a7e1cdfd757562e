"""The quick round of well-known films, and the picture of what has been learnt."""

import asyncio
from dataclasses import replace

from bot.features.members import own_viewer
from bot.features.noting import keep, known_film
from bot.features.turn import Feature, Turn, one_of
from bot.runtime.reply import File, Reply
from bot.views import taste as view
from engine.rating.catalogue import load_catalogue

feature = Feature()

ROUND_LENGTH = 12
ANSWERS = {"loved": 5.0, "fine": 3.0, "disliked": 1.5, "unseen": None}


@feature.button("round")
async def start_round(turn: Turn) -> list[Reply]:
    # Films of an earlier round stay in `asked`, so they do not come up again.
    return [await _question(turn)]


@feature.button("taste")
async def answered(turn: Turn) -> list[Reply]:
    film_id, answer = turn.parts(2)
    film, stars = known_film(turn, film_id), one_of(ANSWERS, answer)
    again = film.id in turn.dialogue.asked
    if stars is not None:
        keep(turn, film, stars)
    if again:  # A double tap, or a change of mind: the next question is already there.
        return []
    turn.remember(asked=(*turn.dialogue.asked, film.id))
    over = len(turn.dialogue.asked) % ROUND_LENGTH == 0
    return [replace(await (_summary(turn) if over else _question(turn)), edits=turn.event.message_id)]


@feature.button("round-over")
async def stop_round(turn: Turn) -> list[Reply]:
    return [replace(await _summary(turn), edits=turn.event.message_id)]


@feature.command("taste", "What I have learnt of your taste")
@feature.button("my-taste")
async def taste(turn: Turn) -> list[Reply]:
    from engine.rating.taste import genre_leanings

    from bot.views.taste_picture import taste_picture

    viewer, edition = await own_viewer(turn), turn.edition
    stars = [viewing.rating for viewing in viewer.viewings if viewing.rating is not None]
    if not stars:
        return [view.NOTHING_YET]
    leanings = await asyncio.to_thread(genre_leanings, edition.rating_model, viewer)
    weights = edition.recommender.models.rater.rate(viewer, {}).criteria_weights
    picture = await asyncio.to_thread(taste_picture, leanings, stars)
    return [replace(view.learnt(len(stars), leanings, weights), file=File("taste.png", picture))]


async def _question(turn: Turn) -> Reply:
    from engine.rating.taste import next_question

    asked, viewer = turn.dialogue.asked, await own_viewer(turn)
    film = await asyncio.to_thread(next_question, turn.edition.rating_model, load_catalogue(), viewer, asked)
    return view.question(film, len(asked) % ROUND_LENGTH + 1, ROUND_LENGTH) if film else await _summary(turn)


async def _summary(turn: Turn) -> Reply:
    viewer = await own_viewer(turn)
    return view.round_over(sum(viewing.rating is not None for viewing in viewer.viewings))
