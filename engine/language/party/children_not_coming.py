"""Tell the children who are coming from those who are only mentioned. In doubt they are coming, which is safer."""

from engine.language.tokens.message import Message, Span, ending, phrase

_THE = r"(?: (?:the|my|our|any|screaming|both|\d))*"
_WITHOUT = ending(
    r"(?:no|forget|forget about|without|sans|minus|(?:away|break|off|rest|escape) from|sick of|rid of"
    r"|(?:not|isnt|arent)(?: just)? for|not with|not(?= my)|not (?:taking|bringing)|leaving|left|full of"
    r"|(?:babysitter|sitter|childcare) for|(?:drop|dropping|dropped)(?: off)?|put|putting|escape|ditch\w*|offload\w*"
    r"|palmed|(?:has|have|having|minding|watching|babysitting|(?<=s )looking after|(?<=s )got)(?= (?:the|our)))" + _THE
)
_WE_HAVE = ending(
    r"(?:i|we|ive|weve|ill|im|[.,])(?: (?:will|am|are|be|also|only|still))* (?:have|having|minding|watching"
    r"|babysitting)" + _THE
)
_PLACES = (
    r"school|nursery|home|(?:grand|gran|nan|mum|dad|sister|brother|aunt|uncle|friend|mate|ex|parent|cousin)\w*|laws"
    r"|camp|uni|sleep ?over|party|play ?date|scouts|cubs|brownies|guides|club|childminders?|football|ballet|swimming"
)
_ELSEWHERE = phrase(
    r"(?<!s )free|less|(?:(?:sons?|daughters?) )?"
    r"(?:(?:are|is|s|re|have|has|will|be|need to be|have to be|finally|all|both|now|staying|being|sleeping) )*"
    r"(?:away|asleep|in bed|(?:go|goes|have gone) (?:down|to bed|to sleep)|down(?! for| to)|to bed"
    rf"|(?:at|round|off to|going to(?= \w+ \w+s )) (?:\w+ ){{0,2}}(?:{_PLACES})"
    r"|with (?:(?:their|my|the|her|his|a) (?!friend|mate|class|school|\d)\w+|gran\w*|nan\w*|dad|mum)"
    r"|on a (?:sleep ?over|school trip)|(?:(?<=is )|(?<=are ))(?:out(?! of)|sorted|covered)|not coming|gone|left|grown"
    r"|babysat|looked after)"
    r"|(?:(?:, )?(?:but|who) (?:(?:he|she|they) )?)?(?:arent|isnt|cant|wont|(?:is|hes|shes|theyre) not) (?:be )?"
    r"(?:coming|come|joining|going|make it)|(?:(?:are|is|can|will|will be) )?stay\w* (?:(?:at )?home|behind|in)"
    r"|(?:but )?(?:hes|shes|theyre) (?:not coming|staying)|(?:(?:has|have) )?(?:bailed|dropped out|pulled out)"
    r"|(?:dont|doesnt) (?:want to|wanna) come"
)
# They are elsewhere for now: "kids are at school till 3, then a film".
_ONLY_FOR_NOW = phrase(
    r"until \d\S* (?:\S+ ){0,5}(?:them|him|her|we all)|(?<=home )(?:\S+ ){0,3}(?:bored|restless|climbing)"
)
_IN_PASSING_BEFORE = ending(
    r"(?:pick|picking|collect|collecting)(?: up)? (?:the|my|our)|(?:as|like|was|im|am|such|still|being) an?(?: big)?"
    r"|(?:works?|working) with|teach|teaching|(?:dont|do not|havent) (?:have|got)(?: any)?|were|inner|since"
    r"|(?<!look )(?<!looking )after (?:the|my|our)|pregnant with|expecting|surrounded by"
    r"|(?:films?|something|one) about an?|(?:nothing|films?|one) where(?: an?| the)?"
)
_IN_PASSING_AFTER = phrase(
    r"(?:(?:are|is|have been|has been|were|was|been) )?(?:driving|doing my|screaming|ill|sick|up)|kept|woke|got"
    r"|passed|was|were|has been|have been|left|started|getting|dying|die|made|recommended|booked|told|showed"
    r"|(?:is|will be) (?:driving|taking|treating) (?:me|us)|will drive|lives|works|(?:goes|going) back|nurse"
    r"|(?:(?:has|have|kindly) )?(?:bought|gave|given|sent|set|installed|worn|wore|exhausted|moved|drives)"
    r"|(?:said|says|tells me|reckons)(?! (?:he|she|they|hed|shed|theyd) )|recommends"
    r"|in law|duty|and (?:his|her) (?:wife|husband|partner|fiancee?)|(?:is )?(?:\w+ )?from (?:uni|university|college)"
)
_THEIR_TREAT = phrase(
    r"(?:(?!i |we |so )\w+ ){0,6}(?:wants|asking|begging|pestering|nagging|promised|deserves?)(?! me to)"
)
ALONE = (
    r"(?:by|on) my ?(?:self|own|tod|lonesome|ones)|(?:going|go|coming|ill be) alone|solo(?! parent)|me time"
    r"|(?:just|only) (?:for )?(?:me|myself)(?! (?:and|with|plus|\+|, my|, \d) )|(?<=[.,] )alone(?= [.,])"
)
PARTNER = r"wife|husband|partner|girlfriend|boyfriend|gf|bf|fiancee?|missus|hubby|other half|date|spouse"
_ADULTS_ONLY = phrase(
    rf"{ALONE}|(?:just|only) (?:me and (?:my|the) (?:{PARTNER})|(?:my|the) (?:{PARTNER}) and (?:me|i))"
    r"|(?:got|have|booked|found|sorted) (?:an?|the) (?:baby ?)?sitter"
)
_DENIED = ending(r"(?:not|cant|dont|havent|wont|never|no longer)(?: \w+){0,2}|is it")
_FOR_THEM = phrase("we|us|wants|they want|kids want|can they|suitable|entertain\\w*|occupied")
_BROUGHT = phrase(
    r"(?:(?<!dead )with|taking|take|bringing|bring|treating|(?<!sitter )for|me and|plus)(?: (?:the|my|our|an?|both"
    r"|all|\d))*"
    r" (?:them|him|her|kids?|child|sons?|daughters?|twins|boys?|girls?|little|baby|toddler|teen\w*|niece|nephew"
    r"|grand(?:k|s|d|c)\w+|youngest|eldest|oldest|\d\d? (?:years|yo|months?))|(?:is|are|hes|shes|theyre) coming"
    r"|wants? to come"
)


def absence(message: Message, hit: Span) -> Span | None:
    """The words that say that these children are somewhere else."""
    if not message.follows(hit.start, _WE_HAVE) and (without := message.follows(hit.start, _WITHOUT)):
        return without
    elsewhere = message.precedes(hit.end, _ELSEWHERE)
    return None if elsewhere and message.precedes(elsewhere.end, _ONLY_FOR_NOW) else elsewhere


def is_absent(message: Message, hit: Span) -> bool:
    """Also where they are only the lead-up to going without them: "kids have worn me out, going on my own"."""
    party = adults_only(message)
    return bool(absence(message, hit) or (party and party.start >= hit.end and not message.has(_FOR_THEM)))


def is_in_passing(message: Message, hit: Span) -> bool:
    if message.precedes(hit.end, _THEIR_TREAT):
        return False
    return bool(message.follows(hit.start, _IN_PASSING_BEFORE) or message.precedes(hit.end, _IN_PASSING_AFTER))


def adults_only(message: Message) -> Span | None:
    said = (hit for hit in message.find(_ADULTS_ONLY) if not message.follows(hit.start, _DENIED))
    return next((hit for hit in said if not message.has(_BROUGHT)), None)
