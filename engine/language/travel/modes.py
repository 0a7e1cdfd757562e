"""Read how someone will travel."""

from engine.domain.place import Mode
from engine.language.draft import Draft
from engine.language.tokens.message import Lexicon, Message, ending, phrase

_NOT = (
    r"(?:no|not|cant|dont|doesnt|wont|without|hate|avoid|no longer|gave up|given up|nobody"
    r"|n(?:one|either) of us)(?: (?:want|make|get|go|on|take|use|me|like|can|to|have|a|an"
    r"|the|fancy|be|bothered|face|really|got))*"
)
_MODES = Lexicon(
    {
        r"(?:within |in )?walking(?: distance)?|walkable|on foot|by foot|walk|stroll": Mode.WALK,
        r"cycling|cycle|biking|(?:push ?)?bikes?|bicycle": Mode.CYCLE,
        r"driv(?:ing|es?)(?! (?:test|lesson|rain|(?:me|us) (?:mad|crazy|nuts|insane|up|round|to d|potty|bonkers"
        r"|spare)))"
        r"|(?:getting|get|got) a lift|motor ?(?:bike|cycle)|moped"
        r"|(?:by|in the|have|no|(?:have|got|take|taking|with|bring|bringing) (?:the|a|my|our|\d)) cars?"
        r"(?! chase| broke)|taxi|uber|lyft|cab|(?<=[.,] )cars?(?= [.,]| is| fine)": Mode.DRIVE,
        r"public transport\w*|public transit|transit|(?:by|on|take|taking|get|getting|via|with|use|using) (?:the |a )?"
        r"(?:tube|bus|train|tram|metro|subway|underground|overground|dlr|tfl)|tube|thameslink|oyster card"
        r"|(?:on|take|taking|get|getting|via) the (?!phone|front|bottom)[a-z]+ line|(?:elizabeth|jubilee|northern) line"
        r"|(?:bus|buses|(?<=[.,] )train)(?= [.,]| or| from| is fine| ride| only)": Mode.TRANSIT,
    }
)
_NOT_THAT_WAY = ending(_NOT)
_TOO_FAR = phrase(r"(?:for )?(?:more|longer|further) than|over")
_NOT_A_JOURNEY = ending(
    r"(?:\d|\d\d|\S+\d\d|pm|time) to|last|missed(?: the| my)?|stuck|long|for a|dog|\w+ (?:near|at|in)|near \w+"
    r"|late|delayed"
)
_NOT_A_JOURNEY_AFTER = phrase(
    r"the dog|stick|was|got|broke|strike|station|stop|home|in the park|is (?:broken|down|shut|closed|on strike"
    r"|in the)|at \d+"
    r"|has a (?:puncture|flat)"
)


def read_mode(message: Message, draft: Draft) -> None:
    last = len(message.words)
    for hit, mode in _MODES.find(message):
        refused = message.follows(hit.start, _NOT_THAT_WAY) or (hit if hit.text == "no car" else None)
        if message.follows(hit.start, _NOT_A_JOURNEY) or message.precedes(hit.end, _NOT_A_JOURNEY_AFTER):
            continue
        if refused and not message.precedes(hit.end, _TOO_FAR):
            message.take(refused.start, hit.end)
        elif not message.tags.is_felt(hit.start):
            follows_from_it = not {"so", "but"}.isdisjoint(
                message.words[last : hit.start]
            )  # "No tube fare, so walking"
            draft.mode, last = mode if follows_from_it else draft.mode or mode, hit.end
            message.take(hit.start, hit.end)
