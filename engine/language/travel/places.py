"""Read where someone is. Places stay as typed, for a geocoder to resolve."""

from itertools import chain

from engine.language.draft import Draft
from engine.language.names.vocabulary import Vocabulary
from engine.language.tokens.english import FUNCTION_WORDS, is_common, is_english, word_set
from engine.language.tokens.message import Lexicon, Message, Span, both_ends, ending, phrase
from engine.language.tokens.narrative import is_recalled

_MAX_WORDS, _MAX_CLAUSES = 6, 40
_EXACT = phrase(
    r"(?:- )?\d\d?\.\d{2,}(?= ,? ?(?:- )?\d{1,3}\.\d{2})(?<!\.[03]0)(?<!\.[14]5) (?:, )?(?:- )?\d{1,3}\.\d{2,}"
    r"|(?:- )?(?:2[5-9]|[3-8]\d)\.\d+ (?:, )?(?:- )?\d{1,3}\.\d+|(?:- )?\d\d?\.\d+ (?:, )?- \d{1,3}\.\d{3,}"
    r"|[a-z]{1,2}\d[a-z\d]? \d (?![ap]m)[a-z]{2}|[a-z]{1,2}\d[a-z\d]?\d[a-z]{2}|(?:[ensw]|nw|se|sw|ec|wc)\d[a-z\d]?"
)
_NUMBERED = phrase(r"\d (?:(?P<known>sisters|elms|dials|kings|oaks)|(?<=near \d )[a-z]+s)")  # "Seven Sisters"
_BEFORE_EXACT = ending(r"(?:(?:im|were) )?(?:near|in|at|around|from|postcode(?: is)?)")
_SAVED = Lexicon(
    {
        r"(?:near|nearer|close to|closer to|around|from|(?:im|were|am) at|(?<=[.,] )at|(?<=[.,] )by) "
        r"(?:home|(?:my|our) (?:house|flat|place)|mine|where (?:i|we) live)|round mine"
        r"|(?:im|were) home(?! (?:by|at|before|for|until|alone))"
        r"|(?<= \. )home(?= \.)": "home",
        r"(?:near|nearer|close to|closer to|around|from|(?:im|were|am|still) at"
        r"|by) (?:(?:my |the )?(?:work|office|workplace)|where i work)"
        r"|(?<= \. )(?:at )?work(?= \.)": "work",
    }
)
_NOT_FROM_THERE = ending(
    r"work|working|worked|away|far|home|back|tired|break|off|exhausted|knackered|stress\w*|shattered"
)
_HERE = phrase(
    r"near ?by|near (?:me|here|us)|(?:round|around) here|close by|close to (?:me|us|here)|local(?:ly)?|(?:in )?zone \d"
)
_SURE = (
    r"near(?: to)?|(?:nearest|closest) to|close (?:to|of)|closer to|next to|not far from"
    r"|(?:walk|distance|minutes|miles?) (?:of|from)"
    r"|(?:im|were|i am|we are|ill be|well be|be|currently|based|live|living|stuck|stranded"
    r"|staying|somewhere|cinemas?|anywhere)(?: (?:currently|now|just|over|out|down|up))? (?:in|at|around|by)"
    r"|(?:leaving|coming|starting) from|(?:passing|coming|going) through|heading (?:to|into|for|towards)"
    r"|location(?: is| :)?"
)
_LEAD_IN = phrase(rf"(?P<sure>{_SURE})|in|at|around|round|from|by|outside")
_A_DISTANCE = ending(r"(?:minutes|hours?|miles?|km|within \d+|walk|drive|cycle|ride|(?:in|the) (?:zone|area|station))")
# These lead in only to what sounds like a place.
_WEAK = ("towards", "leaving", "live", "out", "over", "cinema", "cinemas", "off", "on", "into", "leave", "going")
_WEAK_LEAD_IN = phrase(
    r"(?P<weak>(?:get|got|go|going|come|coming|travel|moved|new|way|route|over|local|ish) to|(?:handy|convenient) for"
    rf"|(?:how|what) about|try|say|make it|reach of|near ?ish|nearest|any|films|{'|'.join(_WEAK)})|of"
)
_REFUSED = ending(r"not|avoid|anywhere but|nowhere")
_BACKGROUND = ending(r"(?:live|living|work|was) (?:in|at)|(?:im|were|am|are) from")  # Any other place comes first.
_KINDS = word_set("""road rd street st lane avenue ave square sq station park green cross town hill bridge circus
    market common heath wharf gate court end wood grove village junction centre center central north south east west
    city quay garden gardens hall fields vale rise broadway palace farm oak arch quays museum dock docks stadium""")
_DISTRICTS = frozenset(
    {"angel", "bank", "bow", "oval", "borough", "temple", "monument", "archway", "reading", "bath", "barking"}
)
_NOT_A_PLACE = word_set("""peace quiet hinge tinder bumble me you us here there bed tears love trouble pain need mood
    mind time advance general case fact total particular person front charge bits pieces debt shock hurry rush loss
    end loose pub sofa couch car bus train tube desk gym cinema cinemas town it all least most best last first once
    school uni college hospital home work office life way middle rain dark queue meeting state funk slump rut dumps
    hell heaven death myself future traffic mourning agony despair denial limbo awe lockdown recovery therapy pyjamas
    pjs stitches shambles foot film films mum dad what people crowds screen seat seats ages forever enough burnout
    university english""")
_ENDS = FUNCTION_WORDS | word_set("""area way anywhere ideally preferably right atm currently looking feeling free
    going got thanks only bored tired later earlier somewhere showing playing tonight today tomorrow sometime ish
    max tops pref preferred lol tbh already still really give find show recommend get wanna hoping thinking based
    works cinema cinemas mum dad kids wife husband""")
_TOWN_ENDINGS = tuple(
    word_set(
        """ton ham born cup ford wich wick bury ley den don stow gate ney sea hurst stead worth well minster pool
        ditch field mouth chester hithe bridge wood hall wark wall"""
    )
)

_TOO_BROAD = word_set("home work london")  # A name said later is where to look.
_OPENERS = word_set("hi hey hello okay ideally preferably maybe so just")
_WHERE_SOMEONE_WAS = ending(r"(?<!ing )over|back|is|are|hes|shes|visiting|originally|moved|home")
_JOINED = (
    "elephant and",
    "highbury and",
    "canada water",
    "manor house",
    "tate modern",
    "harrow and",
    "harrow on",
    "isle of",
    "st .",
    *(f"{name} x" for name in ("kings", "charing", "new", "brent")),
    "kingston upon",
)


def read_exact_place(message: Message, draft: Draft) -> None:
    """Coordinates, postcodes, home and work, before their words can be read as times."""
    for hit in message.find(_EXACT):
        draft.place = draft.place or message.typed(hit.start, hit.end)
        message.take((message.follows(hit.start, _BEFORE_EXACT) or hit).start, hit.end)
    for hit in message.find(_NUMBERED):
        spelt = message.typed(hit.start, hit.start + 1).isalpha()
        if spelt and (hit["known"] or (message.is_capitalised(hit.start) and message.is_capitalised(hit.start + 1))):
            draft.place = draft.place or message.typed(hit.start, hit.end)
            message.take((message.follows(hit.start, _BEFORE_EXACT) or hit).start, hit.end)
    for hit, saved in _SAVED.find(message):
        if not message.follows(hit.start, _NOT_FROM_THERE) and not is_recalled(message, hit.start):
            draft.place = draft.place or saved
            message.take(hit.start, hit.end)


def read_place(message: Message, draft: Draft, vocabulary: Vocabulary) -> None:
    message.take_all(_HERE)
    lead_ins = chain(message.find(_LEAD_IN), message.find(_WEAK_LEAD_IN))
    for hit in sorted(lead_ins, key=lambda hit: bool(message.follows(hit.end, _BACKGROUND))):
        end = _end_of_place(message, hit.end)
        if (draft.place or "home").lower() in _TOO_BROAD and _is_a_place(message, hit, end, vocabulary):
            start = hit.end + (message.words[hit.end] == "the" and message.words[end] == "area")
            if not message.follows(hit.start, _REFUSED):
                draft.place = message.typed(start, end)
            message.take(hit.start, end)


def read_bare_place(message: Message, draft: Draft, vocabulary: Vocabulary) -> None:
    """A clause that is only a place's name: "Hackney, after 8"."""
    clauses = (i for i in range(1, len(message.words) - 1) if message.is_break(i - 1) and not message.is_break(i))
    for start in both_ends(clauses, _MAX_CLAUSES):
        if draft.place is None:
            start += message.words[start] in _OPENERS
            end = _end_of_place(message, start)
            words = message.unmended[start:end]
            closes = message.is_break(end) or message.words[end] in _ENDS
            if words and closes and _sounds_like_a_place(words, vocabulary):
                draft.place = message.typed(start, end)
                message.take(start, end + (message.words[end] == "area"))


def _end_of_place(message: Message, start: int) -> int:
    end = start + (message.words[start] == "the" and not message.taken[start])
    first = end
    while end - start < _MAX_WORDS and end < len(message.words) - 1:
        word = message.words[end]
        joins = word in ("and", "of", "on", "upon", ".") and end > first and not message.is_break(end + 1)
        if joins and (message.typed(end, end + 1) == "&" or message.plain(end - 1, end + 1) in _JOINED):
            end += 1
        elif (
            message.is_break(end)
            or word in _ENDS
            or (word.strip("x") == "" and message.plain(end - 1, end + 1) not in _JOINED)
            or (word.isdigit() and end > first)
            or (end > first and is_common(word) and word not in _KINDS and not _is_named(message, first, end))
        ):
            break
        else:
            end += 1
    return end if end > first else start


def _is_named(message: Message, first: int, index: int) -> bool:
    """An ordinary word belongs to a name if it has a capital, or stands before "Street" or the like."""
    beside_a_kind = message.words[index + 1] in _KINDS or message.words[first] in _KINDS
    return beside_a_kind or message.is_capitalised(index) or message.plain(index - 1, index + 1) in _JOINED


def _is_a_place(message: Message, lead_in: Span, end: int, vocabulary: Vocabulary) -> bool:
    start = lead_in.end
    words = [word for word in message.unmended[start:end] if word != "the"]
    if not words or not message.is_free(start, end) or all(word.isdigit() and len(word) != 5 for word in words):
        return False
    if words[0] in _NOT_A_PLACE or (len(words) == 1 and words[0] in _KINDS and not lead_in.text.startswith("near")):
        return False
    if lead_in.text == "from" and message.follows(lead_in.start, _WHERE_SOMEONE_WAS):
        return False
    if lead_in.match.groupdict().get("weak") or message.words[lead_in.start - 1] in (
        "interested",
        "interest",
        "job",
        "promotion",
    ):
        return _sounds_like_a_place(words, vocabulary)
    if lead_in.text == "of":
        return bool(message.follows(lead_in.start, _A_DISTANCE)) and not all(map(is_common, words))
    capital = any(map(message.is_capitalised, range(start, end)))
    if lead_in.text.startswith(("close", "next")) and words[0].endswith("ing") and is_english(words[0]):
        return _sounds_like_a_place(words, vocabulary)  # "Close to crying"
    if lead_in["sure"] and (lead_in.text.startswith(("near", "close", "next", "location")) or capital):
        return True
    if message.words[start] == "the" and not capital:  # "In the headspace"
        return _sounds_like_a_place(words, vocabulary) or any(map(str.isdigit, words[0]))
    if not lead_in["sure"] and is_recalled(message, lead_in.start):
        return _sounds_like_a_place(words, vocabulary) and lead_in.text == "in"
    unusual = not all(is_english(word) or (word.isdigit() and len(word) < 5) for word in words) and lead_in.text != "by"
    return unusual or (capital and lead_in.text != "by") or _sounds_like_a_place(words, vocabulary)


def _sounds_like_a_place(words: list[str], vocabulary: Vocabulary) -> bool:
    if words[0] in _NOT_A_PLACE or "car" in words or words[0] in _WEAK or (words[0].isdigit() and len(words) < 3):
        return False
    unusual = [word for word in words if not is_english(word) and word.isalpha()]
    if len(words) == 1:
        word = words[0]
        return word in _DISTRICTS or bool(
            unusual and len(word) > 2 and (word in vocabulary.place_words or word.endswith(_TOWN_ENDINGS))
        )
    if words[-1] in _KINDS or " ".join(words[:2]) in _JOINED or (words[0] in _KINDS and not is_common(words[1])):
        return True
    in_addresses = vocabulary.place_words.issuperset(words) and any(
        len(word) > 2 and not is_common(word) for word in words
    )
    return in_addresses or (len(words) == 2 and len(unusual) == 2 and words[-1].endswith(_TOWN_ENDINGS))
