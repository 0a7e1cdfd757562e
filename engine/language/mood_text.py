"""The words that no reader took, which are left to be read for mood."""

import re
from itertools import filterfalse

from engine.language.tokens.english import FUNCTION_WORDS, word_set
from engine.language.tokens.message import Message, phrase

# Words of asking, which would otherwise read as longing, curiosity or approval.
_ASKING = FUNCTION_WORDS | word_set(
    """film films cinema cinemas showing showings screening screenings playing go going get catch looking look find
    show give got wanna wanting prefer preferably ideally perhaps actually okay hi hey hello hiya thanks cheers one
    ones stuff thing things kind sort bit really very quite more anywhere time times tickets ticket seats book
    recommend suggest recommendations suggestions ideas options free available out up make take taking bringing long
    only must either both all else still already yet say think thinking hoping possible let lets theres well were
    wed yes yeah oh um hmm mood keen tops max starting starts start people adults new sometime area possibly
    definitely rather u c use access aged obviously finally meaning heard works fan big gotta literally god person
    ppl ta nah yo lol basically ish pref atm anymore other way suitable friendly getting sure idk dunno away teenage
    couple starring directed featuring everything rate"""
)
# "Mum" is all that is left of "mum hates gore".
_ASKING |= word_set(
    """mum mums dad dads mother father wife wifes husband partner girlfriend boyfriend gf bf friend friends mate mates
    sister brother nan gran hes shes theyre"""
)
_SOFTENER = re.compile(r" ?\b(?:lol|lmao)\b", re.IGNORECASE)  # "Hate my life lol" is not amusement.
_OF_THE_WISH = word_set("love loves hate hates likes enjoy enjoys afraid dying desperate begging")
_PRAISE_OF_THE_FILM = frozenset({"good", "nice", "decent", "great", "proper", "love", "fine", "best", "happy"})
_FEELS = (
    r"scared|afraid|frightened|terrified|freaked|spooked|bored|restless|upset|nightmares|fear|enjoys?|loves?|hates?"
)
# Words of feeling that tell nothing of the writer's mood: manners, tastes, and how other people take to films.
_NOT_A_MOOD = phrase(
    r"im afraid(?= [.,!])|(?:im |were |id be |am )?(?<!not )(?<!so )happy (?:with(?= \0| any| either| what)"
    r"|to(?! be| say| report| hear))|(?<=\0 )(?:and )?(?:im|were|ill be) (?:happy|easy|good)(?= [.,!])"
    r"|(?:mad|crazy|nuts) (?:about|for|on)(?= \0)|(?:would|d|itd|thatd)(?: also)? be(?: "
    r"(?:so|really|very|a bit|too))? [a-z]+|(?:hes|shes|theyre|(?:he|she|they|who)(?! \w+ me)|(?<=\0 )(?:is|are)"
    r"|(?<!i )(?<!we )(?:would|will|gets|has))(?: (?:is|are|gets?|has|had|both|all|be|really|so|very|easily|a bit"
    rf"|too))* (?:{_FEELS})(?: out| of)?|(?:thanks?(?: you)?|cheers)(?: (?:so|very) much| a lot| in advance)?(?= [.!])"
    r"|sorry(?= [.,])|any luck|(?:(?<=[.,] )|(?:want|fancy|for|see|enjoy|love) )(?:an?|the|some)(?: most| really)? "
    r"(?!day|week)[a-z]+(?= \0)|hope (?:youre|you are|all is) (?:well|okay|good)"
)


def mood_text(message: Message) -> str:
    if any(message.taken):
        message.take_all(_NOT_A_MOOD)
    text = _unread(message)
    return _SOFTENER.sub("", text).strip() or text


def _unread(message: Message) -> str:
    if not any(message.taken):
        return message.text.strip()
    pieces, start, last = [], 1, len(message.words) - 1
    for index in range(1, last + 1):
        if index == last or message.taken[index]:
            pieces += _telling_clauses(message, start, index) if start < index else []
            start = index + 1
    return ", ".join(pieces)


def _telling_clauses(message: Message, start: int, end: int) -> list[str]:
    """What lies between two understood phrases, less the words that only led up to or away from them."""
    words = message.words

    def is_idle(index: int) -> bool:
        word = words[index]
        return word in _ASKING or word.isdigit() or (word.isascii() and not word[0].isalnum() and not _is_face(index))

    def is_bridge(index: int) -> bool:
        if words[index] in _OF_THE_WISH and end < len(words) - 1 and all(map(is_idle, range(index + 1, end))):
            return True
        if words[index + 1] in ("mood", "day", "week") and words[index] not in _ASKING:
            return False
        return is_idle(index) or (words[index] in _PRAISE_OF_THE_FILM and words[index - 1] in _LEADS_TO_PRAISE)

    def _is_face(index: int) -> bool:
        return message.plain(index, index + 2) in (": (", ": )") or message.plain(index - 1, index + 1) in (
            ": (",
            ": )",
        )

    first = next(filterfalse(is_bridge, range(start, end)), None)
    if first is None:
        return []
    last = next(filterfalse(is_bridge, reversed(range(first, end)))) + 1
    # "I'm not" and "out" matter to the feeling beside them, so the rest of its clause stays.
    while first > start and words[first - 1][0].isalnum() and not _joins_clauses(words, first - 1):
        first -= 1
    while last < end and (words[last][0].isalnum() or words[last] == "!") and words[last] not in _TURNS:
        last += 1
    return [message.typed(first, last)]


def _joins_clauses(words: list[str], index: int) -> bool:
    return words[index] in ("and", "but") or (words[index] == "so" and words[index - 1] not in _BEFORE_A_DEGREE)


_BEFORE_A_DEGREE = word_set("im am is was are were been feel feeling its just")
_LEADS_TO_PRAISE = frozenset({"a", "something", "anything", "any", "id", "would", "be", "whats", "some", "wed", "is"})
_TURNS = word_set("and but so want need fancy something anything any maybe please looking whats can could id with a")
