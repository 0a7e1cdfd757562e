"""Find films' titles, and tell those that are ordinary words from feelings, times and places."""

import re
from dataclasses import dataclass

from engine.language.names.film_remarks import has_opinion
from engine.language.names.vocabulary import TitleCandidates, Vocabulary
from engine.language.time.clocks import COUNTS
from engine.language.time.date_phrases import MONTH, WEEKDAY
from engine.language.tokens.english import FUNCTION_WORDS, is_common, is_english, is_everyday, word_set
from engine.language.tokens.message import MAX_HITS, Message, Pattern, both_ends, ending, phrase
from engine.language.wishes.lexicon import GENRE_WORDS
from engine.language.wishes.stance import is_refused, refusal

_MAX_CANDIDATES = 2 * MAX_HITS


@dataclass(frozen=True, slots=True)
class TitleMention:
    start: int
    end: int
    title: TitleCandidates


_NEW = r"(?: (?:the|that|this))?(?: (?:new|latest|original|old))?"
_TO_SEE = ending(
    r"(?:see|c|watch|watching|seeing|catch|rewatch|book|(?:tickets?|seats?|times|showtimes) (?:for|to)|(?:showings?"
    rf"|screenings?|performances?) (?:of|for)|(?:whos|anyone|anywhere|cinemas?|is) (?:showing|playing)){_NEW}"
)
_SUGGESTS = ending(
    r"(?:fancy|(?:how|what) about|up for|(?:id|wed|would) (?:like|love|prefer)|wants?|maybe|try"
    r"|take \w+(?: \w+)? to|(?:taking|bringing) \w+(?: \w+)? to|go to|thinking(?: of| about)?|keen on|round to"
    r"|(?:lets|we|to|could) do|(?:decided|settled) on|(?:has|have|got) to be|miss|raving about|recommend\w*|suggested"
    r"|(?:find|show)(?: me| us)?"
    r"|obsessed with|(?:mad|crazy|excited|on|curious) about|(?:begging|asking) for|have|got|has|into|either|any"
    rf"|for){_NEW}"
)
_THE_FILM = ending(r"(?:the|that|a) film(?: called)?|(?:the|that|\.) (?:new|latest)|called")
_IS = ending(
    r"wheres|whens|(?:where|when|what time|what times) (?:is|s|are|does)|what times|[.,?!] is|know if|hey is|hi is"
)
_IS_ON = phrase(r"(?:is )?(?:still )?(?:on|showing|playing|screening|out|start)")
_FILM_AFTER = phrase(
    r"film|is (?:on|showing|playing)|(?:looks|sounds|is|any) (?:any |really )?(?:good|great|fun|interesting)"
    r"|(?:is )?(?:okay|alright|suitable) for|worth"
    r"|tickets?|showings?|screenings?|times|showtimes"
    r"|(?:in |on )?(?:imax|3 d|2 d|35 mm|70 mm|4 dx)"
)
_YEAR = phrase(r"\( (?:19|20)\d\d \)|(?:19|20)(?!00|15|30|45)\d\d")
_SEQUEL = phrase(rf"[234](?! (?:[ap]m|ish|oclock|-|to|or|\d\d|{COUNTS}) )")  # "Paddington 3"
_FIGURATIVE = phrase(r"paint dry|grass grow")
_A_PLACE = ending(r"near|(?<!interested )(?<!interest )in|at|around|from|by|close to|next to|outside")
_A_PLACE_AFTER = phrase(r"station|road|street|area|tube|square|park")
_A_COMPANION = ending(r"(?<!obsessed )with|my|me and|our|im|named|name is")
_A_COMPANION_AFTER = phrase(r"and (?:i|me)|wants|says|hates|likes|loves|is (?:coming|\d+)")
_DESCRIBES = ending(r"(?:is|was|been|being|are|im|had|such|some|my|feel|feeling|felt|hes|shes|its|be|few)(?: an?)?")
_BEFORE_A_VERB = word_set("to i we me cant dont gotta wanna just lets a should could can must will ill id never")
_SIGNS_OFF = ending(r"(?:thanks|thank you|regards|cheers|sincerely|wishes|this is)(?: [,.!-])?")
_NEVER_BY_ITSELF = word_set("here up nope x2 x3 x4")
_A_TIME = Pattern(rf"{WEEKDAY}|{MONTH}|today|tomorrow|tonight|night|morning|midnight|weekend|\d\d?|at|the|th|last")
_ANOTHER_DAY = phrase(rf"(?:on |this |next )?(?:{WEEKDAY}|today|tomorrow|tonight)|on (?:at|near|anywhere|[.?])")
_SOMETHING_TO_SEE = ending(r"(?:something|anything|what|film|films|whats)(?: \w+){0,3} (?:see|watch|catch)")
_A_WISH = Pattern(rf"(?:an? |the )?(?:{'|'.join(GENRE_WORDS)}|film|films|good|one|kids|family)(?: films?)?")


def find_titles(message: Message, vocabulary: Vocabulary) -> tuple[list[TitleMention], list[TitleMention]]:
    """The titles that are certain, which are taken, and those that count only if nothing else explains the words."""
    certain: list[TitleMention] = []
    possible: list[TitleMention] = []
    # The catalogue has a film for many a common word, which counts only with a capital or quotation marks.
    candidates = (
        (start, end, title)
        for start, end, title in vocabulary.titles.find(message)
        if end - start > 1 or title.showing or not is_common(message.words[start]) or _is_marked(message, start)
    )
    for start, end, title in both_ends(candidates, _MAX_CANDIDATES):
        if not message.is_free(start, end) or len(certain) >= MAX_HITS or message.precedes(start, _FIGURATIVE):
            continue
        if end - start == 1 and message.words[start] in vocabulary.first_names and message.follows(start, _SIGNS_OFF):
            continue
        named = TitleMention(start, end, title)
        listed = bool(certain) and message.plain(certain[-1].end, start) in ("or", "and", ",", "/", ", or", ", and")
        if _is_certain(message, named, vocabulary, listed):
            if possible and possible[-1].title.showing and message.plain(possible[-1].end, start) in ("or", "and"):
                certain.append(_take(message, possible.pop()))  # "Maria or Hard Truths"
            certain.append(_take(message, named))
        elif _is_possible(message, named, vocabulary):
            possible.append(named)
    return certain, possible


def settle_titles(message: Message, possible: list[TitleMention]) -> list[TitleMention]:
    """Once all else is read, ordinary words that fill a clause by themselves are a title: "wicked tomorrow"."""
    settled = []
    for named in possible:
        if message.is_free(named.start, named.end):
            plain = named.end - named.start == 1 and is_common(message.words[named.start])
            cue = refusal(message, named.start) or message.follows(named.start, _SUGGESTS)
            start = cue.start if cue else named.start - (message.words[named.start - 1] == "the")
            closes = message.ends_clause(named.end) or (not plain and message.words[named.end] in _CAN_FOLLOW)
            closes = closes or (not plain and is_refused(message, named.start, named.end))
            if not cue and message.taken[start - 1] and all(map(is_common, message.words[named.start : named.end])):
                continue  # What is left of a phrase: "grown up", "the comedy thing".
            if closes if cue else message.stands_alone(start, named.end) or (closes and message.is_break(start - 1)):
                settled.append(_take(message, named))
    return settled


_CAN_FOLLOW = word_set("please with for at near in on or and anywhere somewhere again if but instead")


def _is_marked(message: Message, index: int) -> bool:
    return message.is_capitalised(index) or message.is_quoted(index, index + 1)


def _take(message: Message, named: TitleMention) -> TitleMention:
    sequel = named.title.partly and not named.title.showing and message.precedes(named.end, _SEQUEL)
    end = (sequel or message.precedes(named.end, _YEAR) or named).end
    start = named.start - (message.words[named.start - 1] == "the" and not message.taken[named.start - 1])
    message.take(start, end)
    return TitleMention(start, end, named.title)


def _is_certain(message: Message, named: TitleMention, vocabulary: Vocabulary, listed: bool) -> bool:
    start, end, title = named.start, named.end, named.title
    words = message.words[start:end]
    text = " ".join(words)
    if message.is_quoted(start, end) or (message.follows(start, _THE_FILM) and not _A_WISH.spells(text)):
        return text not in FUNCTION_WORDS or message.is_quoted(start, end) or message.is_capitalised(start)
    content = [index for index in range(start, end) if message.words[index] not in FUNCTION_WORDS]
    capitals = all(message.is_capitalised(i) or message.words[i].isdigit() for i in content or range(start, end))
    capitals = capitals and any(map(message.is_capitalised, range(start, end)))
    asked_about = bool(message.follows(start, _IS) and (message.precedes(end, _IS_ON) or message.is_break(end)))
    if all(map(_A_TIME.spells, words)):
        return _is_not_a_time(message, named, asked_about)
    if not content or _A_WISH.spells(text):  # "Us", "It", "Scary Movie"
        return capitals and (asked_about or has_opinion(message, start, end) or bool(message.follows(start, _TO_SEE)))
    if title.word_count != len([word for word in words if word[0].isalnum()]) and not (title.showing or title.partly):
        return not is_english(text) and " " not in text  # Words that only spell a catalogue title when run together.
    plain = all(is_common(message.words[index]) for index in content)
    on = bool(title.showing or title.partly)
    if not on and text in vocabulary.people.named and not has_opinion(message, start, end):
        return False  # "Hitchcock"
    if asked_about or has_opinion(message, start, end) or message.follows(start, _TO_SEE):
        closes = message.is_break(end) or message.words[end] in FUNCTION_WORDS or message.precedes(end, _ANOTHER_DAY)
        return (
            capitals or not plain or bool((on or len(words) > 1) and (closes or (on and len(words) > 1))) or asked_about
        )
    if not message.is_capitalised(content[-1]) and (
        text in _NEVER_BY_ITSELF or words[0] in ("i", "im") or (plain and len(words) > title.word_count)
    ):
        return False  # "I'm still here at work", "a 6 year old boy"
    if message.follows(start, _A_PLACE) or message.precedes(end, _A_PLACE_AFTER):
        return False
    could_be_a_name = len(words) == 1 and (text in vocabulary.first_names or not (title.showing and capitals))
    if could_be_a_name and (message.follows(start, _A_COMPANION) or message.precedes(end, _A_COMPANION_AFTER)):
        return False
    if not listed and message.words[start - 1] == "and" and message.is_capitalised(start - 2) and len(words) == 1:
        return False  # "Elephant and Castle"
    if plain and not capitals and (message.words[start - 1] in _BEFORE_A_VERB or message.words[end] == "of"):
        return False  # "I need to get out of the house"
    if (listed and (capitals or (not plain and (on or len(content) > 1 or not is_english(words[-1]))))) or (
        on and not plain and message.precedes(end, _FILM_AFTER)
    ):
        return True
    if len(content) > 1 and (
        capitals or (on and not message.follows(start, _DESCRIBES) and (title.showing or not plain))
    ):
        return not all(word in vocabulary.place_words for word in words)
    unusual = [word for word in words if word.isalnum() and not is_english(word) and not word.isdigit()]
    unusual = [word for word in unusual if word not in vocabulary.first_names and word not in vocabulary.place_words]
    if on and title.showing and len(words) == 1 and text.isdigit():
        return len(text) == 4 and int(text[2:]) >= 60  # "2073" is no time of day.
    return bool(unusual and (on or len(content) > 1)) or bool(on and capitals and text not in vocabulary.first_names)


def _is_not_a_time(message: Message, named: TitleMention, asked_about: bool) -> bool:
    """ "Saturday Night" and "September 5" are titles only where a time would make less sense."""
    start, end = named.start, named.end
    if not named.title.showing or message.words[start - 1] in ("on", "this", "next", "for"):
        return False
    if asked_about or has_opinion(message, start, end) or message.precedes(end, _ANOTHER_DAY):
        return True
    if (
        message.words[end] == "film"
        or message.plain(end, end + 2) == "the film"
        or re.match(MONTH, message.words[start])
    ):
        return message.words[end] != "th"
    capitals = all(map(message.is_capitalised, range(start, end)))
    return capitals and bool(message.follows(start, _TO_SEE)) and not message.follows(start, _SOMETHING_TO_SEE)


def _is_possible(message: Message, named: TitleMention, vocabulary: Vocabulary) -> bool:
    words, title = message.words[named.start : named.end], named.title
    if all(word in FUNCTION_WORDS or word.isdigit() for word in words) or " ".join(words) in _NEVER_BY_ITSELF:
        return False
    if len(words) < title.word_count and is_everyday(words[0]) and len(words) == 1:
        return False  # "Boyfriend" only spells "The Boy Friend".
    if title.showing:
        return not all(map(is_common, words)) or message.words[named.start - 1] not in _BEFORE_A_VERB - {"to", "just"}
    if title.partly:
        return not is_common(words[0]) and (len(words) > 1 or not is_english(words[0]) or len(title.partly) == 1)
    if all(word in vocabulary.place_words for word in words):
        return False
    return not all(map(is_english, words)) or (len(words) > 2 and sum(not is_common(word) for word in words) > 1)
