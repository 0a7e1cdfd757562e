"""Answers the request that the dialogue holds, or asks for the one thing that it lacks."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace

from bot.messages.reply import File, Reply
from bot.services import browsing
from bot.services.conversation.list_requests import LISTS
from bot.services.members import member_of, own_viewer, recent_posts
from bot.services.turn import Turn
from bot.store.installation.usage import Use, count_use
from bot.store.people.dialogues import Focus, SubjectIds
from bot.views.picks import answer as view
from bot.views.picks import avoided, questions
from engine.domain.answer import Recommendation
from engine.domain.cinema_day import cinema_day
from engine.domain.mood import Mood, Post
from engine.domain.party import Member
from engine.domain.place import Mode
from engine.domain.request import Window, Wishes, bounds
from engine.fingerprint.wishes.degrees import sensitive_degrees
from engine.language.change import Change, Intent, Nudge
from engine.language.refine import ShownPick, refine
from engine.mood.blend import read_mood
from engine.travel import estimate_minutes

FEW_RATINGS = 5


def apply(turn: Turn, change: Change) -> None:
    """Messages, buttons and command options all change the last request through this."""
    disclose(turn, change.wishes.sensitive)
    request, disclosed = turn.dialogue.request, turn.dialogue.request.wishes.sensitive
    if change.nudges & {Nudge.CLOSER, Nudge.FURTHER}:
        request = replace(request, within_minutes=request.within_minutes or turn.preferences.within_minutes)
    if request.window.latest_start and request.window.latest_start < turn.now:
        request = replace(request, window=replace(request.window, earliest_start=None, latest_start=None))
    request = refine(request, change, turn.now, _shown(turn))
    if Nudge.ALLOW_SENSITIVE not in change.nudges:  # Starting again does not undo what was disclosed.
        request = replace(request, wishes=replace(request.wishes, sensitive=disclosed))
    turn.remember(request=request)


def disclose(turn: Turn, themes: frozenset[str]) -> None:
    wishes = turn.dialogue.request.wishes
    turn.remember(sympathised=turn.dialogue.sympathised and themes <= wishes.sensitive)
    turn.ask_for(wishes=replace(wishes, sensitive=wishes.sensitive | themes))


async def own_member(turn: Turn, posts: Sequence[Post] = ()) -> Member:
    """The user with the dialogue's request. Their posts give the mood only where their own words gave none."""
    request = turn.dialogue.request
    if request.place is None:
        request = replace(request, place=turn.preferences.places.get("home"))
    if posts and _posts_give_the_mood(turn):
        request = replace(request, mood=await _mood_of_posts(turn, posts))
    return member_of(turn, request, await own_viewer(turn), turn.preferences)


def _posts_give_the_mood(turn: Turn) -> bool:
    return turn.dialogue.request.mood == Mood() and not turn.dialogue.mood_chosen


async def _mood_of_posts(turn: Turn, posts: Sequence[Post]) -> Mood:
    return await asyncio.to_thread(read_mood, turn.services.reader, "", posts, turn.now) if posts else Mood()


async def answer(turn: Turn, posts: Awaitable[list[Post]] | None = None) -> list[Reply]:
    """`posts` may already be on their way."""
    turn.need_listings()
    turn.remember(focus=Focus(), pending=None, browsing=replace(turn.dialogue.browsing, cinemas=(), cinema=""))
    return with_care(turn, await _answer(turn, posts))


def with_care(turn: Turn, replies: Sequence[Reply]) -> list[Reply]:
    """The last of them says what a disclosure keeps out, and has the button that lets it in."""
    *first, last = replies
    if themes := kept_away(turn):
        last = avoided.with_care(last, themes, first_time=not turn.dialogue.sympathised)
        turn.remember(sympathised=True)
    return [*first, last]


def kept_away(turn: Turn) -> frozenset[str]:
    """The themes that a disclosure keeps out of the picks. None, once one of them is asked for."""
    wishes, matcher = turn.dialogue.request.wishes, turn.snapshot.recommender.table.wishes
    return wishes.sensitive if sensitive_degrees(matcher, wishes.sensitive, wishes) else frozenset()


async def _answer(turn: Turn, posts: Awaitable[list[Post]] | None) -> list[Reply]:
    if turn.dialogue.intent is Intent.RECOMMEND and browsing.names_an_event(turn, turn.dialogue.request.wishes):
        turn.remember(intent=Intent.WHERE)
    if turn.dialogue.intent in LISTS:
        return await browsing.browse(turn, await own_member(turn))
    if not (turn.dialogue.request.place or "home" in turn.preferences.places):
        turn.remember(awaiting="place")
        return [questions.where_are_you(turn.snapshot.programme, await own_member(turn))]

    async def read_posts() -> Mood:
        return await _mood_of_posts(turn, await (posts or recent_posts(turn)))

    party = turn.snapshot.browser.party_of(await own_member(turn), turn.now)
    mood = asyncio.create_task(read_posts()) if turn.preferences.accounts and _posts_give_the_mood(turn) else None
    found = await turn.snapshot.recommender.recommend(party, turn.now, mood=mood)
    member = party[0].feeling(await mood) if mood else party[0]
    return [*await _picture(turn, member, found), *_other_times(turn, member, found), _reply(turn, member, found)]


def _other_times(turn: Turn, member: Member, found: Recommendation) -> list[Reply]:
    """A film that was named and could not be picked has its showings listed, from the day that was asked for."""
    request = member.request
    if len(request.wishes.titles) != 1 or any(pick.film.title in request.wishes.titles for pick in found.picks):
        return []
    day = Window(*cinema_day(bounds(request.window, turn.now)[0]))
    member, subject = replace(member, request=replace(request, window=day)), Wishes(titles=request.wishes.titles)
    times = turn.snapshot.browser.showtimes(member, subject, turn.now)
    return [browsing.list_showings(turn, member, times, subject)] if times.showings else []


def _reply(turn: Turn, member: Member, found: Recommendation) -> Reply:
    own = turn.dialogue.request
    serial = turn.offer(offers=tuple(replace(offer.request, mood=own.mood, aim=own.aim) for offer in found.offers))
    turn.ask_for(wishes=replace(own.wishes, unchecked=()))  # They are the user's own words, and have been answered.
    newcomer = bool(found.picks) and not turn.preferences.answered
    if found.picks:
        turn.remember(shown=tuple(pick.showing.id for pick in found.picks))
        if len(wished := [pick for pick in found.picks if pick.as_wished]) == 1:  # "It" is the only match.
            turn.remember(focus=Focus(SubjectIds(wished[0].film.id, wished[0].showing.id)))
        turn.prefer(answered=True)
        turn.commit(count_use, Use.OFFERED, turn.now)
    offer_round = newcomer and len(member.viewer.viewings) < FEW_RATINGS
    return view.answer(found, member, turn.snapshot.programme, turn.now, serial, offer_round=offer_round)


async def _picture(turn: Turn, member: Member, found: Recommendation) -> list[Reply]:
    if not (turn.dialogue.with_picture and member.like and found.picks):
        return []
    from bot.views.picks.fingerprint_picture import fingerprint_picture

    turn.remember(with_picture=False)
    fingerprints, best = turn.snapshot.recommender.models.fingerprints, found.picks[0].film
    picture = await asyncio.to_thread(fingerprint_picture, fingerprints, member.like, best)
    return [Reply(view.picture_caption(member.like, best), file=File("fingerprints.png", picture))]


def _shown(turn: Turn) -> list[ShownPick]:
    """The last picks. Their trips are estimated afresh, as a router's times may not be stored."""
    table, request = turn.snapshot.recommender.table, turn.dialogue.request
    place = request.place or turn.preferences.places.get("home")
    rows = [table.row_of[id] for id in turn.dialogue.shown if id in table.row_of]
    if not (place and rows):
        return []
    mode = request.mode or turn.preferences.mode or Mode.TRANSIT
    minutes = estimate_minutes(table.km_from(place.point), mode)
    showings = ((table.showings[row], float(minutes[table.cinema[row]])) for row in rows)
    return [ShownPick(showing.film_id, showing.starts, trip, showing.runtime_minutes) for showing, trip in showings]
