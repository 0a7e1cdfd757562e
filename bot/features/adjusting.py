"""The buttons that correct the last request."""

from bot.messages.reply import Reply
from bot.services.answering import answer, apply
from bot.services.conversation.list_requests import leave_list
from bot.services.conversation.understanding import handle_request
from bot.services.turn import Feature, StaleButtonError, Turn, one_of
from bot.views.picks import questions
from engine.domain.mood import Aim, Mood
from engine.domain.place import Mode
from engine.domain.request import Wishes
from engine.language.change import Change, Nudge
from engine.language.parse import parse_when
from engine.language.refine import needs, with_needs
from engine.mood.words import CHOICES

feature = Feature()

FIRMEST_LEANING = 4  # So that a few choices the other way always change the default back.
_CHANGES = {
    **{
        nudge.value: Change(nudges=frozenset({nudge}))
        for nudge in (Nudge.MORE, Nudge.CLOSER, Nudge.FURTHER, Nudge.ANY_AGE, Nudge.ANYTHING, Nudge.ALLOW_SENSITIVE)
    },
    **{mode.value: Change(mode=mode) for mode in Mode},
}


@feature.button("change")
async def change(turn: Turn) -> list[Reply]:
    if turn.event.text in (Nudge.MORE, Nudge.ANYTHING):  # Only picks have these buttons.
        leave_list(turn)
    apply(turn, one_of(_CHANGES, turn.event.text))
    return await answer(turn)


@feature.button("when")
async def when(turn: Turn) -> list[Reply]:
    if turn.event.text not in questions.TIMES.values():
        raise StaleButtonError
    said = parse_when(turn.event.text, turn.now, turn.services.area.country)
    if said.time_problem:
        return [questions.when(said.time_problem)]
    apply(turn, Change(window=said.window))
    return await answer(turn)


@feature.button("offer")
async def offer(turn: Turn) -> list[Reply]:
    turn.remember(request=with_needs(turn.chosen(turn.dialogue.offers), needs(turn.dialogue.request.wishes)))
    return await answer(turn)


@feature.button("unsure")
async def wanted_or_not(turn: Turn) -> list[Reply]:
    if not (turn.dialogue.pending and (unsure := turn.dialogue.pending.unsure)):
        raise StaleButtonError
    words = frozenset(unsure[:1])
    wishes = turn.chosen([Wishes(described=words), Wishes(no_described=words), Wishes()])
    return await handle_request(turn, Change(wishes=wishes, nudges=frozenset({Nudge.ALSO}), unsure=unsure[1:]))


@feature.button("mood")
async def mood(turn: Turn) -> list[Reply]:
    turn.ask_for(mood=one_of({**CHOICES, "none": Mood()}, turn.event.text), passed=frozenset())
    turn.remember(mood_chosen=True)
    leave_list(turn)
    return await answer(turn)


@feature.button("aim")
async def aim(turn: Turn) -> list[Reply]:
    chosen = one_of({aim.value: aim for aim in Aim}, turn.event.text)
    if chosen is not turn.dialogue.request.aim:
        leaning = turn.preferences.leaning_to_match + (1 if chosen is Aim.MATCH else -1)
        turn.prefer(leaning_to_match=min(max(leaning, 0), FIRMEST_LEANING))
    apply(turn, Change(aim=chosen))
    return await answer(turn)


@feature.button("alone")
async def alone(turn: Turn) -> list[Reply]:
    turn.ask_for(other_place=None, passed=frozenset())
    return await answer(turn)


@feature.button("menu")
async def menu(turn: Turn) -> list[Reply]:
    if turn.event.text == "place":
        turn.remember(awaiting="place")
        return [questions.where_are_you(turn.snapshot.programme)]
    return [one_of({"mood": questions.HOW_DO_YOU_FEEL, "outing": questions.WHAT_TO_CHANGE}, turn.event.text)]
