"""Tell the story of someone's day from their request: "had a rough morning" names no time to go out."""

from engine.language.tokens.english import FUNCTION_WORDS, word_set
from engine.language.tokens.message import Message, ending, phrase

_PAST = word_set("""had was been woke woken spent worked did went lost failed passed died broke dumped since slept
    cried started happened found told said came left missed fired quit argued stayed made took felt argument fight
    row fell promoted survived drove walked cycled ran buried cancelled""")
_FEELING = word_set("""feel feels feeling im am such tired exhausted knackered shattered stressed sad bored angry
    anxious low down miserable lonely upset fed annoyed gutted sick""")
_ASKING = word_set("""want wants wanna fancy need needs see watch catch film films cinema something anything whats
    showing showings free available off go going looking thinking hoping wondering maybe please so any can could how
    lets but prefer ideally somewhere taking bringing near tickets like planning keen recommend find actually
    instead make playing starting starts leave later""")
_WHEREABOUTS = word_set("in at over near around round staying")
_CONJUNCTIONS = word_set("so but because cos as since and")
_NEUTRAL = (FUNCTION_WORDS - {"my", "his", "her", "he", "she", "they", "have", "was"}) | (_ASKING - {"leave"})
_NEUTRAL |= word_set("""morning afternoon evening night pm ish better best fine good works suits wait sorry mean rather
    were today tonight tomorrow""")
_OBLIGATION = ending(
    r"(?<!after )(?<!off )(?<!no )(?<!from )(?<!near )(?<!at )(?<!before )"
    r"(?<!finish )(?<!finishing )(?<!leave )(?<!out of )"
    r"(?:exams?|test|interview|meetings?|deadline|funeral|wedding|flight|appointment|surgery|operation|presentation"
    r"|school|work|working|shift|early start|results|dentist|hospital|job|due|(?:be|get|im|am|getting) up|up early"
    r"|(?:me|us) up"
    r"|moving house|married|marathon|i turn|viva|uni|lectures?|busy|away|alarm|flying|(?:usually|normally|always) "
    r"(?:go|come))(?: (?:is|s|are|come|comes|out|on|in the|early|again|first thing|all day|all|starts?|at|this|next|\d+"
    r"|am|tomorrow|home))*"
)
_WORRY = ending(
    r"(?:(?<!how )(?<!what )(?<!thinking )about|dreading|(?:scared|terrified|afraid|nervous|anxious|excited) "
    r"(?:of|for)|since|last|every|all|ready for|forward to|its|it is|thank god|wait for|done with|sick of"
    r"|enough of|survive|(?:to start|[.,] start|kick off|finally)|through|happy|hate|what an?"
    r"|(?:rough|long|bad|awful|terrible|hard|tough|busy|good|great|lovely|nice|crap|shit|stressful|horrible|lazy|slow"
    r"|boring|rainy|hectic|mad|crazy|rubbish|sleepless|worse|worst|miserable|exhausting|grim|wet|cold))"
)
_VERDICT = phrase(
    r"(?:already(?= [.,!])|shifts?|exam|interview|meeting|funeral|deadline|was|has been|s been|been|went|sucked"
    r"|sucks|blues|from hell"
    r"|(?:im|were|i am|we are) (?:busy|working|away)(?! in the| until| \d)|can do one|has (?!to)\w+|scaries|feeling"
    r"|is (?:going to be|gonna be|my|the|a) "
    r"(?!fine|good|best|only|day off)\w+|(?:i|we) (?:had|got|lost|was|were|found|failed|passed|have (?:an?|work)))"
)
_GIVEN_UP = ending(r"(?:was|were) (?:going|gonna|meant|supposed|planning)(?: \w+){0,5}")
_LAST_TIME = ending(r"(?:saw|watched|went to|turned)(?: (?!want|need|some|any|so|but|and|now)\w+){1,4} on")
_BUT = phrase(r"(?:, )?but(?: \S+){0,8} (?:tomorrow|tonight|today|[a-z]+day)")
_PLEASANT = ending(
    r"(?:anything|something|whats|any|films?|be) (?:good|great|nice)|(?:for|[.,]|want|fancy|planning) an? \w+"
    r"|free(?: \w+)? all"
)


def is_story(message: Message, start: int) -> bool:
    """The clause so far tells what happened or how someone feels, and has not turned to asking since."""
    return _tone(message, start) in ("past", "feeling")


def is_recalled(message: Message, start: int) -> bool:
    """The clause tells what happened. "I'm with my mum" and "I'm driving" do not."""
    return _tone(message, start) == "past"


def is_request(message: Message, start: int) -> bool:
    """The clause so far asks for something, or has only just begun."""
    return _tone(message, start) == "asking" or message.stands_alone(start, len(message.words) - 1)


def is_plain_request(message: Message, index: int) -> bool:
    """The clause around a word has only words of asking, or words that were understood."""
    for step in (-1, 1):
        for other in range(index + step, index + 8 * step, step):
            word = message.words[other]
            if not word[0].isalnum() or word in _CONJUNCTIONS:
                break
            if not (message.taken[other] or word in _NEUTRAL or word.isdigit()):
                return False
    return True


def _tone(message: Message, start: int) -> str:
    for index in range(start - 1, max(start - 10, 0), -1):
        word = message.words[index]
        if message.is_break(index):
            break
        if word in _ASKING or message.plain(index, index + 2) in ("was thinking", "got the", "been wanting"):
            return "asking"
        spent = (
            message.plain(index, index + 2) in ("day at", "day with", "week at") and message.words[index - 3] != "for"
        )
        if word in _PAST or spent:
            return "past"
        if word in _FEELING and not (word in ("im", "am") and message.words[index + 1] in _WHEREABOUTS):
            return "feeling"
    return ""


def is_about_something_else(message: Message, start: int, end: int) -> bool:
    """The time belongs to an exam or a worry, or is itself being described."""
    if message.precedes(end, _VERDICT) or message.follows(start, _OBLIGATION):
        return True
    if message.precedes(end, _BUT) and message.follows(start, _GIVEN_UP):
        return True
    if message.follows(start, _LAST_TIME):
        return True
    worry = message.follows(start, _WORRY)
    return bool(worry and message.is_free(worry.start, start)) and not message.follows(start, _PLEASANT)
