"""Find actors, directors, cinemas and chains."""

from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.names.vocabulary import Vocabulary
from engine.language.roles import is_negated, role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY, POSSIBLE, SURE
from engine.language.tokens.english import is_common, is_english, is_everyday
from engine.language.tokens.message import MAX_HITS, Message, both_ends, ending, phrase
from engine.language.wishes.lexicon import meaning_of

_NEAR = ending(
    r"(?:near|near to|nearby|around|close to|next to|outside|from|opposite|by|(?:im|were|i am|we are) (?:at|in))"
    r"(?: the)?"
)
_A_STREET_AFTER = phrase(r"road|street|station|tube|area|line|circus")


def read_people(message: Message, vocabulary: Vocabulary, draft: Draft) -> None:
    for start, end, names in both_ends(vocabulary.people.find(message), 4 * MAX_HITS):
        first = message.words[start]
        is_whole = end - start > 1 and first in vocabulary.first_names and not is_common(first)
        # Ryan Gosling is not Meg Ryan.
        is_tagged = any(span == (start, end) for span in message.tags.phrases(Kind.PERSON))
        is_rare = not is_english(first) and Kind.PERSON not in (message.tags.best[start - 1], message.tags.best[end])
        is_meant = is_whole or is_tagged or (is_rare and message.tags.chance(Kind.PERSON, start, end) >= POSSIBLE)
        if is_meant and message.is_free(start, end):
            _add_people(message, start, end, frozenset(names), draft)


def read_other_names(message: Message, draft: Draft) -> None:
    """Someone who is in nothing that is on, and a cinema that is not listed, whose name may still find a place."""
    for kind in (Kind.PERSON, Kind.CINEMA):
        for start, end in both_ends(message.tags.phrases(kind), MAX_HITS):
            is_named = not all(map(is_everyday, message.words[start:end])) or message.is_capitalised(end - 1)
            if not (is_named and message.is_free(start, end) and message.tags.chance(kind, start, end) >= SURE):
                continue
            if kind is Kind.PERSON:
                _add_people(message, start, end, frozenset({message.typed(start, end)}), draft)
            elif role_of(message, kind, start, end) is Role.WANTED:
                draft.place = draft.place or message.typed(start, end)
                message.take(start, end)


def _add_people(message: Message, start: int, end: int, people: frozenset[str], draft: Draft) -> None:
    role, negated = role_of(message, Kind.PERSON, start, end), is_negated(message, start)
    draft.add(role, Wishes(people=people), Wishes(no_people=people), negated=negated)
    message.take(start, end)


def read_cinemas(message: Message, vocabulary: Vocabulary, draft: Draft) -> None:
    """ "At the Rio" is a wish, and "near the Rio" a place."""
    for start, end, names in both_ends(vocabulary.cinemas.find(message), 2 * MAX_HITS):
        if not message.is_free(start, end) or message.precedes(end, _A_STREET_AFTER):
            continue
        words = [word for word in message.words[start:end] if word != "the"]
        near, chance = message.follows(start, _NEAR), message.tags.chance(Kind.CINEMA, start, end)
        if meaning_of(" ".join(words)).want.formats and "at" not in message.words[max(0, start - 2) : start]:
            continue  # "The IMAX one"
        is_a_chain = len(words) == 1 and names[0].lower() == words[0] and not is_everyday(words[0])
        is_ordinary = len(words) < 3 and all(map(is_english, words)) and not (is_a_chain or "cinema" in words)
        if is_ordinary and chance + bool(near) * message.tags.chance(Kind.PLACE, start, end) < POSSIBLE:
            continue
        if message.tags.chance(Kind.TITLE, start, end) >= SURE and chance < LIKELY and len(words) == 1:
            continue
        if (
            len(words) == 1
            and not (near or is_a_chain or message.words[start - 1] == "the")
            and message.tags.chance(Kind.PLACE, start, end) >= SURE
        ):
            continue  # The town that a cinema is named after.
        role, cinemas = role_of(message, Kind.CINEMA, start, end), frozenset(names)
        if near and role is not Role.REFUSED and not draft.is_question:
            draft.place = draft.place or (names[0] if len(names) == 1 else message.typed(start, end))
        else:
            negated = is_negated(message, start)
            role = Role.WANTED if role is Role.ALLOWED and not negated else role  # "The Rio is fine"
            draft.add(role, Wishes(cinemas=cinemas), Wishes(no_cinemas=cinemas), negated=negated)
        message.take(start - (message.words[start - 1] == "the"), end)
