"""What the words around a clock time make of it: a start, an earliest or latest start, or an end."""

from enum import Enum, auto

from engine.language.time.date_phrases import WEEKDAY
from engine.language.tokens.english import NEGATIVE
from engine.language.tokens.message import Message, Pattern, Span, ending, phrase
from engine.language.wishes.lexicon import GENRE_WORDS


class Bound(Enum):
    AT = auto()
    AROUND = auto()
    AFTER = auto()
    BEFORE = auto()
    END = auto()
    ANOTHER_PLAN = auto()  # When a meal or a match starts, which takes nobody knows how long.


ROUGHLY = r"(?: (?:about|around|roughly|like|approx|say|maybe|~|at least|just|gone))*"
_SOME_TIME = r"\S+(?: [ap]m)?"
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
        rf"{_ANOTHER_PLAN}(?: (?:only|usually|should|will))? (?:(?:finishes|finish|ends|end"
        r"|(?:is |be )?(?:over|done|finished)|(?:lets|gets) out|wraps up) (?:at|around|about|by)"
        r"|(?:(?:is|runs|goes|lasts)(?: on)? )?until)|(?:sitter|babysitter|he|she|they) "
        r"(?:comes|arrives?|gets? here|starts) at|(?:ready|eaten) (?:by|at|from)|>|(?:gets? (?:here|there)"
        r"|clock (?:out|off)|(?:close|lock) up|back from(?: \w+){1,2}) at|once its|done (?:at|with) "
        r"(?:work|uni|school|dinner) by|(?:could|should|ill|well|will) (?:be|get) (?:there|in town) (?:by|for)"
        r"|soonest(?: \w+){0,5}|(?:(?!start|show|any|some|even|morn|noth|play|stay)[a-z]+ing|im on) until"
        r"|arriv(?:e|es|ing)(?: \w+){1,3} at|finishing up at|(?:out of|home from|back from) (?:work|the office) at"
        r"|(?:no|not) sooner than|(?:finish|finishing|leave|leaving|off|out of) (?:work|uni|school|class)(?: at)?"
        r"|land(?:s|ing)?(?: \w+){1,3} at|gets? in ?to(?: [a-z]+){1,2}|after(?: \w+){1,3} bedtime at"
        r"|(?:lands|arrives|gets in) at|(?:after|once) (?:i|we|ive|weve)(?: \w+){1,5} at|(?:me|to) stay(?: late)? until"
        r"|(?:ill|well|can|will) only (?:get|be) (?:to|in|at)(?: \w+){1,2} (?:by|for|at)"
        r"|(?:can|could) (?:get|make it|be) (?:to|in|at)(?: \w+){1,3} by|(?:can|could|to|ill|well) "
        r"(?:leave|set off from) (?!by|before|at|the cinema|the film|for)(?:\w+ ){1,2}at"
        r"|(?:cant|wont) (?:make|get|be)(?: (?:it|there|to|in)(?: \w+)?)? (?:by|for)|(?:missed|(?:cant|wont) make) the"
        r"|(?:im|were|get|gets|be) out of(?: \w+){1,3} at|after (?:the |my |our |his |her )?[a-z]+ at": Bound.AFTER,
        rf"{_DEPARTURE}(?: is)? (?:not|isnt) until|{_DEPARTURE}(?: (?:from|to|home|back)(?: \w+){{0,3}})? "
        r"(?:leaves|goes|is)(?: at)?|(?:shuts|closes|stops? running|stops) at|pick(?:ed|ing (?:me|us)) up (?:at|by)"
        r"|before (?:i|we)(?: \w+){1,4} at|(?:(?:ha[sv]e?|needs?|got) to|gotta|must) (?:go|head (?:off|home|back|out)"
        r"|get going|be off|dash) (?:at|by)|(?:ride|lift|taxi|cab|uber) (?:comes|is coming|arrives) at"
        r"|(?:can|could)(?: only)? stay until|free up to|latest (?:finish|end)(?: is)?"
        r"|(?:end|finish)(?:ing)? time(?: is| of)?|be in (?:by|for)|(?:busy|working) from"
        r"|(?:wants?|needs?|expects?) (?:me|us) (?:home|back|in) (?:at|for|by)|(?:be|get) (?:back|home) (?:for|to)"
        r"(?: \w+){1,4} at|(?:start|starting) (?:work|my shift) at|(?:shift|work) starts at|to kill until"
        r"|must (?:end|finish) until|(?:end|finish|over|done|home|back)\w* not? later than"
        r"|(?:before|in time for) (?:the |my |our |his |her )?[a-z]+ at|(?:table|reservation|booking)"
        r"(?: booked| is)? for": Bound.END,
        rf"{NEGATIVE}(?: (?!home|later|past|after|care|mind|know|end|finish"
        rf"|not )\w+){{0,5}}(?: after {_SOME_TIME} n?or)? before|(?:not|cant|wont|dont|isnt|doesnt)"
        r"(?: (?!stay|care|mind)\w+){0,5} until|(?:no|not|nothing)(?: any)? earlier than"
        r"|(?:works?|working|busy|office|class|classes|meetings?|lectures|shift|stuck|tied up|uni|school)"
        r"(?: \w+){0,3} until|(?:(?:i|we|he|she|they|wife|husband|partner|[bg]f|boyfriend|girlfriend|mum|dad|mate"
        r"|friend) (?:only )?(?:finish|finishes|get off|get out|get in|get home|get back|land|arrive)"
        r"|(?:finish|finishing|finishes|leave|leaving|off|out of|done with|done at) (?:work|uni|school|class)"
        r"|(?:work|shift|class|school|meeting) (?:ends|finishes)|clock off|knock off|free|available"
        r"|(?:can|could|will) leave|get (?:back|home|in) from(?: \w+){1,3}|can get there|can be there|leaving"
        r"|setting off|im off|im done|[.,] finish|[.,] finishing) (?:at|from|around|about)|(?:i|we) finish by"
        r"|(?:ill|well|i should) be (?:done|finished|free|off)(?: \w+)? (?:by|at)|can (?:get|be) there (?:by|for)"
        r"|(?:work|shift|class|school|meeting|lecture|lesson|match|game) (?:ends|finishes)|\. done at"
        r"|(?:train|bus|flight|coach) (?:gets in|is in|is due|arrives|lands) (?:at|around)"
        r"|(?<!to )(?<!must )finish (?!by|before)[a-z]+ at": Bound.AFTER,
        r"(?:done|out|finished|finish|finishes|finishing|ends?|ending|over|home|back|bed|asleep|leave"
        r"|gone|away|ended|credits|tucked|wrap(?:s|ped)? up|leaving|elsewhere|somewhere else)"
        r"(?: (?!start|so |and |but )\w+){0,3} (?:by|before|no later than)"
        r"|(?:(?:be|to get|must get) (?:home|back|out|in bed|done|finished)|finishes|ends|to leave"
        rf"|to finish) {_TO}|(?<!ill )(?<!well )(?<!will )(?<!can )(?:be|get) (?:at|in|on"
        rf"|to)(?! (?:the )?cinema)(?: \w+){{1,3}} (?:by|for)"
        r"|(?:done|finished|out|home|back)(?: \S+){1,5} so by|home for|or (?:end|finish)\w* (?:after|past|later than)"
        r"|(?:done|finished|out|over|home|back) (?:before|in time for) (?:the|my|our)|hard stop(?: at| is| of)?"
        r"|(?:cut ?off|deadline)(?: is| at| of)*|(?:collect|collecting|fetch|get) (?:my|the|our) \w+ (?:at|by)"
        r"|(?:free|available)(?: \w+)? until|(?:have|got|only)(?: time| up| only)? until"
        rf"|(?:{_ENGAGEMENT}|trains|tubes|sitters|babysitters)(?: (?:home|is|booked|leaves|goes|to catch|only|back))* "
        r"(?:at|is|by|until)|booked (?:at|for)|(?:that|which|to|must|should|it) (?:ends?|finish(?:es)?) "
        r"(?:at|around|about)|(?:runs out|expires)(?: at)?|(?:im|were) in (?:town|london) until"
        r"|be (?:back|home|at work|in work)(?: \w+){0,3} at|be (?:somewhere|elsewhere)(?: else)? at"
        r"|last (?:train|tube|bus)s?|curfew|pick(?:ing)? up(?: \w+){0,6} (?:at|by)|pick(?: \w+){1,2} up (?:at|by)"
        rf"|{NEGATIVE}(?: \w+){{0,3}} (?:out|ends?|ending|finish\w*|home|back|runs?|running|goes|stay)(?: \w+)? "
        r"(?:after|past|later than|beyond)": Bound.END,
        # Any other engagement that lasts until a time: "yoga until 7".
        rf"(?:(?:have|got|at|in|with|doing)(?: an?| the| my)? (?!{WEEKDAY}|time|any|some|parking|today"
        r"|tonight)[a-z]+) until": Bound.AFTER,
        rf"{NEGATIVE}(?: \w+){{0,3}} before {_SOME_TIME} n?or after|(?!nothing to do){NEGATIVE}(?: (?:do|want|anything"
        r"|start\w*|that|any|go|too|much|be|films?|showings?|it|to|begin\w*|really|manage|make|going|on|thats))* "
        r"(?:after|later than|past)|before(?: of)?|by|until|up to|earlier than"
        r"|latest(?: (?:i|we|can|could|do|start|go|make|is|would|be)){0,5}|pre|<|up until"
        r"|(?:from |between )?now (?:until|to|and)": Bound.BEFORE,
        r"after|from|past|post|later than|earliest(?: (?:i|we|can|could|do|start|go|make|is|would"
        r"|be)){0,5}|gone": Bound.AFTER,
        r"(?:at )?(?:around|about|roughly|approx|approximately|~|circa|round|near|close to|towards|region of)"
        r"(?: the)?": Bound.AROUND,
        r"at|between|(?:,|maybe|probably) like|(?:can|could)(?: we| i| you)? (?:do|make|try)|starting|starts|say"
        r"|make it|make that"
        r"|lets do|prefer|hows|aim(?:ing)? for|\d , (?:no|sorry)(?: ,)?|(?:no wait|i meant?)(?: ,)?": Bound.AT,
    }.items()
}
_TRAILERS = {
    phrase(
        r"onwards?|or later|(?:or|and)(?: any ?time)? after|on(?= [.,!])|(?:(?:at|is) the )?earliest|\+|plus|and later"
        r"|(?:until|-) late"
    ): Bound.AFTER,
    phrase(r"(?:(?:at|is) the (?:very )?)?latest|or earlier|or before|tops|max"): Bound.BEFORE,
    phrase(r"or so|or thereabouts|give or take"): Bound.AROUND,
    phrase(
        r"finish|curfew|train|bedtime|(?:(?<=the \d[:.]\d\d )|(?<=the \d\d[:.]\d\d ))"
        r"(?:home|back|from|out of|bus|flight)"
    ): Bound.END,
    phrase(r"sharp|on the dot|show|showing|screening|start"): Bound.AT,
    phrase(r"works|suits|(?:is|would be) (?:fine|good|great|perfect|ideal|best|better|okay)|possible"): Bound.AT,
}


# The time is another plan's, and a later clause puts the film beside it: "drinks at 9, so something before".
_THE_FILM = (
    r"(?:[a-z,.?-]+ ){0,9}?(?:so|film|something|anything|whats on|go(?! for| to| out)) "
    r"(?:(?!eat|din|drink|food|grab|have a)[a-z]+ ){0,6}?"
)
_STOP = r"(?= (?:[.,!?]|please|near|in|if|would) )"
_NEGATIVE, _A_GENRE = phrase(NEGATIVE), Pattern("|".join(GENRE_WORDS))
_POINTING_BACK = {
    phrase(rf"{_THE_FILM}(?:before(?: that| then|hand)?|by then){_STOP}"): Bound.END,
    phrase(rf"{_THE_FILM}(?:after(?: that| then|wards)?|from then){_STOP}"): Bound.AFTER,
}


def bound_pointed_back_at(message: Message, end: int) -> Bound | None:
    return next((bound for pattern, bound in _POINTING_BACK.items() if message.precedes(end, pattern)), None)


def bound_before(message: Message, start: int) -> tuple[Span, Bound] | tuple[None, None]:
    for pattern, bound in _LEAD_INS.items():
        if (hit := message.follows(start, pattern)) and not _is_spoken_for(message, hit):
            return hit, bound
    return None, None


def _is_spoken_for(message: Message, lead_in: Span) -> bool:
    """The words belong to something else: "7 at the earliest 9 at the latest", "we don't do horror before 8"."""
    if lead_in.text.endswith("est"):
        return message.taken[lead_in.end - 1]
    taken = (message.words[index] for index in range(lead_in.start, lead_in.end) if message.taken[index])
    return bool(message.precedes(lead_in.start, _NEGATIVE)) and any(map(_A_GENRE.spells, taken))


def bound_after(message: Message, end: int) -> tuple[Span, Bound] | tuple[None, None]:
    for pattern, bound in _TRAILERS.items():
        if hit := message.precedes(end, pattern):
            return hit, bound
    return None, None
