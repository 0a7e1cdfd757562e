"""Joining a group night in private, where the group cannot see the place."""

from dataclasses import replace

from bot.features.asking import message
from bot.messages.event import Trigger
from bot.messages.reply import LOCATION_BUTTON_LABEL, Reply
from bot.services.conversation.understanding import mood_of, read_message
from bot.services.groups.guest_needs import end_poll, withdraw_group_needs
from bot.services.groups.party import guest
from bot.services.locating import find_places, shared_place
from bot.services.turn import Feature, Turn, one_of
from bot.store.people.dialogues import Focus
from bot.store.people.parties import GroupNight, find_night, guests_of, join, leave
from bot.views.picks import questions
from bot.views.picks.request import wanted
from bot.views.plans import group
from bot.views.plans import joining as view
from engine.domain.people import Company, Viewer
from engine.domain.place import Place
from engine.domain.request import Request, Window, Wishes
from engine.language.change import Change, Intent, Nudge
from engine.language.refine import needs, refine, time_question, with_needs

feature = Feature()

LARGEST_PARTY = 30
ANNOUNCED_EVERY = 5  # After the first few, as Telegram lets a bot send a group only 20 messages a minute.


async def invited(turn: Turn, token: str) -> list[Reply]:
    if not (night := await _night(turn, token)):
        return [view.OVER]
    await _resume(turn, night)
    turn.remember(awaiting="party-place")
    return [view.where_from(night, turn.preferences.places)]


@feature.on(Trigger.TEXT, "party-place")
@feature.on(Trigger.LOCATION, "party-place")
async def place_given(turn: Turn) -> list[Reply]:
    if turn.event.point:
        return await _join(turn, turn.dialogue.about, shared_place(turn, turn.event.point))
    text = turn.event.text.strip()
    change = Change(place=text) if turn.snapshot.gazetteer.exact(text) else read_message(turn, text)
    if change.intent is not Intent.RECOMMEND:
        return await message(turn)
    if text == LOCATION_BUTTON_LABEL:
        return _ask_again(turn, questions.LOCATION_FAILED)
    if question := time_question(turn.dialogue.request, change, turn.now):
        return _ask_again(turn, view.unclear_time(question))
    if change.unsure:
        return _ask_again(turn, view.unsure(change.unsure))
    await _amend(turn, change)
    words, mood = change.place or change.mood_text.strip(" ,.!?"), await mood_of(turn, change.mood_text)
    if change.place or mood.word:
        turn.ask_for(mood=mood)
    if not change.place and (mood.word or not words):
        place = turn.dialogue.request.place
        return await _join(turn, turn.dialogue.about, place) if place else _ask_again(turn, view.AND_WHERE)
    places = await find_places(turn, words)
    if len(places) > 1:
        return [questions.which_place(places, turn.offer(places=tuple(places)), button="party-place")]
    if not places:
        return _ask_again(turn, questions.unknown_place(words, turn.snapshot.programme))
    return await _join(turn, turn.dialogue.about, places[0])


@feature.on(Trigger.TEXT, "party-edit")
async def answer_edited(turn: Turn) -> list[Reply]:
    """The message after joining corrects the answer if it is an edit, or holds nothing but limits."""
    if turn.event.edited:
        return await place_given(turn)
    change, place = read_message(turn, turn.event.text), turn.dialogue.request.place
    if not (place and _holds_only_limits(change)):
        return await message(turn)
    if night := await _night(turn, turn.dialogue.about):  # It may have moved since they joined.
        await _resume(turn, night)
    await _amend(turn, change)
    return await _join(turn, turn.dialogue.about, place)


@feature.button("party-place")
async def place_chosen(turn: Turn) -> list[Reply]:
    return await _join(turn, turn.dialogue.about, turn.chosen(turn.dialogue.places))


@feature.button("join-from")
async def saved_place_chosen(turn: Turn) -> list[Reply]:
    token, name = turn.parts(2)
    place = one_of(turn.preferences.places, name)
    if turn.dialogue.about != token and (night := await _night(turn, token)):
        await _resume(turn, night)
    return await _join(turn, token, place)


@feature.button("stay-in")
async def stay_in(turn: Turn) -> list[Reply]:
    if not (night := await _night(turn, turn.event.text)):
        return [view.OVER]
    await _resume(turn, night)
    place = turn.dialogue.request.place
    return await (_join(turn, night.token, place) if place else invited(turn, night.token))


@feature.button("drop-out")
async def drop_out(turn: Turn) -> list[Reply]:
    turn.save(leave, turn.event.text)
    return [replace(view.DROPPED_OUT, edits=turn.event.message_id)]


def _ask_again(turn: Turn, question: Reply) -> list[Reply]:
    turn.remember(awaiting="party-place")
    return [question]


async def _night(turn: Turn, token: str) -> GroupNight | None:
    return await turn.services.database.read(find_night, turn.now, token=token)


def _holds_only_limits(change: Change) -> bool:
    rest = replace(change, wishes=Wishes(), withdrawn=Wishes(), corrects_age=False, mode=None, within_minutes=None)
    nothing_else = replace(rest, nudges=change.nudges - {Nudge.ALSO, Nudge.ANY_AGE}).is_empty
    return nothing_else and not (change.is_empty or wanted(change.wishes) or change.wishes.like)


async def _amend(turn: Turn, change: Change) -> None:
    turn.remember(request=refine(turn.dialogue.request, change, turn.now))
    if night := await _night(turn, turn.dialogue.about):
        await withdraw_group_needs(turn, night, change)


async def _resume(turn: Turn, night: GroupNight) -> None:
    """Start from the user's last answer for this night, with any need that they have stated in this chat."""
    guests = await turn.services.database.read(guests_of, night.token, turn.now)
    own = before.request if (before := guests.get(turn.event.user_id)) else Request()
    own = with_needs(own, needs(own.wishes, turn.dialogue.request.wishes))
    window = night.request.window if own.window == Window() else own.window
    wishes = replace(own.wishes, sensitive=turn.dialogue.request.wishes.sensitive)
    turn.remember(about=night.token, request=replace(own, window=window, wishes=wishes), shown=(), focus=Focus())


async def _join(turn: Turn, token: str, place: Place) -> list[Reply]:
    if not (night := await _night(turn, token)):
        return [view.OVER]
    guests = await turn.services.database.read(guests_of, token, turn.now)
    before = guests.get(turn.event.user_id)
    if before is None and len(guests) >= LARGEST_PARTY:
        return [view.full(LARGEST_PARTY)]
    # The dialogue keeps it too, for the card that says when to leave.
    wishes = turn.dialogue.request.wishes
    turn.ask_for(place=place, wishes=replace(wishes, unchecked=(), company=wishes.company or Company.FRIENDS))
    turn.remember(awaiting="party-edit", about=token)
    own = turn.dialogue.request
    own = replace(own, window=Window()) if own.window == night.request.window else own
    own = replace(own, wishes=replace(own.wishes, sensitive=frozenset()))
    turn.save(join, night, own)

    member = guest(turn, night.request, own, Viewer(), turn.preferences)
    too_far = not turn.snapshot.browser.has_cinema_in_reach(member, turn.now)
    replies = [view.you_are_in(night, member, own.window, wishes, turn.now, too_far=too_far)]
    count = len(guests) + (before is None)
    if night.poll and (before is None or own != before.request):
        replies += end_poll(turn, night, count)
    elif before is None and (count <= ANNOUNCED_EVERY or count % ANNOUNCED_EVERY == 0):
        replies.append(group.joined(night, turn.event.user_name, count))
    return replies
