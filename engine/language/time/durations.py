"""Read lengths of time, which may be a delay, a journey or a film's runtime."""

import re

import numpy as np

from engine.domain.cinema_day import HOUR
from engine.domain.place import Mode
from engine.domain.request import Wishes
from engine.language.change import Nudge
from engine.language.draft import Draft
from engine.language.refine import FURTHEST_MINUTES, SHORT_FILM_MINUTES
from engine.language.tagger.labels import Kind, Role
from engine.language.tokens.english import FUNCTION_WORDS, NEGATIVE, WORD_LISTS, word_set
from engine.language.tokens.message import Lexicon, Message, Span, ending, phrase
from engine.travel import estimate_minutes

_NUMBER = r"\d{1,3}(?:\.\d\d?)?"
_DURATION = phrase(
    r"(?:half an?|half|1/2(?: an)?|(?:a )?quarter of an|3 quarters of an) hour"
    rf"|(?:(?:{_NUMBER}|one|an?|the|a couple(?: of)?|couple(?: of)?|(?:a )?few)"
    r"(?: and (?:a )?(?:half|quarter)| 1/2| ½| \+| ish)? )?hours?(?: and (?:a )?half"
    r"| (?:and )?[1-5][05](?: minutes| m)?(?! [ap]m))?|\d(?:\.\d)? h(?: \d\d(?: minutes| m)?)?"
    rf"|one minutes|{_NUMBER}(?: ish)? (?:minutes|m)(?! (?:past|to \d))"
)
_ROUGHLY = r"(?: (?:about|around|roughly|like|say|maybe|approx|an?|~))*"
_SPAN = ending(rf"(?:(?:in|within|over|for|during) )?(?:the )?next|(?:start\w*|on) within{_ROUGHLY}")
_THIS_HOUR = ending("(?:within|in|inside) the hour")
_DELAY = ending(rf"in{_ROUGHLY}")
_BARE_DELAY = phrase(r"in (?P<minutes>[1-4][05])(?= [.,!?])")
_DELAY_AFTER = phrase("from now|time")
_OR_SO = phrase(
    "or so|ish|or (?:2|less|under|thereabouts)|max|maximum|tops|at (?:the (?:very )?)?most|limit|long"
    "|is (?:plenty|enough|(?:my|our|the) (?:limit|max|maximum|most)|(?:about )?all)"
)
_TOO_MUCH_AFTER = phrase(
    r"(?:is|s) (?:way |far |just |a bit )?too (?:long|much)|is (?:out|a no)|(?:, )?(?:forget it|im out)"
    r"|(?:and )?(?:i|ill) (?:fall asleep|nod off)"
)
_TOO_MUCH = ending(r"(?:asleep|nod off|restless|fidgety|bored) (?:if|when|in|after)(?: \w+){0,4}")
_REACHED = r"(?:can|could) (?:walk|get|drive|cycle|reach)(?: \w+){0,5} in"
_REACHED_IN = ending(_REACHED + _ROUGHLY)
_NOT_A_DELAY = ending(rf"(?:(?:done|over|out|back|home|finished|there|eaten|slept) in|{_REACHED}){_ROUGHLY}")
_MOVING = r"walk|walking|drive|driving|cycle|cycling|ride|bike|travel|travelling|journey|trip|commute|stroll"
_JOURNEY = ending(
    rf"(?:{_MOVING}|tube|bus|foot|car|far|further|go|get there)(?: (?!film|some|any|no\w+ over)\w+){{0,4}}"
)
_JOURNEY_AFTER = phrase(
    rf"(?:(?:max|tops|or so|or less|s) )?(?:{_MOVING}|away|radius|from (?!now|\d)\w+|on (?:foot|the \w+|a bike)"
    r"|by (?:bus|tube|car|bike|train|foot|public|transit)|(?:bus|tube|train) (?:ride|journey)|each way|door to door)"
)
_LIMIT_WORDS = (
    r"(?: (?:for|of|is|up|to|at|most|max|maximum|within|under|less|no|not|more|longer|shorter|further|than|over|about"
    r"|around|roughly|time|limit|only|be|must|should|that|thats))*"
)
_WAY = rf"{_MOVING}|biking|by (?:bus|tube|car|train|foot)|on foot|public transport|transit"
_TRAVELS = phrase(_WAY)
_LONG_JOURNEY = ending(
    rf"(?:{_MOVING}|far|further|get there)(?! (?:under|less|shorter|no longer|not longer)){_LIMIT_WORDS}"
    rf"|(?:travel|journey|trip){_LIMIT_WORDS}"
)
_FILM_BEFORE = ending(
    rf"(?:films?|runtime|running time|length|lasts?|runs?|shorter)(?! within){_LIMIT_WORDS}"
    rf"|(?:done|over|finished|finishes|ends) within{_ROUGHLY}"
)
_REFUSAL = rf"(?:{NEGATIVE}|hates?|neither|nobody)"
_UP_TO = ending(
    rf"(?:{_REFUSAL}(?: \w+){{0,6}} (?:over|(?:more|longer) (?:than|then|of|that)|more long than|further than"
    r"|north of|above|past|beyond|exceed\w*)"
    r"|or(?: \w+){1,3} (?:more|longer) than|up ?to"
    r"|max|maximum(?: of)?|at most|within|only(?: (?:manage|do|take|last|stay|sit)(?: for)?)?|(?:have|got|spare|kill)"
    r"|(?:done|over) in|about|around|roughly|limit(?: is| of)?|keep it to|runtime|length"
    rf"|(?<!in )\d\S* (?:minutes|hours?) (?:and|to|-)){_ROUGHLY}"
)
_UNDER = ending(rf"(?:under|less (?:than|then|of)|shorter than|below|sub|<){_ROUGHLY}")
_NOT_THAT_LONG = ending(
    rf"{_REFUSAL}(?: (?!slept|eaten|had|for|in)\w+){{0,5}}|(?:there|sat|sit|sitting)(?: still)? for"
    r"|(?:sit|sitting)(?: \w+){1,2}"
)
_OF_A_LIMIT = (FUNCTION_WORDS - {"and", "or", "but"}) | word_set(WORD_LISTS["of-a-limit"])
_AND_LONGER = phrase(r"(?:and|to|-) \d\S* (?:hours|minutes)(?! (?:walk|drive|away))")
_AT_MOST = word_set("max maximum tops limit")
_LENGTH_AFTER = phrase(r"to (?:kill|spare)|films?|(?:is )?(?:way |far |just |a bit )?too (?:long|much)")
_AT_LEAST = ending(r"at least|over|more than|longer than|dont mind(?: \w+){0,3}")
_NOT_A_LENGTH = phrase(
    r"(?:of )?(?:sleep|shift|meetings?|day|ago|late|delay|flight|lecture|exam|traffic|\w+ (?:home|back) so)"
)
_LENGTH_WORDS = Lexicon[int | None](
    {
        r"any length|(?:length|runtime) (?:doesnt matter|is fine|isnt an issue)|(?:long|longer)(?: films?| ones?)?"
        r" (?:is|are) (?:fine|okay)|(?:dont (?:mind|care)|not (?:fussed|bothered)) (?:how long|about (?:the )?length"
        r"|a long (?:one|film)|if its long)|(?:no|(?:forget|drop|remove) the) (?:time|length) limit"
        r"|can be long(?:er)?": None,
        rf"{_REFUSAL}(?: (?:want|be|anything|something|a|an|one|sit|through|do|like|too|that|very|super|really|mega"
        r"|overly|massively|crazy|stupidly|for|big|fan|of|keen|on|into|stand|face|handle|up|in|the|mood|to|watch|thats"
        r"|is))* (?:long|lengthy|overlong)(?<!wont be long)(?! (?:day|week|walk|ago|way|until|journey))"
        r"(?: films?| ones?)?|(?:no|not an?|not some) (?:epic|marathon)s?|nothing that (?:drags|goes on forever)"
        r"|long (?:films?|ones) (?:(?:sends?|puts?) me to sleep|are (?:out|a no))"
        r"|(?:normal|reasonable|sensible) length": 2 * HOUR,
        r"(?:something|anything|keep it|make it|fairly|nice and|preferably|ideally) "
        r"(?:short|quick|shortish)|(?:short|shortish|quick) (?:ish )?(?:film|one)s?|short and sweet"
        r"|on the short(?:er)? side": SHORT_FILM_MINUTES,
    }
)
_SHORT = phrase("short|shortish")
_NOT_SHORT = phrase(r"walk|drive|ride|trip|journey|notice|on|of|story|week|day|staffed|tempered|fuse|bus|hop|for|to")
_NOT_SHORT_BEFORE = ending(r"story|cut(?: \w+){0,2}|in|running|too")
_DISTANCE = phrase(
    r"(?:within|under|less than|up to|max|no (?:more|further) than) (?P<count>\d{1,2}(?:\.\d)?|an?|one|half a)"
    r" (?P<unit>miles?|km|kms|k|kilomet\w+)"
)
SHORTEST_FEATURE_MINUTES = 80
_KM_PER_MILE = 1.609
NOT_THAT_LONG_MARGIN = 15  # "Not 3 hours" also rules out 2 h 55.


def read_delay(message: Message) -> tuple[int, int] | None:
    """ "In an hour" or "in the next 2 hours", as the minutes from now to the earliest and the latest start."""
    for hit in message.find(_DURATION):
        minutes = _minutes(hit.text)
        lead_in, trailer = message.follows(hit.start, _DELAY), message.precedes(hit.end, _DELAY_AFTER)
        end = (trailer or message.precedes(hit.end, _OR_SO) or hit).end
        if span := message.follows(hit.start, _SPAN) or (hit if message.follows(hit.end, _THIS_HOUR) else None):
            message.take(min(span.start, hit.start - 1), end)
            return 0, minutes * (2 if message.plain(hit.end, end) == "or 2" else 1)
        is_recounted = message.tags.role(Kind.TIME, hit.start, hit.end) is Role.MENTIONED
        if (lead_in or trailer) and not (is_recounted or message.follows(hit.start, _NOT_A_DELAY)):
            message.take((lead_in or hit).start, end)
            rough = lead_in is not None and lead_in.text != "in"
            return max(0, minutes - 30 * rough), minutes + 30
    for hit in message.take_all(_BARE_DELAY):
        return int(hit["minutes"]), int(hit["minutes"]) + 30
    return None


def read_limits(message: Message, draft: Draft) -> None:
    """Limits on the journey and on the film's length. Delays are left for `read_delay`."""
    for hit in message.find(_DURATION):
        start, end, minutes = hit.start, hit.end, _minutes(hit.text)
        is_delay = message.follows(start, _DELAY) and not message.follows(start, _NOT_A_DELAY)
        if is_delay or not minutes or hit.text in ("hours", "the hour") or message.follows(start, _SPAN):
            continue
        if message.precedes(end, _NOT_A_LENGTH) or message.precedes(end, _DELAY_AFTER):
            continue
        if message.precedes(end, _AND_LONGER):
            continue
        up_to, under = message.follows(start, _UP_TO), message.follows(start, _UNDER)
        if (over := message.follows(start, _AT_LEAST)) and not up_to:  # "Anything over 2 hours is too long"
            up_to = over if message.precedes(end, _TOO_MUCH_AFTER) else None
        up_to = up_to or message.follows(start, _TOO_MUCH)
        trailer = message.precedes(end, _OR_SO) or message.precedes(end, _LENGTH_AFTER)
        limited = up_to or under or trailer or message.stands_alone(start, end)
        if not (up_to or under or trailer) and message.tags.is_felt(start):
            continue
        of_a_film = _said_of_a_film(message, hit, trailer)
        if _is_a_trip(message, hit, up_to, limited=bool(limited), of_a_film=of_a_film):
            draft.within_minutes = min(minutes, FURTHEST_MINUTES)
            message.take(start - (message.words[start - 1] in ("within", "under")), (trailer or hit).end)
        elif (
            (of_a_film or minutes >= HOUR) and minutes <= 5 * HOUR and (up_to or not message.follows(start, _AT_LEAST))
        ):
            refusal = (
                None
                if up_to or under or (trailer and trailer.text in _AT_MOST)
                else message.follows(start, _NOT_THAT_LONG)
            )
            if limited or refusal:
                too_long = refusal or (trailer and "too" in trailer.text and not over)
                draft.wishes.append(Wishes(max_minutes=minutes - (NOT_THAT_LONG_MARGIN if too_long else bool(under))))
                message.take(_start_of_limit(message, up_to or under or refusal or hit, start), (trailer or hit).end)
    for hit in message.find(_BARE_DELAY):
        if message.follows(hit.start + 1, _REACHED_IN):
            draft.within_minutes = int(hit["minutes"])
            message.take(hit.start, hit.end)
    _read_length_words(message, draft)


def _said_of_a_film(message: Message, hit: Span, trailer: Span | None) -> bool:
    """ "A film near me within 20 minutes" is still a trip: only a film's word that is next to the limit counts."""
    after = trailer is not None and trailer.text in ("long", "film", "films")
    return after or bool(message.follows(hit.start, _FILM_BEFORE))


def _is_a_trip(message: Message, hit: Span, up_to: Span | None, *, limited: bool, of_a_film: bool) -> bool:
    """The words beside a length of time decide. Failing those, it is a trip if no film is that short."""
    minutes, lead_in = _minutes(hit.text), up_to.text if up_to else ""
    if message.precedes(hit.end, _JOURNEY_AFTER):
        return True
    if of_a_film:
        return False
    journey = _JOURNEY if minutes <= HOUR else _LONG_JOURNEY
    if message.follows(hit.start, journey) or message.follows(hit.start, _REACHED_IN):
        return True
    if not limited or (minutes >= HOUR and ("got" in lead_in or "have" in lead_in)):  # Time to spare.
        return False
    travels = message.has(_TRAVELS)
    if lead_in.startswith("within"):
        return travels or minutes <= 1.5 * HOUR
    return minutes < HOUR or (minutes == HOUR and bool(up_to)) or (travels and minutes < SHORTEST_FEATURE_MINUTES)


def _start_of_limit(message: Message, lead_in: Span, start: int) -> int:
    """The lead-in to "no horror or anything over 2 hours" holds another wish, which is left for its reader."""
    while start > lead_in.start and message.words[start - 1] in _OF_A_LIMIT:
        start -= 1
    return start


def read_distance(message: Message, draft: Draft) -> None:
    """A distance as the minutes that it takes, once the way of travelling is known."""
    for hit in message.take_all(_DISTANCE):
        count = 0.5 if "half" in hit["count"] else 1 if hit["count"].isalpha() else float(hit["count"])
        km = count * (_KM_PER_MILE if hit["unit"].startswith("mile") else 1)
        minutes = round(float(estimate_minutes(np.array(km), draft.mode or Mode.TRANSIT)))
        draft.within_minutes = min(max(minutes, 1), FURTHEST_MINUTES)


def _read_length_words(message: Message, draft: Draft) -> None:
    stated = any(wishes.max_minutes for wishes in draft.wishes)
    for hit, minutes in _LENGTH_WORDS.find(message):
        message.take(hit.start + hit.text.startswith(("something", "anything")), hit.end)
        if minutes is None:
            draft.nudges.add(Nudge.ANY_LENGTH)
        elif not stated:
            draft.wishes.append(Wishes(max_minutes=minutes))
    for hit in message.find(_SHORT):
        otherwise = message.precedes(hit.end, _NOT_SHORT) or message.follows(hit.start, _NOT_SHORT_BEFORE)
        if not (otherwise or message.tags.is_felt(hit.start)):
            draft.wishes += [] if stated else [Wishes(max_minutes=SHORT_FILM_MINUTES)]
            message.take(hit.start, hit.end)


def _minutes(text: str) -> int:
    if fraction := re.match(r"half|1/2|(?:a )?quarter|3 quarters", text):
        return {"half": 30, "1/2": 30, "3 quarters": 45}.get(fraction[0], 15)
    unit = re.search(r"\b(?:hours?|h)\b", text)
    hours, rest = (text[: unit.start()], text[unit.end() :]) if unit else ("", text)
    extra = 30 if re.search("half|1/2|½", text) else 15 * ("quarter" in text)
    count = re.match(r"[\d.]+", hours)
    whole = float(count[0]) if count else 2 if "couple" in hours else 3 if "few" in hours else bool(unit)
    minutes = re.search(r"\d+", rest.replace("one", "1"))
    return round(whole * HOUR) + extra + (int(minutes[0]) if minutes else 0)
