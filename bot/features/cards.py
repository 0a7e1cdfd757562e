"""One showing in full, and what can be done with it."""

import asyncio
from dataclasses import replace

from bot.messages.reply import Reply
from bot.services.answering import answer, own_member
from bot.services.browsing import describe_event, list_showings
from bot.services.members import recent_posts
from bot.services.plans.journeys import round_trip
from bot.services.turn import Feature, Turn
from bot.services.viewings import known_film
from bot.store.people.dialogues import SubjectIds
from bot.store.people.lists import ListEntry, ListName, put_on_list, still_wanted, take_off_list
from bot.views.picks import card as view
from engine.domain.answer import Recommendation
from engine.domain.cinema_day import cinema_day
from engine.domain.party import Member
from engine.domain.programme import Showing
from engine.domain.request import Window, Wishes
from engine.errors import MatineeError

feature = Feature()


def showing_of(turn: Turn, showing_id: str, *, or_event: bool = False) -> Showing:
    browser = turn.snapshot.browser
    showing = browser.showing(showing_id) or (browser.events.showing(showing_id) if or_event else None)
    if showing is None or showing.starts <= turn.now:
        raise MatineeError("That showing has started, or is no longer listed. Send /tonight for fresh picks.")
    return showing


async def appraise(turn: Turn, showing: Showing, *, but_posts_from: str = "") -> tuple[Member, Recommendation]:
    """Nothing about a pick is stored, so it is worked out again. With no place known, there is no pick."""
    member = await own_member(turn, await recent_posts(turn, but=but_posts_from))
    if member.request.place is None:
        return member, Recommendation()
    return member, await turn.snapshot.recommender.appraise([member], showing.id, turn.now)


@feature.button("pick")
async def card(turn: Turn) -> list[Reply]:
    return await open_card(turn, turn.event.text)


async def open_card(turn: Turn, showing_id: str) -> list[Reply]:
    showing = showing_of(turn, showing_id, or_event=True)
    if showing.film_id not in turn.snapshot.programme.films:
        return [describe_event(turn, showing, await own_member(turn))]
    (member, found), way = await asyncio.gather(appraise(turn, showing), round_trip(turn, showing))
    programme, fingerprints = turn.snapshot.programme, turn.snapshot.recommender.models.fingerprints
    turn.remember(
        focus=replace(turn.dialogue.focus, film=SubjectIds(showing.film_id, showing.id), planned=False, retimed=False)
    )
    fingerprint = fingerprints.of(programme.films[showing.film_id])
    return [view.card(showing, fingerprint, found, way, member, programme, turn.now)]


@feature.button("why")
async def why(turn: Turn) -> list[Reply]:
    showing = showing_of(turn, turn.event.text)
    _, found = await appraise(turn, showing)
    return [view.why(found.picks[0]) if found.picks else view.NO_REASONS]


@feature.button("times")
async def other_times(turn: Turn) -> list[Reply]:
    showing, member = showing_of(turn, turn.event.text), await own_member(turn)
    film = turn.snapshot.programme.films[showing.film_id]
    member = replace(member, request=replace(member.request, window=Window(*cinema_day(showing.starts))))
    others = turn.snapshot.browser.other_times(member, showing, turn.now)
    return [list_showings(turn, member, others, Wishes(titles=frozenset({film.title})))]


@feature.button("decline")
async def not_for_me(turn: Turn) -> list[Reply]:
    film = known_film(turn, turn.event.text)
    wanted = await turn.services.database.read(still_wanted, turn.event.user_id)
    turn.save(put_on_list, ListName.DECLINED, [ListEntry(film.id, film.ref)])
    return [view.declined(film, was_wanted=any(row.film_id == film.id for row in wanted))]


@feature.button("undecline")
async def undo_not_for_me(turn: Turn) -> list[Reply]:
    film = known_film(turn, turn.event.text)
    turn.save(take_off_list, ListName.DECLINED, [film.id])
    return [replace(view.undeclined(film), edits=turn.event.message_id)]


@feature.button("again")
async def again(turn: Turn) -> list[Reply]:
    return await answer(turn)
