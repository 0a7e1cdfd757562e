"""Figures of speech that refuse a thing, however many small words come between: "wouldn't touch one of those"."""

from engine.language.tokens.message import Message, Span, ending, phrase

# A word that starts another thought ends an idiom's reach.
_NEW_THOUGHT = "but|so|and|or|because|cos|want|wants|need|fancy|maybe|please|something|just|i|im|id|give|lets|unless"
_GAP = rf"(?: (?!(?:{_NEW_THOUGHT}) )[a-z]+){{0,3}}"
_BEFORE = ending(
    r"(?:(?:wouldnt|wont|not) (?:touch|go near|thank you for)"
    r"|(?:god|heaven) forbid|miss me with|(?:you can )?(?:keep|stuff|shove) your(?! \w+ to)|to hell with"
    r"|(?:sod|screw|fuck|bugger)(?= (?:the|that|all|\w+$))|(?:stay|steer|keep)\w* (?:well )?(?:clear|away|off)"
    r"|(?:save|protect) (?:me|us) from|(?:faints?|pass out|feel sick|queasy) at|(?:falls?|fall) asleep (?:in|during)"
    r"|no (?:stomach|patience|love|desire) (?:for|to)|(?:grown|grew) out of|outgrown|(?:a|my) break from"
    r"|(?:cba|cant be (?:arsed|bothered|doing)) (?:with|for|to)|(?:cant|cannot) abide|burnt out on|swor(?:e|n) off"
    r"|(?:oh (?:great|joy|god)|ugh|not)(?: ,)? (?:yet )?another|(?:bit|kinda|totally|well) over"
    r"|lay off|hold the|knock off the|nix"
    rf"|(?:scared|frightened|freaked out|put off|bored|upset|triggered) by){_GAP}"
)
_AFTER = phrase(
    rf"(?:(?:films?|ones?|stuff) )?(?:(?:(?!(?:{_NEW_THOUGHT}) )[a-z]+ ){{0,3}}"
    r"(?:in the (?:bin|sea)|do one|(?:sod|jog|piss|bugger|fuck) (?:off|on)|get (?:lost|stuffed)|(?:my|her"
    r"|his) (?:head|nut) in"
    r"|out of the question|off limits|off the (?:menu|cards|list)|non starter|with a barge ?pole|(?:a|the) wide berth"
    r"|(?:on|up) my (?:nerves|wick|nose)|my (?:idea of hell|worst nightmare|pet hate)|(?:turn|put)s? (?:me|us) off"
    r"|drives? (?:me|us|him|her) (?:mad|nuts|crazy|insane|up the wall)|makes? (?:me|us) (?:gag|vomit|puke|yawn"
    r"|snore|squirm)"
    r"|getting (?:old|stale|boring)|wearing thin|done to death"
    r"|turns? my stomach|my skin crawl|(?:not|isnt|arent) (?:up my street|my (?:vibe|jam|style))"
    r"|(?:dont|doesnt) (?:float my boat|do (?:it|anything|much) for)|do(?:es)? nothing for"
    r"|the (?:only|one) \w+ (?:i|we|he|she) (?:dont|cant|wont|doesnt|hates?))"
    r"|(?:gives?|gave) (?:\w+ ){1,3}(?:nightmares|bad dreams)|a rest|(?:i|we) (?:can|could) (?:live|do) without"
    r"|and (?:me|i) (?:dont|do not) (?:mix|get on|agree)"
    r"|[?=,:-] (?:(?:um|erm|ugh|yeah|big|hard|just) )?(?:no|nah|nope|pass)(?: (?:ta|thanks|thank you|chance|way))?"
    r"(?= [.!]| \w+ \w+ instead)|\? no (?:ta|thanks|thank you|chance)|no(?= \w+ yes)|= no)"
)


def idiom_before(message: Message, start: int) -> Span | None:
    hit = message.follows(start, _BEFORE)
    return hit if hit and message.is_free(hit.start, start) else None


def idiom_after(message: Message, end: int) -> Span | None:
    hit = message.precedes(end, _AFTER)
    return hit if hit and message.is_free(end, end + 1) else None
