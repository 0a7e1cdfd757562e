"""Wishes that no listing can answer. They are kept in the user's words, so that the reply can say so."""

from engine.domain.request import Wishes
from engine.language.draft import Draft
from engine.language.tokens.english import FUNCTION_WORDS, is_english, word_set
from engine.language.tokens.message import Message, ending, phrase
from engine.language.tokens.narrative import is_recalled
from engine.language.wishes.mentions import OF_A_FILM
from engine.language.wishes.stance import Meaning, Mention, refusal

_TOPIC = phrase(
    r"(?:super ?hero(?:es|s)?|marvel|dc|sequels?|remakes?|franchises?|disney|sex(?: scenes?| stuff)?|nudity|swearing"
    r"|swear words|(?:strong )?female (?:lead|director)|award winning|leg ?room|a bar"
    r"|(?:bad|strong) language|drugs?|spiders?|snakes?|clowns?|sharks?|needles?|vomit\w*|suicide|self harm|abuse|rape"
    r"|sexual (?:assault|violence)|cancer|death|dying|grief|illness|hospitals?|politics|religion|torture|dinosaurs?"
    r"|(?:dead|dying) \w+|(?:the )?(?:dogs?|animals?|pets?|kids|mums?|dads?|parents?|anyone|someone) (?:dies|die|dying"
    r"|deaths?|gets? hurt|getting hurt|cruelty)|(?:happy|sad) endings?|independent|chains|art ?house|arty|artsy|indie"
    r"|pretentious"
    r"|oscar (?:nominated|nominees?|winners?|bait|films?)|recliners?|reclining seats|sofas?|comfy seats|parking|cheap"
    r"|loud|adverts|lgbtq?)"
)
_ABOUT = phrase(
    r"(?:about|involving|set in|to do with|where) (?:(?!or |and |but |please |near |no |not )\w+ ?){1,4}(?<! )"
)
_CONTENT_WORD = rf"(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}|friends|mates|good|lots|loads) )[a-z]+"
_WITH = phrase(
    rf"(?:starring|directed by|featuring|(?:something|anything|nothing) (?:with|by))"
    rf" (?P<what>{_CONTENT_WORD}(?: {_CONTENT_WORD})?)"
)
_WANTS_A_SUBJECT = ending(r"something|anything|nothing|films?|one|none|documentary|not|no|isnt")
_WANTS_A_TOPIC = ending(
    r"(?:something|anything|somewhere|films?|cinema|one)(?: with| that has)?(?: an?)?|with(?: an?)?"
)
_QUALITY = phrase(
    r"(?:something|nothing|anything(?= too )|not(?= too ))(?: (?:a bit|really|very|quite|too|more|properly|super"
    rf"|kinda)){{0,2}} (?P<what>(?:[a-z]+ly |mind |low |high )?{_CONTENT_WORD}(?: and {_CONTENT_WORD})?)"
)
_NO_QUALITY = word_set("""really very quite more too properly good nice nicer along decent great else different
    showing playing starting worth similar bad sure fussed bothered much particular wrong special specific came
    happened going works ever popular suitable appropriate right fancy soon keen well happy tired worried busy
    thatll planned booked doing major far grown better goes left will seems sounds feels together anyway either
    yet first afterwards beforehand instead here there""")


def find_topics(message: Message) -> list[Mention]:
    mentions = []
    for hit in message.find(_ABOUT):
        if subject := message.follows(hit.start, _WANTS_A_SUBJECT):
            end = next((index for index in range(hit.start, hit.end) if message.taken[index]), hit.end)
            if not message.words[hit.start + 1].isdigit() and message.words[hit.start + 1] not in ("i", "we", "to"):
                mentions.append(_unchecked(message, (refusal(message, subject.start) or subject).start, end))
    for hit in message.find(_TOPIC):
        listed = message.taken[hit.start - 2] and message.words[hit.start - 1] in ("or", "nor", "/")
        cue = refusal(message, hit.start) or message.follows(hit.start, _WANTS_A_TOPIC)
        if cue or listed or message.precedes(hit.end, OF_A_FILM):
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
        is_a_name = hit.end - start > 1 and not all(map(is_english, hit["what"].split()))
        if is_a_name or any(map(message.is_capitalised, range(start, hit.end))):
            meaning = Meaning(Wishes(people=frozenset({words})), Wishes(no_people=frozenset({words})))
        else:
            meaning = Meaning(Wishes(unchecked=(words,)), Wishes(unchecked=(f"no {words}",)))
        mentions.append(Mention(start, hit.end, meaning))
        message.take(start, hit.end)
    return mentions


def read_qualities(message: Message, draft: Draft) -> None:
    """ "Something weird" and "nothing too mainstream" are wishes, however much they sound like moods."""
    for hit in message.find(_QUALITY):
        if _NO_QUALITY.isdisjoint(hit["what"].split()) and not is_recalled(message, hit.start):
            draft.wishes.append(_unchecked(message, (refusal(message, hit.start) or hit).start, hit.end).meaning.want)


def _unchecked(message: Message, start: int, end: int) -> Mention:
    wish = Wishes(unchecked=(message.typed(start, end),))
    message.take(start, end)
    return Mention(start, end, Meaning(wish, wish))
