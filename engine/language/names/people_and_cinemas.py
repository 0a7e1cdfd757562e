"""Find actors, directors, cinemas and chains."""

from engine.domain.request import Wishes
from engine.language.change import Intent
from engine.language.draft import Draft
from engine.language.names.vocabulary import Vocabulary
from engine.language.tokens.english import is_common, is_english, is_everyday
from engine.language.tokens.message import MAX_HITS, Message, Pattern, both_ends, ending, phrase
from engine.language.wishes.lexicon import GENRE_WORDS, LANGUAGE_WORDS
from engine.language.wishes.polarity import refusal_before
from engine.language.wishes.stance import Meaning, Mention, refusal

_CREDITED = ending(
    r"starring|directed by|featuring|(?:something|anything|nothing|films?|one|comedy|thriller) (?:with|by|from)"
    r"|(?:the|that) (?:new|latest)|fan of|any|love|loves"
)
_CREDITED_AFTER = phrase(r"films?|one|fan|in it|is in|season|retrospective|marathon|classic")
_A_KIND_OF_FILM = Pattern("|".join(GENRE_WORDS | LANGUAGE_WORDS))
_NEAR = ending(
    r"(?:near|near to|nearby|around|close to|next to|outside|from|opposite|by|(?:im|were|am|we are) (?:at|in))(?: the)?"
)
_AT = ending(r"(?:at|to|in|only|prefer|try)(?: (?:the|an?|any))?")
_A_CINEMA_AFTER = phrase(r"cinemas?|only|please|member\w*|showing|got")
_A_STREET_AFTER = phrase(r"road|street|station|tube|area|line|circus")
_WHATS_ON = phrase(
    r"whats? (?:is |s |else is |films? (?:are|is) )?(?:on|showing|playing)|listings|programme|schedule"
    r"|(?:whats|what (?:does|do|has|have|is)) (?:\S+ ){1,5}(?:have|got|showing|playing)|whats (?:good |new )?at"
    r"|what films|whatve|what (?:\S+ ){1,4}(?:has|have)"
    r"|(?:anything|films) (?:good )?(?:on|showing|playing) at"
)


def find_people(message: Message, vocabulary: Vocabulary) -> list[Mention]:
    mentions = []
    for start, end, names in both_ends(vocabulary.people.find(message), 2 * MAX_HITS):
        if message.is_free(start, end) and _is_a_person(message, start, end, names, vocabulary):
            people = frozenset(names)
            mentions.append(Mention(start, end, Meaning(Wishes(people=people), Wishes(no_people=people))))
            message.take(start, end)
    return mentions


def _is_a_person(message: Message, start: int, end: int, names: list[str], vocabulary: Vocabulary) -> bool:
    words = message.words[start:end]
    if len(words) > 1:  # "So on" spells a surname too.
        return any(name.lower().startswith(words[0][:2]) and " " in name for name in names) and (
            words[0] in vocabulary.first_names or not all(map(is_english, words))
        )
    word = words[0]
    if is_common(word) and not message.is_capitalised(start):
        return False
    if word in vocabulary.first_names and not message.is_break(end) and not is_everyday(message.words[end]):
        return False  # Ryan Gosling is not Meg Ryan.
    if message.follows(start, _CREDITED):
        return True
    if message.precedes(end, _CREDITED_AFTER):
        return (not is_everyday(word) and not _A_KIND_OF_FILM.spells(word)) or message.is_capitalised(start)
    if is_english(word) or word in vocabulary.place_words or word in vocabulary.first_names or len(word) < 5:
        return False
    is_exact = message.unmended[start] == word
    return is_exact and (bool(refusal(message, start)) or (message.stands_alone(start, end) and len(word) > 7))


def find_cinemas(message: Message, vocabulary: Vocabulary, draft: Draft) -> list[Mention]:
    """ "At the Rio" is a wish, and "near the Rio" a place."""
    mentions: list[Mention] = []
    for start, end, names in both_ends(vocabulary.cinemas.find(message), MAX_HITS):
        if not message.is_free(start, end) or message.precedes(end, _A_STREET_AFTER):
            continue
        words = [word for word in message.words[start:end] if word != "the"]
        near, at = message.follows(start, _NEAR), message.follows(start, _AT)
        the = "the" in message.words[start - 1 : start + 1]
        is_a_chain = len(words) == 1 and names[0].lower() == words[0] and not is_everyday(words[0])
        if len(words) < 3 and all(map(is_english, words)) and not is_a_chain:
            listed = bool(mentions) and start - mentions[-1].end <= 2
            pointed = the and (at or refusal(message, start) or (near and not near.text.startswith(("im ", "am "))))
            cued = listed or pointed or (len(words) > 1 and (at or near)) or (near and message.is_capitalised(end - 1))
            if not (cued or message.precedes(end, _A_CINEMA_AFTER) or "cinema" in words):
                continue
        if near and not (refusal(message, near.start) or refusal_before(message, start)):
            draft.place = draft.place or (names[0] if len(names) == 1 else message.typed(start, end))
            message.take(near.start, end)
            continue
        cinemas = frozenset(names)
        start -= message.words[start - 1] == "the"
        mentions.append(Mention(start, end, Meaning(Wishes(cinemas=cinemas), Wishes(no_cinemas=cinemas))))
        message.take(start, end)
    if mentions and message.has(_WHATS_ON):
        draft.intent = Intent.WHATS_ON
    return mentions
