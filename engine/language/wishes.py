"""Read wishes, and tell them from feelings that use the same words."""

from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.english import FUNCTION_WORDS, is_english
from engine.language.lexicon import FORMAT_WORDS, GENRE_WORDS, LANGUAGE_WORDS, NEED_WORDS, SUBTITLED, SUBTITLES
from engine.language.message import Hit, Lexicon, Message, Pattern, ending, phrase
from engine.language.stance import Meaning, Mention, Stance, refusal, stances

_TASTES = Lexicon(GENRE_WORDS | LANGUAGE_WORDS)
_FACTS = Lexicon(FORMAT_WORDS | NEED_WORDS)
_DEGREE = r"(?: (?:a|bit|little|really|very|quite|too|more|less|properly|proper|super|kinda|nice|and|so|that|pretty))*"
_ASKS_FOR = ending(
    rf"(?:something|anything|nothing|keep it|make it|(?:films?|one|something|anything|nothing) (?:thats|that is|in|with)"
    rf"|not too|isnt too|as long as its(?: not)?|as long as it isnt|it to be|has to be|must be){_DEGREE}"
)
_IN = ending("in|speaks?|only|loves?|likes?")
_OF_A_FILM = phrase(r"(?:\w+ )?films?|ones?|stuff|cinema|language|please|only|watch")
_DESCRIBES_LIFE = ending(
    r"(?:(?:feel|feels|feeling|felt|was|were|been|had|im|am|life is|work is|its|thats|youre|how|such|so much|too much"
    r"|family|work|office|what an?|enough|at)(?: (?:a|an|bit|of|really|so|very|quite|pretty|total|complete|absolute|real"
    r"|right|all|kinda|the|most|such|pure|some|one|big|hopeless|out))*)"
)
_OF_LIFE = phrase(
    r"(?:old )?(?:day|days|week|morning|month|years|time|shift|mood|feeling|meeting|news|dream|commute|boss|show|story"
    r"|at (?:work|home|school)|enough|how|thing (?:is|happened)|queen|class|lesson|exam|teacher|food|meal|dinner"
    r"|restaurant|takeaway|friend|homework|zone|to me|why|if|school|club|student|walk|weekend away|out there|outside)"
)
_IN_A_LIST = Pattern(r"(?:, ?)?(?:or|nor|and|/|but)?(?: (?:too|very|a|bit|really|maybe))*")
_FEELING = frozenset({"sad", "happy", "miserable", "emotional", "gloomy", "tense", "weepy", "jumpy", "melancholy"})
_TOPIC = phrase(
    r"(?:super ?hero(?:es|s)?|marvel|dc|sequels?|remakes?|franchises?|disney|sex(?: scenes?| stuff)?|nudity|swearing"
    r"|(?:bad|strong) language|drugs?|spiders?|snakes?|clowns?|sharks?|needles?|vomit\w*|suicide|self harm|abuse|rape"
    r"|sexual (?:assault|violence)|cancer|death|dying|grief|illness|hospitals?|politics|religion|torture|dinosaurs?"
    r"|(?:dead|dying) \w+|(?:the )?(?:dogs?|animals?|pets?|kids|mums?|dads?|parents?|anyone|someone) (?:dies|die|dying"
    r"|deaths?|gets? hurt|getting hurt|cruelty)|(?:happy|sad) endings?|art ?house|arty|artsy|indie|pretentious"
    r"|oscar (?:nominated|nominees?|winners?|bait|films?)|recliners?|reclining seats|sofas?|comfy seats|parking|cheap"
    r"|loud|adverts|lgbtq?)"
)
_ABOUT = phrase(
    r"(?:about|involving|set in|to do with|where) (?:(?!or |and |but |please |near |no |not )\w+ ?){1,4}(?<! )"
)
_CONTENT_WORD = rf"(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}|friends|mates|good|lots) )[a-z]+"
_WITH = phrase(
    rf"(?:starring|directed by|featuring|(?:something|anything|nothing) (?:with|by))"
    rf" (?P<what>{_CONTENT_WORD}(?: {_CONTENT_WORD})?)"
)
_WANTS_A_SUBJECT = ending(r"something|anything|nothing|films?|one|none|documentary|not|no|isnt")
_WANTS_A_TOPIC = ending(
    r"(?:something|anything|somewhere|films?|cinema|one)(?: with| that has)?(?: an?)?|with(?: an?)?"
)


def find_wishes(message: Message) -> list[Mention]:
    """The words that could be wishes. Those that are certain are taken at once."""
    mentions = []
    for hit, meaning in _FACTS.find(message):
        mentions.append(Mention(hit.start, hit.end, meaning))
        message.take(hit.start, hit.end)
    tastes = list(_TASTES.find(message))
    starts, previous = {hit.start for hit, _ in tastes}, -9
    for hit, meaning in tastes:
        listed = hit.start - previous <= 4 and _IN_A_LIST.spells(message.plain(previous, hit.start))
        listed = listed or (
            hit.end + 1 in starts and message.words[hit.end] in ("or", "/") and hit.text not in _FEELING
        )
        if _is_a_wish(message, hit, meaning, listed, qualifies=hit.end in starts):
            mentions.append(Mention(hit.start, hit.end, meaning))
            message.take(hit.start, hit.end)
            previous = hit.end
    return mentions


def _is_a_wish(message: Message, hit: Hit, meaning: Meaning, listed: bool, qualifies: bool) -> bool:
    if message.words[hit.end] in ("ending", "endings"):
        return False
    if message.follows(hit.start, _ASKS_FOR):
        return True
    if message.precedes(hit.end, _OF_LIFE):
        return False
    if qualifies or message.precedes(hit.end, _OF_A_FILM) and not message.follows(hit.start, _I_AM):
        return not message.follows(hit.start, _I_AM)
    if message.follows(hit.start, _DESCRIBES_LIFE) and not message.precedes(hit.end, _FAN):
        return False
    if not meaning.needs_cue or (listed and (hit.text not in _FEELING or message.words[hit.start - 1] != ",")):
        return True
    if meaning.want.languages and message.follows(hit.start, _IN):
        return True
    if hit.text in _FEELING:  # "Not happy" is a feeling, and "don't want sad" a wish.
        cue = refusal(message, hit.start)
        return cue is not None and ("want" in cue.text or cue.text == "no")
    return bool(refusal(message, hit.start)) or (hit.text not in _SIGHS and message.stands_alone(hit.start, hit.end))


_I_AM = ending(r"(?:im|am|feeling|feel)(?: (?:so|really|very|a bit|quite))?")
_FAN = phrase("fans?|person|lover|nut|buff|mood")
_SIGHS = frozenset(
    "depressing grim bleak stressful brutal exciting tragic intense heavy dark fun easy upsetting".split()
)


def find_topics(message: Message) -> list[Mention]:
    """Wishes that no listing can answer. They are repeated in the user's words, so that the reply can say so."""
    mentions = []
    for hit in message.find(_ABOUT):
        if subject := message.follows(hit.start, _WANTS_A_SUBJECT):
            end = next((index for index in range(hit.start, hit.end) if message.taken[index]), hit.end)
            if not message.words[hit.start + 1].isdigit() and message.words[hit.start + 1] not in ("i", "we", "to"):
                mentions.append(_unchecked(message, (refusal(message, subject.start) or subject).start, end))
    for hit in message.find(_TOPIC):
        listed = message.taken[hit.start - 2] and message.words[hit.start - 1] in ("or", "nor", "/")
        cue = refusal(message, hit.start) or message.follows(hit.start, _WANTS_A_TOPIC)
        if cue or listed or message.precedes(hit.end, _OF_A_FILM):
            words = message.typed(hit.start, hit.end)
            meaning = Meaning(Wishes(unchecked=(words,)), Wishes(unchecked=(f"no {words}",)))
            mentions.append(Mention(hit.start, hit.end, meaning))
            message.take(hit.start, hit.end)
    return mentions


def find_unknown_people(message: Message) -> list[Mention]:
    """ "Something with Tom Hanks" names someone who is in nothing on; "something with dogs" cannot be checked."""
    mentions = []
    for hit in message.find(_WITH):
        start = hit.end - len(hit["what"].split())
        words = message.typed(start, hit.end)
        if any(map(message.is_capitalised, range(start, hit.end))) or not all(map(is_english, hit["what"].split())):
            meaning = Meaning(Wishes(people=frozenset({words})), Wishes(no_people=frozenset({words})))
        else:
            meaning = Meaning(Wishes(unchecked=(words,)), Wishes(unchecked=(f"no {words}",)))
        mentions.append(Mention(start, hit.end, meaning))
        message.take(start, hit.end)
    return mentions


def _unchecked(message: Message, start: int, end: int) -> Mention:
    wish = Wishes(unchecked=(message.typed(start, end),))
    message.take(start, end)
    return Mention(start, end, Meaning(wish, wish))


def apply_stances(message: Message, mentions: list[Mention], draft: Draft) -> None:
    mentions = sorted(mentions, key=lambda mention: mention.start)
    for mention, stance in zip(mentions, stances(message, mentions), strict=True):
        meaning = mention.meaning
        if meaning is SUBTITLES and any(other.meaning.want.languages for other in mentions):
            meaning = SUBTITLED  # They are wanted as a translation, and not as captions.
        needs = Wishes(access=meaning.want.access, audiences=meaning.want.audiences)
        if stance is Stance.ALLOW:
            draft.withdrawn += [meaning.avoid, needs]
        elif stance is Stance.AVOID:
            draft.wishes.append(meaning.avoid)
            draft.withdrawn += [] if meaning.avoid.access else [needs]
            draft.aim = draft.aim or meaning.aim_if_avoided
        else:
            draft.wishes.append(meaning.want)
            draft.aim = draft.aim or meaning.aim
