"""Some messages point at a film without a word for it: "any good?", "book", "same on Sunday", "what's the address?"."""

from dataclasses import replace

from bot.services.conversation import references
from bot.services.conversation.list_requests import asks_afresh
from bot.services.turn import Turn
from engine.domain.request import Window, Wishes
from engine.language.change import Change, Intent, Nudge, Reference, Stance, Topic
from engine.language.refine import needs
from engine.language.tokens.words import name_words

_IT, _IT_ASKED, _THEM = Reference(), Reference(Stance.ASKED), Reference(is_plural=True)
_OPEN_SEARCH = frozenset({"what", "whats", "else", "other", "cinema", "cinemas", "not", "nah", "no"})


def with_implied_reference(turn: Turn, change: Change, text: str) -> Change:
    same = not change.nudges.isdisjoint({Nudge.SAME, Nudge.ELSEWHERE})
    change = replace(change, nudges=change.nudges - {Nudge.SAME})
    intent, focus = change.intent, turn.dialogue.focus
    if focus.planned and intent in (Intent.RECOMMEND, Intent.CHANGE_PLAN):
        if not (change.references or change.wishes.titles) and (asks_afresh(text) or Nudge.ALSO in change.nudges):
            return replace(change, intent=Intent.RECOMMEND, nudges=change.nudges - {Nudge.ALSO})  # Another outing.
        if _only_a_time(replace(change, references=(), intent=Intent.RECOMMEND)) and change.references in ((), (_IT,)):
            return replace(change, intent=Intent.CHANGE_PLAN, references=())
    is_open = asks_afresh(text) or not _OPEN_SEARCH.isdisjoint(name_words(text))
    if _plans_to_see_it(turn, change) and not is_open and (one := references.in_view(turn)):
        wishes = replace(change.wishes, titles=frozenset({one.film.title}))
        return replace(change, intent=Intent.RECOMMEND, wishes=wishes)
    if intent is Intent.EVERYTHING and same:
        return replace(change, nudges=change.nudges | {Nudge.SAME})  # A list of the last search.
    if intent is Intent.CHOOSE and not (turn.dialogue.shown or focus.film) and not only_points(change):
        return replace(change, intent=Intent.RECOMMEND)  # With nothing to choose from, it is a search.
    specific = tuple(one for one in change.references if one.positions or one.words or one.start)
    if intent is Intent.ASK and focus.film and change.references[:1] == (_IT_ASKED,) and not change.wishes.people:
        specific = tuple(one for one in specific if not one.words)  # "Is it sad, like the old one?"
        change = replace(change, references=specific or (_IT_ASKED,))
    elif specific and intent is not Intent.COMPARE:  # "The pope one, is it on?" means one film.
        change = replace(change, references=specific)
    elif len(specific) > 1:  # "Which of those two, the first or the third?"
        change = replace(
            change, references=tuple(one for one in change.references if one in specific or not one.is_plural)
        )
    elif intent is Intent.CHOOSE and focus.film and change.references == (_THEM,):  # "I love them! Yes"
        change = replace(change, references=(_IT,))
    if intent in (Intent.CINEMA, Intent.WHATS_ON) and not change.wishes.cinemas:
        return replace(change, references=tuple(replace(one, is_cinema=True) for one in change.references or [_IT]))
    if len(change.references) == 1 and _is_a_pronoun(change.references[0]):
        change = _pronoun_settled(change, has_a_film=references.in_view(turn) is not None)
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


def _plans_to_see_it(turn: Turn, change: Change) -> bool:
    """A place or a time, after questions about a film that is on and was not among any picks."""
    dialogue, rest = turn.dialogue, replace(change, place=None, window=None, when=None, mode=None)
    film = dialogue.focus.question and not dialogue.shown and dialogue.focus.film
    if not (film and film.film in turn.snapshot.programme.films and (change.place or change.window)):
        return False
    searches = change.intent in (Intent.RECOMMEND, Intent.NEAREST_CINEMAS) and not change.references
    return searches and only_points(replace(rest, wishes=Wishes()) if rest.wishes == needs(rest.wishes) else rest)


def _is_a_pronoun(reference: Reference) -> bool:
    return reference in (_IT, _IT_ASKED, Reference(Stance.REFUSED))


def _pronoun_settled(change: Change, *, has_a_film: bool) -> Change:
    """A lone "it" is compared with nothing; in "the one about the pope, is it on?" it is what was just described."""
    wishes = change.wishes
    if change.intent is Intent.COMPARE and change.question and Topic.YOUR_PICK in change.question.topics:
        return change if wishes.titles else replace(change, references=())
    if change.intent is Intent.COMPARE and not wishes.titles:
        return replace(change, intent=Intent.ASK) if has_a_film else replace(change, references=())
    if change.intent is Intent.RECOMMEND and change.references == (_IT,) and not (has_a_film or only_points(change)):
        return replace(change, references=())  # "Could it be in the afternoon?" is said of the outing.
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
