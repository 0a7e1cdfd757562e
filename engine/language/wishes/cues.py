"""The set phrases that refuse, allow or ask for the thing beside them."""

from engine.language.tokens.message import ending, phrase

_BETWEEN = (
    r"(?: (?:likes|wants|enjoys?|fancies|does|are|theres|containing|contains|gonna|this|ive|i have|actually"
    r"|usually|normally|think about|suggesting|showing|recommending|offer|been|will|would|going|gives?|makes?|say"
    r"|see|really|great|even|particularly|ever|want|wanna|wanting|like|fancy|feel|feeling|to|see|watch|watching|seeing"
    r"|do|be|go|going|sit|through|take|stand|bear|stomach|handle|face|deal|cope|with|in|the|mood|up|for|keen|on"
    r"|into|at|interested|big|huge|fan|fans|of|a|an|any|anything|something|anywhere|another|more|too|very|that"
    r"|so(?! (?:an?|any\w*|some\w*)\b)"
    r"|super|overly|remotely|all|much|lots|loads|full|it|its|is|thats|one|ones|film|films|has|have|by|starring"
    r"|from|those|them|some|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big|proper|real|massive|other|new"
    r"|kind|sort|good|looking|after|give|show|me|us|suggest|recommend|please|directed|where|involving|featuring"
    r"|:|allowed|old enough|crappy|when))*"
)
_REFUSES = (
    r"(?<!if )not|nothing|nobody|no one|none of us|never|neither|nor|without|dont|doesnt|cant|wont|isnt|arent|wasnt"
    r"|mustnt|minimal|anti|hardly|fill of|too many|(?:dont|doesnt|not|never) (?:much |really )?cared? (?:for|to)"
    r"|afraid from|(?:easy|light) on|(?<!dont )(?<!not )forget|why (?:would|did|do|are) you(?: "
    r"(?:keep|always|still|pick|send))?|doubt (?:\w+ )?(?:\w+ )?like|(?:dont|do not) think|not sure about|shouldnt"
    r"|couldnt|avoid|avoiding|skip|exclude|excluding|except|minus|less|least|hates?|loathes?|detests?|despises?"
    r"|dislikes?|refuses?|ditch|drop|bar|(?:anything|anywhere|anyone|everything|whatever|all|any \w+)"
    r"(?: (?:really|at all|goes|is fine|else|,))* but|than|instead of|(?:apart|aside) from|besides(?! that)|barring"
    r"|unless its|sick to (?:death|the back teeth) of|had it(?: up to here)? with|not about that"
    r"|(?:sick|tired|bored|enough|scared|terrified|frightened|afraid|clear|none|phobia) (?:of|with)|enough"
    r"|fed up (?:of|with)|allergic to|done with|(?:im|am|so) over|away from|spare (?:me|us)|too [a-z]+ (?:for|to)"
    r"|leave out|exception of|care less about|zero interest|no on|gone off|no (?:way|interest|chance)|pass on"
    r"|no (?:thanks |thank you )?to|(?:rule|filter|cut|take|keep|count me) out|swap|giv(?:e|en|ing) up(?: on)?"
    r"|(?:im|am) off|last thing (?:i|we|he|she) \w+(?: right now| tonight)?|draw the line|(?:seen|caught) dead"
    r"|dead body(?: are we| am i| will i)?|aint|(?:take|prefer|pick|choose)(?: \w+){1,3} over"
    r"|(?:dont|do not) (?:you )?dare|w(?:ith)? / o|no circumstances"
)
# After one of these, "can't" or "don't" was about something else: "can't decide, up for a comedy".
_TURNS_AWAY = (
    "(?:know|decide|choose|mind|care|wait|sleep|think|feel|but|so|and|just|maybe|need|i|im|id|much|long|time) "
)
AVOID = ending(
    rf"(?:{_REFUSES}){_BETWEEN}(?: (?!sure|fussed|bothered)[a-z]+ n?or)?"
    rf"|(?:dont|doesnt|cant|wont|never|hates?)(?: (?!{_TURNS_AWAY})[a-z]+){{1,3}} (?:with|to|of|watch|see|through)"
    r"(?: an?| any)?|too|(?:no|zero|0|non)(?: (?:more|bloody|stupid|silly|dumb|cheesy|soppy|sappy|boring|big"
    r"|proper|real|films?|with|by|starring|graphic|excessive|heavy|strong|extreme|explicit|actual|damn|long"
    r"|other))*"
)
ALLOW = ending(
    r"(?:(?:dont|doesnt|do not|wont) mind|(?:dont|doesnt|do not|no longer) (?:need|care about|care if|have to be)"
    r"|(?:fine|okay|alright|happy|cool) with|not (?:too |that |really )?(?:fussed|bothered|arsed"
    r"|picky|worried) (?:about|by|if)"
    r"|used to (?:hate|dislike)|(?:usually|normally) (?:love|like|enjoy|go for|watch)|open to|allow"
    r"|changed my mind (?:about|on)"
    r"|nothing (?:against|wrong with)"
    r"|(?:not|dont|doesnt|isnt)(?: really| that)? (?:hate|dislike|against|averse to|(?:scared|afraid|sick) of)"
    r"|no (?:problem|issue|need)s? (?:with|for)|(?:can|could) (?:handle|manage|cope with|live with)|can do|include"
    rf"|forget about){_BETWEEN}"
)
# What turns an allowance round: "not really okay with", "I don't think I can handle".
DOUBT = ending(
    r"(?:not|isnt|arent|never)(?: (?:really|very|too|that))?|n(?:one|either) of us|nobody"
    r"|(?:dont (?:think|know)|not sure|doubt)(?: if| that)? \w+(?: is| be)?"
)
WANT = ending(
    r"(?:wouldnt (?:mind|object)|nothing (?:but|except|other than)|why (?:not|(?:dont|cant) (?:we|i))"
    r"|is it not possible|(?:wont|dont|cant|doesnt)(?: \w+){0,2} anything (?:but|except|other than)"
    r"|(?:never|dont (?:often|ever)) get to|(?:no|anything) better(?: \w+)? than|wouldnt say no to|not saying no to"
    r"|wouldnt be (?:averse to|against)|(?:never|not|havent) got a?round|(?:didnt|not|never) (?:manage|managed|get|got)"
    r"(?= to )|cant wait|(?:havent|not|never) (?:yet )?(?:seen|watched)|(?:cant|dont|wont|no good|no use|useless|lost"
    r"|struggles?|nothing|nowhere|not any\w+)(?: \w+){0,4} (?:without|if there(?:s| are| is) no|unless)"
    r"|no(?: \w+){1,2} unless|no(?:where|thing) (?:that isnt|thats not)|cant (?:beat|go wrong with|resist|stop)"
    r"|nothing (?:beats|(?:\w+ ){0,2}(?:better|more) than|like(?= a good))|(?:never|cant|wont)(?: get| be| have)? "
    r"(?:say no to|(?:tired|bored|sick|enough) of|too \w+ for)|no reason not|(?:is|are) there not?|(?:isnt|arent) there"
    rf"|you dont have|dont you have|dont suppose){_BETWEEN}"
)
NOUN = r"(?:(?:films?|ones?|stuff|things?|showings?|screenings?) )?"
ALLOW_AFTER = phrase(
    rf"{NOUN}(?:(?:(?:is|are|s|would be|will be) )?(?:(?:actually|totally|also|all|both) )?"
    r"(?:fine|okay|alright|allowed)(?! but| then| with| for)|(?:is|are) (?:not|no) (?:a )?(?:problem|issue)"
    r"|(?:dont|doesnt) (?:bother|matter)\w*(?: me)?|(?:is |are )?not (?:needed|necessary|essential))"
)
AVOID_AFTER = phrase(
    rf"{NOUN}(?:(?:isnt|arent)(?= [.,!])|(?:is|are|s) (?:out(?= [.,!]| so| because)|a (?:hard |big )?no|off the table"
    r"|banned"
    r"|too (?:scary|much|long|sad))|(?:isnt|arent|(?:is |are |s )?not) (?:really )?"
    r"(?:my|our|her|his|their|for (?:me|us)|an option|okay|allowed)(?: (?:thing|bag|scene|cup of tea))?"
    r"|(?:scares?|bores?|terrifies|terrify|annoys?|upsets?) (?:me|her|him|them|us)|gives? (?:me|her|him|them) \w+"
    r"|(?:freak|stress|creep)\w* \w+ out|puts? \w+ (?:off|to sleep)|excluded|out of it"
    r"|makes? (?:me|her|him) (?:sick|ill|cringe|anxious|faint|queasy|want to \w+)"
    r"|(?:\? )?(?:no thanks|no way|(?:god|hell|oh|ugh|absolutely) not?|nope)|free(?= [.,!]| please| film)"
    r"|(?:is|are) the last thing|(?:no|bad)(?= [.,!]| please)"
    r"|(?:is|are|s|looks?|sounds?)(?: so| really| too| a bit)? (?:boring|awful|rubbish|terrible|dull|the worst"
    r"|crap)|sucks?|(?:, )?(?:and )?(?:im|were) (?:not going|out)"
    r"|(?:that )?(?:i|we|he|she) (?:hates?|cant (?:stand|bear|do)|(?:dont|doesnt) (?:like|want))(?= [.,!])"
    r"|[?:-] (?:no|nah|never|pass|yuck|ew+)(?= [.,!])|, (?:nope|no thanks)"
    r"|a miss|to a minimum|(?:is|are) (?:just )?for (?:babies|kids|idiots)|(?:is|are) (?:right|definitely) out"
    r"|keeps? \w+ (?:up|awake)"
    r"|(?:, )?(?:and )?(?:ill|i will|im|i am)(?: going to| gonna| literally)? "
    r"(?:scream|cry|riot|throw|delet|block|uninstall|puke|vomit)\w*|(?:, )?id rather (?:die|not(?= [.,!])))"
)
