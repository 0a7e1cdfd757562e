"""Some messages point at a film without a word for it: "any good?", "book", "same on Sunday", "what's the address?"."""

from dataclasses import replace

from bot.services.conversation import references
from bot.services.turn import Turn
from engine.domain.request import Window
from engine.language.change import Change, Intent, Nudge, Reference, Stance, Topic

_IT, _IT_ASKED, _THEM = Reference(), Reference(Stance.ASKED), Reference(is_plural=True)


def with_implied_reference(turn: Turn, change: Change) -> Change:
    same = not change.nudges.isdisjoint({Nudge.SAME, Nudge.ELSEWHERE})
    change = replace(change, nudges=change.nudges - {Nudge.SAME})
    intent, focus = change.intent, turn.dialogue.focus
    if focus.planned and intent is Intent.RECOMMEND and _moves_it(change, same=same):
        return replace(change, intent=Intent.CHANGE_PLAN, references=())
    if intent is Intent.EVERYTHING and same:
        return replace(change, nudges=change.nudges | {Nudge.SAME})  # A list of the last search.
    if intent is Intent.CHOOSE and not (turn.dialogue.shown or focus.film) and not only_points(change):
        return replace(change, intent=Intent.RECOMMEND)  # With nothing to choose from, it is a search.
    specific = tuple(one for one in change.references if one.positions or one.words or one.start)
    if specific and intent is not Intent.COMPARE:  # "The pope one, is it on?" means one film.
        change = replace(change, references=specific)
    elif intent is Intent.CHOOSE and focus.film and change.references == (_THEM,):  # "I love them! Yes"
        change = replace(change, references=(_IT,))
    if intent in (Intent.CINEMA, Intent.WHATS_ON) and not change.wishes.cinemas:
        return replace(change, references=tuple(replace(one, is_cinema=True) for one in change.references or [_IT]))
    if len(change.references) == 1 and _is_a_pronoun(change.references[0]):
        change = _pronoun_settled(change)
        intent = change.intent
    if change.references or change.wishes.titles or (change.question and change.question.titles):
        return change
    if intent is Intent.CHOOSE and change.window and (start := _shown_start(turn, change.window)) is not None:
        return replace(change, references=(Reference(start=start),), window=None, when=None)
    match intent:
        case Intent.ASK:
            implied = (_THEM if focus.compared and not focus.film else _IT,)
        case Intent.WHERE if not change.wishes.people:
            implied = (_IT,)
        case Intent.REMIND:
            implied = (_IT,)
        case Intent.CHOOSE if focus.film or not change.window:
            implied = (_IT,)
        case Intent.RECOMMEND if focus.film and (same or _moves_it(change, same=focus.retimed)):
            implied = (_IT,)
        case _:
            return change
    return replace(change, references=implied)


def only_points(change: Change) -> bool:
    return replace(change, references=(), intent=Intent.RECOMMEND).is_empty


def _is_a_pronoun(reference: Reference) -> bool:
    return reference in (_IT, _IT_ASKED, Reference(Stance.REFUSED))


def _pronoun_settled(change: Change) -> Change:
    """A lone "it" is compared with nothing; in "the one about the pope, is it on?" it is what was just described."""
    wishes = change.wishes
    if change.intent is Intent.COMPARE and change.question and Topic.YOUR_PICK in change.question.topics:
        return change if wishes.titles else replace(change, references=())
    if change.intent is Intent.COMPARE and not wishes.titles:
        return replace(change, intent=Intent.ASK)
    if change.intent is Intent.WHERE and wishes.described:
        return replace(change, intent=Intent.RECOMMEND, references=())
    if change.intent in (Intent.RECOMMEND, Intent.CHOOSE) and (wishes.people or wishes.no_people):
        stance = Stance.WANTED if wishes.people else Stance.REFUSED
        if stance is change.references[0].stance:  # "Not the Chalamet one"
            return replace(change, intent=Intent.RECOMMEND, references=())
    return change


def _moves_it(change: Change, *, same: bool) -> bool:
    """ "A later one?", "it on Sunday instead"."""
    points = same or change.references == (_IT,) or not change.nudges.isdisjoint({Nudge.LATER, Nudge.EARLIER})
    return points and _only_a_time(replace(change, references=()))


def _only_a_time(change: Change) -> bool:
    rest = replace(change, window=None, when=None, nudges=change.nudges - {Nudge.LATER, Nudge.EARLIER})
    return rest.is_empty and not change.is_empty


def _shown_start(turn: Turn, said: Window) -> int | None:
    """ "Let's do 7:15" is read as a time, and means the showing then, if just one was shown."""
    first, last = said.earliest_start, said.latest_start
    starts = [one.showing.starts for one in references.shown(turn) if one.showing]
    inside = [at for at in starts if first and last and first.time() <= at.time() <= last.time()]
    return (inside[0].hour * 60 + inside[0].minute) % references.CLOCK_MINUTES if len(inside) == 1 else None
