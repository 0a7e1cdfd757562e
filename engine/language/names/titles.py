"""Find films' titles. The vocabulary says which words could be one, and the tagger whether they are."""

from dataclasses import dataclass

from rapidfuzz import fuzz, process

from engine.language.names.vocabulary import TitleCandidates, Vocabulary
from engine.language.tagger.labels import Kind
from engine.language.tagger.tags import LIKELY, POSSIBLE, SURE
from engine.language.time.date_phrases import DAY
from engine.language.tokens.english import FUNCTION_WORDS, is_common, is_english, is_everyday, word_set
from engine.language.tokens.message import MAX_HITS, Message, both_ends, phrase
from engine.language.wishes.lexicon import LEXICON, REPLIES

_YEAR = phrase(r"\( (?:19|20)\d\d \)|(?:19|20)(?!00|15|30|45)\d\d")
_AROUND_A_TITLE = word_set("the a an new latest original film")
_PRONOUNS = word_set("her him us them it here")
_ALIKE, _NEARLY_SPELLS = 80, 87  # Out of 100: for words that the tagger takes for a title, and for others.
_MOST_GUESSES = 3
_MOST_WORDS = 12


@dataclass(frozen=True, slots=True)
class TitleMention:
    start: int
    end: int
    title: TitleCandidates


def find_titles(message: Message, vocabulary: Vocabulary) -> list[TitleMention]:
    """Those that are on or in the catalogue."""
    found: list[TitleMention] = []
    for start, end, title in vocabulary.titles.find(message):
        if (
            len(found) < 2 * MAX_HITS
            and message.is_free(start, end)
            and _is_meant(message, start, end, title, vocabulary)
        ):
            start -= message.words[start - 1] == "the" and not message.taken[start - 1]
            if title.partly and message.words[end] in ("2", "3", "4") and message.tags.best[end] is Kind.TITLE:
                end += 1  # "Paddington 3"
            end = year.end if (year := message.precedes(end, _YEAR)) else end
            message.take(start, end)
            found.append(TitleMention(start, end, title))
    return found + _misspelt(message, vocabulary)


def _misspelt(message: Message, vocabulary: Vocabulary) -> list[TitleMention]:
    """Words around one that is no English, which together nearly spell a title that is on."""
    found = []
    odd = [at for at, word in enumerate(message.words) if len(word) > 3 and word.isalpha() and not is_english(word)]
    for slip in [at for at in odd if message.tags.best[at] not in (Kind.PLACE, Kind.PERSON, Kind.CINEMA)][
        :_MOST_GUESSES
    ]:
        guesses = [
            (near[1], start, end, near[0])
            for start in range(max(1, slip - 3), slip + 1)
            for end in range(slip + 1, min(start + 5, len(message.words)))
            if not any(map(message.is_break, range(start, end))) and len(key := "".join(message.words[start:end])) > 5
            if FUNCTION_WORDS.isdisjoint((message.words[start], message.words[end - 1]))
            if key not in vocabulary.titles.named and key not in LEXICON.named
            if (near := process.extractOne(key, vocabulary.showing, scorer=fuzz.ratio, score_cutoff=_NEARLY_SPELLS))
        ]
        if guesses:
            _, start, end, key = max(guesses)
            message.take(start, end)
            found.append(TitleMention(start, end, vocabulary.titles.named[key]))
    return found


def _is_meant(message: Message, start: int, end: int, title: TitleCandidates, vocabulary: Vocabulary) -> bool:
    tags, words = message.tags, message.words
    chance = tags.chance(Kind.TITLE, start, end)
    if message.is_quoted(start, end):
        return True
    if _is_a_day(message, start, end):
        return False
    if start == 1 and tuple(words[start:end]) in REPLIES and words[end] in ",.!" and len(words) > end + 2:
        return False  # "Nope, a comedy"
    is_a_pronoun = end - start == 1 and words[start] in _PRONOUNS and not message.is_capitalised(start)
    if is_a_pronoun and (len(tags.phrases(Kind.TITLE)) > 1 or words[start - 1] in ("from", "near", "around")):
        return False  # "Would Conclave bore her?", "far from here"
    if tags.chance(Kind.DESCRIPTION, start, end) >= POSSIBLE and "".join(words[start:end]) in LEXICON.named:
        return False  # "A love story"
    if title.partly and not title.showing and end - start > title.word_count and words[end - 1] in FUNCTION_WORDS:
        return False  # "Does he sing in it?" only spells the opening of a title.
    if not title.is_on:
        if end - start == 1 and is_everyday(words[start]) and chance < SURE:
            return False
        is_part = any(tags.best[at] is Kind.TITLE and words[at] not in _AROUND_A_TITLE for at in (start - 1, end))
        return chance >= LIKELY and (
            not is_part or tags.begins[start] > LIKELY < tags.begins[end] or bool(message.precedes(end, _YEAR))
        )
    rival = max(tags.chance(kind, start, end) for kind in (Kind.TIME, Kind.PLACE, Kind.PERSON))
    if chance >= max(rival, LIKELY if all(map(is_english, words[start:end])) else POSSIBLE):
        return True
    content = [at for at in range(start, end) if words[at] not in FUNCTION_WORDS and words[at].isalpha()]
    if (rival >= LIKELY and len(content) < 2) or tags.chance(Kind.TIME, start, end) >= LIKELY or not content:
        return False
    if tags.is_felt(end - 1) and not message.stands_alone(start, end):
        return False
    if len(content) > 1 and (title.showing or not all(map(is_english, words[start:end]))):
        is_marked = len(content) > 3 or all(map(message.is_capitalised, content)) or message.stands_alone(start, end)
        if is_marked or tags.peak(Kind.TITLE, start, end) >= POSSIBLE:
            return True
    return any(
        not (is_english(word) or word in vocabulary.first_names or word in vocabulary.place_words)
        for word in (words[at] for at in content)
    )


def _is_a_day(message: Message, start: int, end: int) -> bool:
    """ "On Saturday night" and "on September 5" are no films."""
    day = message.precedes(start, DAY)
    if day is None or day.end < end - 1:
        return False
    is_bare = bool(day["name"]) and message.stands_alone(start, end) and not message.is_capitalised(end - 1)
    return message.words[start - 1] in ("on", "this", "next") or (is_bare and len(list(message.find(DAY))) == 1)


def find_other_titles(message: Message, vocabulary: Vocabulary) -> list[TitleMention]:
    """What only the tagger takes for a title is a misspelling of one that is on, or else is kept as it was typed."""
    found = []
    for start, end in both_ends(message.tags.phrases(Kind.TITLE), MAX_HITS):
        words = message.unmended[start:end]
        if not message.is_free(start, end) or len(words) > _MOST_WORDS or FUNCTION_WORDS.issuperset(words):
            continue
        if _is_a_day(message, start, end) or ((day := message.precedes(start, DAY)) and day.end >= end):
            continue
        near = process.extractOne("".join(words), vocabulary.showing, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        stands_out = any(map(message.is_capitalised, range(start, end))) or not all(map(is_english, words))
        if near and not all(map(is_common, words)):
            title = vocabulary.titles.named[near[0]]
        elif message.tags.chance(Kind.TITLE, start, end) >= (LIKELY if stands_out else SURE) and (
            not message.stands_alone(start, end) or len(message.words) - len(words) > 3
        ):  # A name by itself may as well be a place, which the bot looks up.
            title = TitleCandidates(len(words), known=message.typed(start, end))
        else:
            continue
        message.take(start, end)
        found.append(TitleMention(start, end, title))
    return found
