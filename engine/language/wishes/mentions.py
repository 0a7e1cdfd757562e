"""Read wishes, and tell them from feelings that use the same words."""

from itertools import pairwise

from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.party.needs import NEED_WORDS, SUBTITLED, SUBTITLES
from engine.language.tokens.english import word_set
from engine.language.tokens.message import Lexicon, Message, Span, ending, phrase
from engine.language.wishes.cues import AVOID_AFTER
from engine.language.wishes.lexicon import FORMAT_WORDS, GENRE_WORDS, LANGUAGE_WORDS
from engine.language.wishes.stance import (
    Meaning,
    Mention,
    Stance,
    continues_list,
    is_refused,
    is_retracted,
    refusal,
    stances,
)

_TASTES = Lexicon(GENRE_WORDS | LANGUAGE_WORDS)
_FACTS = Lexicon(FORMAT_WORDS | NEED_WORDS)
_DEGREE = (
    r"(?: (?:a|bit|little|really|very|quite|too|more|less|properly|proper|super|kinda|nice|and|so|that|pretty|some"
    r"|(?:lots|loads|plenty|bit) of))*"
)
_ASKS_FOR = ending(
    r"(?:something|anything|nothing|keep it|make it|(?:films?|one|something|anything|nothing) "
    r"(?:thats|that is|thatll|that will|in|with)|(?:that|which) (?:isnt|is not|wont be)|thats not|not too|isnt too"
    r"|as long as its(?: not)?|as long as it isnt|want|prefer|fancy|give me|gimme|bring on the"
    rf"|(?:something|anything) \w+ (?:and|but|,)|like it|it to be|has to be|must be){_DEGREE}"
)
_IN = ending("in|speaks?|only|loves?|likes?")
OF_A_FILM = phrase(r"(?:\w+ )?films?|ones?|stuff|vibes?|cinema|language|please|only|watch")
_DESCRIBES_LIFE = ending(
    r"(?:(?:feel|feels|feeling|felt|was|were|been|had|im|am|life is|work is|its|thats|youre|how|such|so much"
    r"|too much|family|(?:work|office)(?! so)|what an?"
    r"|enough)(?: (?:a|an|bit|of|really|so(?! an?\b)|very|quite|pretty|total"
    r"|complete|absolute|real|right|all|kinda|the|most|such|pure|some|one|big|hopeless|out))*)"
)
_OF_LIFE = phrase(
    r"(?:old )?(?:day|days|week|morning|month|years|shift|feeling|meeting|news|dream|commute|boss|show"
    r"|story|is (?:dead|my life)|at (?:work|home|school)|enough|how|thing (?:is|happened)|queen|class|lesson|exam"
    r"|teacher|food|meal|dinner|restaurant|takeaway|friend|homework|zone|to me|why|school|club|student|walk"
    r"|weekend away|out there|outside|of a (?:day|week|month|shift)|you should|that(?= [.,!]))"
)
_FEELING = frozenset({"sad", "happy", "miserable", "emotional", "gloomy", "tense", "weepy", "jumpy", "melancholy"})


def find_wishes(message: Message) -> list[Mention]:
    """The words that could be wishes. Those that are certain are taken at once."""
    mentions = []
    for hit, meaning in _FACTS.find(message):
        mentions.append(Mention(hit.start, hit.end, meaning))
        message.take(hit.start, hit.end)
    tastes = list(_TASTES.find(message))
    starts, previous = {hit.start for hit, _ in tastes}, -9
    for hit, meaning in tastes:
        listed = continues_list(message, previous, hit.start)
        listed = listed or (
            hit.end + 1 in starts and message.words[hit.end] in ("or", "/") and hit.text not in _FEELING
        )
        if _is_a_wish(message, hit, meaning, listed, qualifies=hit.end in starts):
            mentions.append(Mention(hit.start, hit.end, meaning))
            message.take(hit.start, hit.end)
            previous = hit.end
    return mentions


def _is_a_wish(message: Message, hit: Span, meaning: Meaning, listed: bool, qualifies: bool) -> bool:
    if message.words[hit.end] in ("ending", "endings"):
        return False
    if message.follows(hit.start, _ASKS_FOR):
        return True
    if message.words[hit.end] in ("mood", "time"):  # "A horror mood" asks for one, and "a funny mood" does not.
        return not meaning.needs_cue and hit.text not in ("funny", "scary", "hilarious")
    if message.precedes(hit.end, _OF_LIFE) or message.follows(hit.start, _OF_SOMETHING_ELSE):
        return False
    if qualifies or (message.precedes(hit.end, OF_A_FILM) and not message.follows(hit.start, _I_AM)):
        return not message.follows(hit.start, _I_AM)
    if message.follows(hit.start, _A_TASTE) or message.plain(hit.end, hit.end + 2) == "or nothing":
        return True
    if message.follows(hit.start, _DESCRIBES_LIFE) and not message.precedes(hit.end, _FAN):
        return message.words[hit.start - 1] == "its" and bool(message.precedes(hit.end, AVOID_AFTER))
    if not meaning.needs_cue or (
        listed and (hit.text not in _FEELING or message.words[hit.start - 1] != "," or message.words[hit.end] == "or")
    ):
        return True
    if meaning.want.languages and message.follows(hit.start, _IN):
        return True
    if hit.text in _FEELING:  # "Not happy" is a feeling, and "don't want sad" a wish.
        cue = refusal(message, hit.start)
        return cue is not None and (
            "want" in cue.text
            or "with" in cue.text
            or cue.text == "no"
            or message.taken[cue.start - 1]
            or (message.words[cue.start - 1] == "but" and message.taken[cue.start - 2])
        )
    return is_refused(message, hit.start, hit.end) or (
        hit.text not in _SIGHS and message.stands_alone(hit.start, hit.end)
    )


_A_TASTE = ending(
    r"(?:not|never)(?: really)? been an?|feeling an?|(?:if|unless) (?:its|it is)(?: an?)?"
    r"|(?:he|she|who|[,.]) (?:likes|loves)|(?:i|we) love|not (?:great|good|okay) with|havent had(?: an?)?"
    r"|(?:scared|afraid|terrified|sick|tired) of"
)
_OF_SOMETHING_ELSE = ending(r"(?:(?:my|our) \w+|work|life|school) (?:is|was) too")
_I_AM = ending(r"(?:im|am|feeling|feel)(?: (?:so|really|very|a bit|quite))?")
_FAN = phrase("fans?|person|lover|nut|buff|(?:kind|sort) of|kinda")
_SIGHS = word_set("depressing grim bleak stressful brutal exciting tragic intense heavy dark fun easy upsetting")


def apply_stances(message: Message, mentions: list[Mention], draft: Draft) -> None:
    mentions = sorted(mentions, key=lambda mention: mention.start)
    asked = [second for first, second in pairwise(mentions) if _is_asked_about(message, first, second)]
    mentions = [mention for mention in mentions if mention not in asked and not is_retracted(message, mention)]
    judged = list(zip(mentions, stances(message, mentions), strict=True))
    wanted = {
        genre for mention, stance in judged if stance in (None, Stance.WANT) for genre in mention.meaning.want.genres
    }
    for mention, stance in judged:
        meaning = mention.meaning
        if meaning is SUBTITLES and any(other.meaning.want.languages for other in mentions):
            meaning = SUBTITLED  # They are wanted as a translation, and not as captions.
        needs = Wishes(access=meaning.want.access, audiences=meaning.want.audiences)
        if stance is Stance.ALLOW:
            draft.withdrawn += [meaning.avoid, needs]
        elif stance is Stance.AVOID:
            partly = meaning.indirect or (message.words[mention.start - 1] == "too" and wanted & meaning.want.genres)
            draft.wishes.append(_short_of(wanted, message, mention) if partly else meaning.avoid)
            draft.withdrawn += [] if meaning.avoid.access else [needs]
            draft.aim = draft.aim or meaning.aim_if_avoided
        else:
            draft.wishes.append(meaning.want)
            draft.aim = draft.aim or meaning.aim


def _is_asked_about(message: Message, film: Mention, quality: Mention) -> bool:
    """ "Is Nosferatu too scary?" neither asks for horror nor refuses it."""
    if not (film.meaning.want.titles and quality.meaning.want.genres and message.follows(film.start, _IS)):
        return False
    return all(word in _HOW_MUCH for word in message.words[film.end : quality.start])


_IS = ending(r"is|how \w+ is|(?:if|whether)")
_HOW_MUCH = word_set("is a an too very really that quite actually properly super bit at all more of")


def _short_of(wanted: set[str], message: Message, mention: Mention) -> Wishes:
    """An exclusion that spares the genres asked for, and says so where it had to."""
    refused = mention.meaning.avoid.no_genres
    unchecked = (f"not {message.typed(mention.start, mention.end)}",) if refused & wanted else ()
    return Wishes(no_genres=refused - wanted, unchecked=unchecked)
