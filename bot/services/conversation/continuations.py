"""A few words that lean on the last turn, which the parser cannot see: "4", "or Babygirl", "and the third?", "why?"."""

import re
from dataclasses import replace

from bot.services.conversation.implied_references import only_points
from bot.services.conversation.references import ORDINALS, pointed_at
from bot.services.turn import Turn
from engine.domain.people import Company
from engine.domain.request import Wishes
from engine.language.change import Change, Intent, Nudge, Question, Reference, Stance, Topic
from engine.language.refine import CHILD_OF_UNKNOWN_AGE, SUBJECTS

_NUMBER = re.compile(r"\W*(?:the |number |no\.? ?)?(?:(\d{1,2})(?:st|nd|rd|th)?|([a-z]+))(?: one)?\W*", re.IGNORECASE)
_NUMBER_WORDS = {"one": 1, "two": 2, "three": 3} | {word: number for number, word in enumerate(ORDINALS, 1)}
_PLURAL = re.compile(r"\b(?:they|them|those|these|both)\b", re.IGNORECASE)
_OPENING = re.compile(
    r"\W*(?:(?:ok|okay|oh|hm+)\W+)?(n?or|and|(?:what|how) about|why(?=(?: not)?\W*$))\b", re.IGNORECASE
)
_NAMES_A_FILM = (Intent.RECOMMEND, Intent.CHOOSE, Intent.ASK)
_THE_ONE = re.compile(r"(?:(\w+) )?\bone\b|\bthe (?:\w+ ){1,3}(?:film|movie)\b", re.IGNORECASE)
_COMPARED_BY = {frozenset({Nudge.SHORTER}): Topic.LENGTH, frozenset({Nudge.CLOSER}): Topic.DISTANCE}
_MOST_WORDS = 7


def in_context(turn: Turn, change: Change, text: str) -> Change:
    dialogue = turn.dialogue
    listed, asked = len(dialogue.shown or dialogue.browsing.cinemas), dialogue.focus.question
    if 1 <= (number := _number(text)) <= listed:  # On a shorter list, "7" is a time.
        repeats = asked and text.endswith("?")
        intent, stance = (Intent.ASK, Stance.ASKED) if repeats else (Intent.CHOOSE, Stance.WANTED)
        return Change(intent=intent, references=(Reference(stance, (number - 1,)),))
    if Nudge.FOR_THE_CHILD in change.nudges:
        return _with_the_child(change, asked.age if asked else None)
    they_are_people = dialogue.focus.film and dialogue.request.wishes.company is Company.CHILDREN
    names_a_film = change.references or change.wishes.titles
    if change.intent is Intent.ASK and not (names_a_film or they_are_people) and _PLURAL.search(text):
        return replace(change, references=(Reference(Stance.ASKED, is_plural=True),))
    if dialogue.focus.compared and text.endswith("?") and (topic := _COMPARED_BY.get(change.nudges)):
        return Change(intent=Intent.COMPARE, question=Question((topic,))) if len(text.split()) == 1 else change
    found = _OPENING.match(text + " ")
    opening = found[1].casefold() if found and len(text.split()) <= _MOST_WORDS else ""
    if opening == "why" and dialogue.focus.film:
        about_age = asked and {Topic.AGE, Topic.CERTIFICATE}.intersection(asked.topics)
        return Change(intent=Intent.ASK, question=Question((Topic.CERTIFICATE if about_age else Topic.FOR_ME,)))
    only_names = _only_names_a_film(change)
    if opening in ("or", "nor") and dialogue.refused_last and (only_names or change.intent is Intent.RECOMMEND):
        return _refused(change)
    names = change.wishes.cinemas or change.wishes.titles or change.wishes.people
    if opening == "and" and dialogue.refused_last and names and Nudge.ALSO in change.nudges:  # "And Vue too"
        return _refused(change)
    if asked and only_names and (opening or change.intent is Intent.ASK):
        pointing = tuple(replace(one, stance=Stance.ASKED) for one in change.references)
        question = Question(titles=tuple(sorted(change.wishes.titles)))
        return Change(intent=Intent.ASK, question=question, references=pointing)
    return _as_a_choice(turn, change, text) or change


def _with_the_child(change: Change, age: int | None) -> Change:
    """ "Find something that he can see", after a question about a child."""
    years = CHILD_OF_UNKNOWN_AGE if age is None else age
    wishes = replace(change.wishes, company=Company.CHILDREN, youngest_age=years, age_assumed=age is None)
    return replace(change, wishes=wishes, references=())


def only_refuses(change: Change) -> bool:
    """Of what it names last, as far as can be told: "anything but Wicked", "not the third"."""
    stances = {one.stance for one in change.references}
    refuses = Stance.REFUSED in stances or any(getattr(change.wishes, f"no_{kind}") for kind in SUBJECTS)
    return refuses and not (Stance.WANTED in stances or any(getattr(change.wishes, kind) for kind in SUBJECTS))


def _as_a_choice(turn: Turn, change: Change, text: str) -> Change | None:
    """A message that picks out one of those shown, and asks nothing that can be told, opens its card."""
    wishes, pointed = change.wishes, change.references
    if change.intent is Intent.ASK and not (change.question and change.question.topics) and not wishes.titles:
        specific = len(pointed) == 1 and (pointed[0].positions or pointed[0].words) and not pointed[0].is_plural
        return Change(intent=Intent.CHOOSE, references=pointed) if specific and not text.endswith("?") else None
    if not (one := _THE_ONE.search(text)) or any(each.positions or each.words for each in pointed):
        return None
    people, stance = (wishes.people, Stance.WANTED) if wishes.people else (wishes.no_people, Stance.REFUSED)
    rest = replace(change, references=(), wishes=replace(wishes, people=frozenset(), no_people=frozenset()))
    reference = Reference(stance, words=min(people)) if people else Reference(words=one[1] or "")
    plain = change.intent in (Intent.RECOMMEND, Intent.CHOOSE) and only_points(rest)
    if plain and (people or not pointed) and reference.words and pointed_at(turn, reference)[1]:
        return Change(references=(reference,))
    return None


def _number(text: str) -> int:
    """0 unless that is all that the message is."""
    found = _NUMBER.fullmatch(text)
    return 0 if found is None else int(found[1]) if found[1] else _NUMBER_WORDS.get(found[2].casefold(), 0)


def _refused(change: Change) -> Change:
    wishes = change.wishes
    for kind in SUBJECTS:
        turned = {kind: frozenset(), f"no_{kind}": getattr(wishes, kind) | getattr(wishes, f"no_{kind}")}
        wishes = replace(wishes, **turned)
    wishes = replace(wishes, no_described=wishes.no_described | {*change.unsure})
    pointing = tuple(replace(one, stance=Stance.REFUSED) for one in change.references)
    return replace(change, wishes=wishes, references=pointing, unsure=(), intent=Intent.RECOMMEND, question=None)


def _only_names_a_film(change: Change) -> bool:
    topics = change.question.topics if change.question else ()
    rest = replace(change, intent=Intent.RECOMMEND, references=(), question=None, nudges=frozenset())
    names = change.wishes.titles or any(one.stance in (Stance.WANTED, Stance.ASKED) for one in change.references)
    nothing_else = replace(rest, wishes=Wishes()).is_empty and change.wishes == Wishes(titles=change.wishes.titles)
    return bool(names) and nothing_else and change.intent in _NAMES_A_FILM and not topics
