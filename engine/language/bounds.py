"""What the words around a clock time make of it: a start, an earliest or latest start, or an end."""

from enum import Enum, auto

from engine.language.almanac import WEEKDAY
from engine.language.message import Hit, Message, ending, phrase


class Bound(Enum):
    AT = auto()
    AROUND = auto()
    AFTER = auto()
    BEFORE = auto()
    END = auto()
    ANOTHER_PLAN = auto()  # When a meal or a match starts, which takes nobody knows how long.


ROUGHLY = r"(?: (?:about|around|roughly|like|approx|say|maybe|~|at least|just|gone))*"
_TO = r"(?:by|before|for|at|no later than)"
_ENGAGEMENT = (
    r"train|bus|tube|flight|dinners?|tables?|meal|reservation|booking|party|gig|babysitter|sitter|curfew|bedtime"
    r"|coach|lift|taxi|plane|ferry"
)
_DEPARTURE = r"(?:train|bus|tube|flight|coach|plane|ferry)s?"
ACTIVITY = (
    r"match|game|football|footy|rugby|gym|class|classes|meetings?|lectures?|shift|church|mass|mosque|prayers"
    r"|iftar|training|practice|yoga|swimming|pub|drinks|shopping|rehearsals?|choir|lessons?|college|appointment"
    r"|therapy|tennis|netball|ballet|seminar|conference|dentist|concert|gig|party|kick off|school run"
    r"|theatre|wedding|christening|haircut|doctors|quiz"
)
# The subject of "ends at 8" that makes it another plan's end, and not the film's.
_ANOTHER_PLAN = rf"(?:{ACTIVITY}|work|school|dinner|lunch|meal|(?:my|our|his|her) (?!film)[a-z]+)"
_LEAD_INS = {
    ending(f"(?:{source}){ROUGHLY}"): bound
    for source, bound in {
        # What keeps someone away until a time bounds the start, though it is worded like an end.
        rf"{_ANOTHER_PLAN}(?: (?:only|usually|should|will))? (?:(?:finishes|finish|ends|end|is over|is done|is finished"
        r"|lets out|wraps up) (?:at|around|about|by)|(?:(?:is|runs|goes|lasts)(?: on)? )?until)"
        r"|(?:sitter|babysitter|he|she|they) (?:comes|arrives?|gets? here|starts) at|ready (?:by|at|from)|>"
        r"|arriv(?:e|es|ing)(?: \w+){1,3} at|finishing up at|(?:out of|home from|back from) (?:work|the office) at"
        r"|(?:no|not) sooner than|(?:finish|finishing|leave|leaving|off|out of) (?:work|uni|school|class)(?: at)?"
        r"|land(?:s|ing)?(?: \w+){1,3} at|gets? in ?to(?: [a-z]+){1,2}|after(?: \w+){1,3} bedtime at"
        r"|(?:lands|arrives|gets in) at|(?:after|once) (?:i|we|ive|weve)(?: \w+){1,5} at|(?:me|to) stay(?: late)? until"
        r"|(?:ill|well|can|will) only (?:get|be) (?:to|in|at)(?: \w+){1,2} (?:by|for|at)"
        r"|after (?:the |my |our |his |her )?[a-z]+ at": Bound.AFTER,
        rf"{_DEPARTURE}(?: is)? (?:not|isnt) until|{_DEPARTURE}(?: (?:from|to|home|back)(?: \w+){{0,3}})? "
        r"(?:leaves|goes|is)(?: at)?|(?:shuts|closes|stops? running|stops) at|pick(?:ed|ing (?:me|us)) up (?:at|by)"
        r"|before (?:i|we)(?: \w+){1,4} at|(?:have|need|got) to go at|be in (?:by|for)|(?:busy|working) from"
        r"|(?:wants?|needs?|expects?) (?:me|us) (?:home|back|in) (?:at|for|by)"
        r"|(?:be|get) (?:back|home) (?:for|to)(?: \w+){1,4} at"
        r"|(?:start|starting) (?:work|my shift) at|(?:shift|work) starts at|to kill until|must (?:end|finish) until"
        r"|(?:end|finish|over|done|home|back)\w* not? later than|before (?:the|my|our|his|her) [a-z]+ at": Bound.END,
        r"(?:not|no|nothing|cant|wont|dont|never)(?: (?!home|later|past|after|care|mind|know"
        r"|scary)\w+){0,5} before|(?:not|cant|wont|dont|isnt|doesnt)"
        r"(?: (?!stay|care|mind)\w+){0,5} until|(?:no|not|nothing) earlier than"
        r"|(?:works?|working|busy|office|class|classes|meetings?|lectures|shift|stuck|tied up|uni|school)"
        r"(?: \w+){0,3} until|(?:(?:i|we|he|she|they|wife|husband|partner|[bg]f|boyfriend|girlfriend|mum|dad|mate"
        r"|friend) (?:only )?"
        r"(?:finish|finishes|get off|get out|get in|get home|get back|land|arrive)"
        r"|(?:finish|finishing|finishes|leave|leaving|off|out of|done with|done at) "
        r"(?:work|uni|school|class)|(?:work|shift|class|school|meeting) (?:ends|finishes)|clock off"
        r"|knock off|free|available|(?:can|could|will) leave|get (?:back|home|in) from(?: \w+){1,3}"
        r"|can get there|can be there|leaving|setting off|im off|im done|[.,] finish|[.,] finishing) "
        r"(?:at|from|around|about)|(?:i|we) finish by|(?:ill|well|i should) be (?:done|finished|free|off)"
        r"(?: \w+)? (?:by|at)|can (?:get|be) there (?:by|for)|(?:work|shift|class|school|meeting|lecture"
        r"|lesson|match|game) (?:ends|finishes)|\. done at|(?:train|bus|flight|coach) "
        r"(?:gets in|is in|is due|arrives|lands) (?:at|around)"
        r"|(?<!to )(?<!must )finish (?!by|before)[a-z]+ at": Bound.AFTER,
        r"(?:done|out|finished|finish|finishes|finishing|ends?|ending|over|home|back|bed|asleep|leave"
        r"|gone|away|ended|credits|tucked|wrap(?:s|ped)? up|leaving|elsewhere|somewhere else)"
        r"(?: (?!start|so |and |but )\w+){0,3} (?:by|before|no later than)"
        r"|(?:(?:be|to get|must get) (?:home|back|out|in bed|done|finished)|finishes|ends|to leave"
        rf"|to finish) {_TO}|(?<!ill )(?<!well )(?<!will )(?<!can )(?:be|get) (?:at|in"
        rf"|to)(?! (?:the )?cinema)(?: \w+){{1,3}} (?:by|for)"
        r"|home for|hard stop(?: at| is| of)?|(?:cut ?off|deadline)(?: is| at| of)*"
        r"|(?:collect|collecting|fetch|get) (?:my|the|our) \w+ (?:at|by)"
        r"|(?:free|available)(?: \w+)? until|(?:have|got|only)(?: time| up| only)? until"
        rf"|(?:{_ENGAGEMENT}|trains|tubes|sitters|babysitters)(?: "
        r"(?:home|is|booked|leaves|goes|to catch|only|back))* (?:at|is|by|until)|booked (?:at|for)"
        r"|(?:that|which|to|must|should|it) (?:ends?|finish(?:es)?) (?:at|around|about)|(?:runs out"
        r"|expires)(?: at)?|(?:im|were) in (?:town|london) until|be (?:back|home|at work|in work)(?: \w+){0,3} at"
        r"|be (?:somewhere|elsewhere)(?: else)? at|last (?:train|tube|bus)s?|curfew"
        r"|pick(?:ing)? up(?: \w+){0,6} (?:at|by)|pick(?: \w+){1,2} up (?:at|by)"
        r"|(?:not|nothing|cant|dont)(?: \w+){0,3} (?:out|ends?|ending|finish\w*|home|back|runs?|running|goes"
        r"|stay)(?: \w+)? (?:after|past|later than|beyond)": Bound.END,
        # Any other engagement that lasts until a time: "yoga until 7".
        rf"(?:(?:have|got|at|in|with|doing)(?: an?| the| my)? (?!{WEEKDAY}|time|any|some|parking|today"
        r"|tonight)[a-z]+) until": Bound.AFTER,
        r"(?:not|no|nothing|none|never|cant|dont|doesnt|mustnt|shouldnt|wont|isnt|avoid)(?: (?:do|want|anything"
        r"|start\w*|that|any|go|too|much|be|films?|showings?|it|to|begin\w*|really|manage|make|going|on|thats))* "
        r"(?:after|later than|past)|before(?: of)?|by|until|up to|earlier than"
        r"|latest(?: (?:i|we|can|could|do|start|go|make|is|would|be)){0,5}|pre|<|up until"
        r"|(?:from |between )?now (?:until|to|and)": Bound.BEFORE,
        r"after|from|past|post|later than|earliest(?: (?:i|we|can|could|do|start|go|make|is|would"
        r"|be)){0,5}|gone": Bound.AFTER,
        r"(?:at )?(?:around|about|roughly|approx|approximately|~|circa|round|near|close to)": Bound.AROUND,
        r"at|between|(?:,|maybe|probably) like|(?:can|could)(?: we| i| you)? (?:do|make|try)|starting|starts|say"
        r"|make it|make that"
        r"|lets do|prefer|hows|aim(?:ing)? for|\d , (?:no|sorry)(?: ,)?|(?:no wait|i mean)(?: ,)?": Bound.AT,
    }.items()
}
_TRAILERS = {
    phrase(r"onwards?|or later|or after|(?:(?:at|is) the )?earliest|\+|plus|and later|(?:until|-) late"): Bound.AFTER,
    phrase(r"(?:(?:at|is) the (?:very )?)?latest|or earlier|or before"): Bound.BEFORE,
    phrase(r"or so|or thereabouts|give or take"): Bound.AROUND,
    phrase(r"(?:, )?so (?:\w+ ){0,5}after(?: that| then)?(?= [.,!?])"): Bound.AFTER,
    phrase(r"(?:, )?so (?:\w+ ){0,5}before(?: that| then|hand|(?= [.,!?]))|finish|curfew|train|bedtime"): Bound.END,
    phrase(r"sharp|on the dot|show|showing|screening|start"): Bound.AT,
    phrase(r"works|suits|(?:is|would be) (?:fine|good|great|perfect|ideal|best|better|okay)|possible"): Bound.AT,
}


def bound_before(message: Message, start: int) -> tuple[Hit, Bound] | tuple[None, None]:
    for pattern, bound in _LEAD_INS.items():
        # In "7 at the earliest 9 at the latest", the 7 has used the words before the 9.
        if (hit := message.follows(start, pattern)) and not (message.taken[start - 1] and "est" in hit.text[-3:]):
            return hit, bound
    return None, None


def bound_after(message: Message, end: int) -> tuple[Hit, Bound] | tuple[None, None]:
    for pattern, bound in _TRAILERS.items():
        if hit := message.precedes(end, pattern):
            return hit, bound
    return None, None
