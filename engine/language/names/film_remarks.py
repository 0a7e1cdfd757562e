"""What is said about a film: see it, something like it, seen it, or a rating."""

from engine.domain.request import Wishes
from engine.language.change import Intent
from engine.language.draft import Draft
from engine.language.names.statements import closes_statement, is_own_statement
from engine.language.tokens.message import Message, Pattern, Span, ending, phrase
from engine.language.wishes.stance import Meaning, Mention, refusal

LOVED, LIKED, MIDDLING, DISLIKED, HATED = 5.0, 4.0, 3.0, 2.0, 1.0

_STRONGLY = r"(?:(?:really|absolutely|just|totally|also|both|quite|all|actually|so|kinda) )*"
_NOT_BEFORE_LIKENESS = """i we id wed would dont didnt doesnt not really also they both to you feel feels felt
    feeling look looks seem seems sound sounds its was is d"""
LIKENESS = (
    r"(?:(?:something|anything|films?|one|ones|more|stuff|things?|else) )*"
    r"(?:(?:a bit|a little|kinda|kind of|sort of) )?"
    + "".join(f"(?<! {word} )" for word in _NOT_BEFORE_LIKENESS.split())
    + r"like|similar to|comparable to|reminiscent of|such as|thing as|(?:vein|style|lines|spirit"
    r"|mould) of|(?:same|similar) (?:vibes?|feel|energy|mood) (?:as|to)|reminds? me of|a la|akin to|(?:big )?fans? of"
    r"|if (?:i|we|you) (?:liked?|loved?|enjoyed)"
)
_LIKENESS = ending(LIKENESS)
_LIKENESS_AFTER = phrase(r"vibes?|style|esque|type (?:film|thing|of)|ish|kind of (?:film|thing)|sort of (?:film|thing)")
_VIBES = phrase("vibes|esque")
_VERDICTS = {
    ending(
        rf"(?:didnt|did not|dont|wasnt) {_STRONGLY}(?:like|enjoy|love|rate|get|keen on|a fan of)|disliked"
    ): DISLIKED,
    ending(rf"{_STRONGLY}(?:hated|loathed|couldnt stand|walked out of)"): HATED,
    ending(
        rf"{_STRONGLY}(?:loved|adored)|i {_STRONGLY}(?:love|adore)|(?:fave?|favou?rite)(?: film)?(?: ever)? is"
    ): LOVED,
    ending(rf"{_STRONGLY}(?:liked|enjoyed)|i {_STRONGLY}like"): LIKED,
}
_WAS = r"(?:(?:\w+ ){0,2}(?:and |, |- )?(?:it|which) )?was " + _STRONGLY + "(?:pretty |very |bloody |a bit )?"
_AND = (
    r"(?:(?:(?:last|on|at|this) \w+|the other \w+|yesterday|recently|twice) )?(?:and |, |- |but )?(?:i |we )?"
    + _STRONGLY
)
_VERDICTS_AFTER = {
    phrase(
        rf"{_WAS}(?:amazing|brilliant|incredible|fantastic|wonderful|superb|perfect|a masterpiece"
        r"|excellent|stunning)|blew (?:me|us) away|(?:is|was) the best"
        rf"|(?:is|was) (?:one of )?my (?:all time |absolute )?fav\w*(?: films?)?|{_AND}(?:loved|adored) it"
    ): LOVED,
    phrase(rf"{_WAS}(?:great|good|lovely|fun|ace)|{_AND}(?:liked|enjoyed) it"): LIKED,
    phrase(r"was (?:just |only )?(?:okay|fine|alright|meh|so so|average)"): MIDDLING,
    phrase(rf"{_WAS}(?:boring|dull|bad|disappointing|overrated|not great)|{_AND}didnt (?:like|enjoy) it"): DISLIKED,
    phrase(rf"{_WAS}(?:awful|terrible|rubbish|dreadful|shit|crap|trash|garbage)|{_AND}hated it"): HATED,
}
_STARS = (
    r"(?:(?P<five>[0-5](?:\.5)?)(?:/5| / 5| out of 5| stars?)|(?P<ten>(?:10|\d)(?:\.5)?)(?:/10| / 10| out of 10)"
    r"|(?P<one>one star))"
)
_SCORE = phrase(rf"(?:(?:yesterday|last \w+|today) )?(?:(?:was|is|[:,=-]) )?(?:an? )?(?:solid )?{_STARS}")
_SCORE_BEFORE = ending(rf"{_STARS} (?:for|to)")
_GAVE = ending(r"(?:i |id )?(?:gave|give|rated?)")
_BARE_SCORE = phrase(r"(?:an? )?(?P<five>[0-5](?:\.5)?)(?P<ten>)(?P<one>)")
_SEEN = ending(
    r"(?:(?:i|we|ive|weve|have|has|already|just|both|all) )*(?:seen|saw|watched)(?: both| the)?"
    r"|(?:already|ive|weve|\.) done|(?:i|we) (?:did|went to(?: see)?|caught)|(?:ive|weve|already) been to"
)
_NOT_SEEN = ending(r"(?:havent|hasnt|not|never|yet to|nobody|n(?:one|either) of us)(?: \w+)? (?:seen|saw|watched)")
_SEEN_AFTER = phrase(
    r"(?:[,?-] )?(?:(?:i|we|ive|weve|have|already) )*(?:seen|saw|watched) (?:it|that|already)"
    r"|(?:ive|weve) seen(?: twice| before| \d times|(?= [.,!]| so ))"
)
_SOMEONE_ELSE = ending(
    r"who|he|she|they|kids|son|daughter|wife|husband|partner|mum|dad|friend|gf|bf|girlfriend|boyfriend|sister|brother"
    r"|mate|friends|colleague|boss|everyone|everyones|critics"
)
_ASKS = ending(r"[.,?!] (?:has|have|had|did)(?: \w+){0,2}|[.,?!]|if(?: \w+){0,2}|wish(?: \w+){0,2}")
_STILL_TO_SEE = phrase(r"(?<!not )(?<!dont want to )(?:see|watch|catch) (?:it|the film)|should go|(?:except|but) me")
_MORE_OF_IT = phrase(
    r"similar|(?<!nothing )(?<!not )like (?:that|it|those|this|them)|same (?:again|vibe|sort|kind)|along those lines"
)
_AGAIN = phrase(r"again|re ?watch\w*")
_WHERE = ending(
    r"(?:wheres|whens|where|when|what times?|which cinemas?|whos|anywhere|showtimes|times|showings|screenings)"
    r"(?: (?:is|s|are|can|could|do|does|i|we|see|watch|catch|showing|playing|has|have|for|of|the|new|they))*"
)
_IS, _ON = (
    ending(r"(?:[.,?!]|hi|hey|know if) is(?: the new)?"),
    phrase(r"(?:is )?(?:still )?(?:on|showing|playing|out)"),
)
_WHERE_AFTER = phrase(r"(?:show ?times|times|showings|screenings)|(?:on|showing|playing) anywhere|[,?] (?:where|when)")
_LISTED = Pattern(r"(?:, )?(?:and|or)|,|/|")


def has_opinion(message: Message, start: int, end: int) -> bool:
    """The words around a span treat it as a film."""
    return bool(
        message.follows(start, _LIKENESS)
        or message.precedes(end, _VIBES)
        or message.follows(start, _SEEN)
        or message.precedes(end, _SEEN_AFTER)
        or _rating(message, start, end)
    )


def _rating(message: Message, start: int, end: int) -> tuple[float, Span] | None:
    score = message.precedes(end, _SCORE) or message.follows(start, _SCORE_BEFORE)
    if score := score or (message.follows(start, _GAVE) and message.precedes(end, _BARE_SCORE)):
        stars = 1.0 if score["one"] else float(score["five"]) if score["five"] else float(score["ten"]) / 2
        return min(LOVED, max(0.5, round(stars * 2) / 2)), score
    for pattern, stars in _VERDICTS.items():
        if cue := message.follows(start, pattern):
            return stars, cue
    for pattern, stars in _VERDICTS_AFTER.items():
        if cue := message.precedes(end, pattern):
            return stars, cue
    return None


def _said(message: Message, start: int, end: int, stated_until: int, only_film: bool) -> tuple[str, Span | None, float]:
    """What the words beside a title say of it, those words, and any stars. Only "rated" and "seen" are stored."""
    likeness = message.follows(start, _LIKENESS) or message.precedes(end, _LIKENESS_AFTER)
    if likeness and not (likeness.start < start and refusal(message, likeness.start)):
        return "like", likeness, 0
    if only_film and message.has(_STILL_TO_SEE) and not message.has(_AGAIN):
        return "", None, 0  # It was somebody else who saw it, or the book that they loved.
    seen_before = message.follows(start, _SEEN)
    seen = None if message.follows(start, _NOT_SEEN) else seen_before or message.precedes(end, _SEEN_AFTER)
    stars, verdict = _rating(message, start, end) or (0, None)
    verb = seen_before or message.follows(start, _GAVE)

    def is_stated(cue: Span, outing: bool = False) -> bool:
        first = min(cue.start, verb.start if verb else start)
        first += message.words[first] == "."
        bare = not (verb or outing) and (cue.start >= end or bool(message.follows(start, _SCORE_BEFORE)))
        return is_own_statement(message, first, max(end, cue.end), continues=stated_until, outing=outing, bare=bare)

    if verdict and is_stated(verdict):
        return "rated", verdict, stars
    if seen and is_stated(seen, outing=True):
        return "seen", seen, 0
    if verdict and message.follows(verdict.start, _SOMEONE_ELSE):
        return "like" if stars >= LIKED else "wish", verdict, 0
    if seen and closes_statement(message, max(end, seen.end), outing=True) and not message.follows(seen.start, _ASKS):
        return "seen by others", seen, 0
    return "wish" if verdict or seen else "", None, 0


def read_opinions(message: Message, films: list[tuple[int, int, str, frozenset[str]]], draft: Draft) -> list[Mention]:
    """Record ratings, likenesses and films seen. The other titles come back as things wanted or refused.

    Each film is its span, the one title to remember it by, and the titles on the programme that it may mean.
    """
    mentions = []
    previous_end, said, stars = 0, "", 0.0
    for start, end, title, to_see in films:
        stated = said in ("rated", "seen")
        own, cue, own_stars = _said(message, start, end, previous_end if stated else 0, len(films) == 1)
        listed = previous_end and _LISTED.spells(message.plain(previous_end, start))
        if own or not listed or (stated and not closes_statement(message, end, outing=said == "seen")):
            said, stars = own or "wish", own_stars
        previous_end = max(end, cue.end if cue else 0)
        if cue:
            message.take(cue.start, cue.end)
        if said in ("rated", "seen", "seen by others") and message.has(_AGAIN):
            draft.wishes.append(Wishes(titles=to_see, include_seen=True))
        elif said in ("seen", "seen by others"):
            draft.wishes.append(Wishes(no_titles=to_see))
        if said == "seen":
            draft.seen.append(title)
        elif said == "rated":
            draft.ratings[title] = stars
        elif said == "wish":
            mentions.append(Mention(start, end, Meaning(Wishes(titles=to_see), Wishes(no_titles=to_see))))
            asks = message.follows(start, _IS) and message.precedes(end, _ON)
            if where := asks or message.follows(start, _WHERE) or message.precedes(end, _WHERE_AFTER):
                draft.intent = Intent.WHERE
                message.take(where.start, where.end)
        if said == "like" or (said != "wish" and message.take_all(_MORE_OF_IT)):
            draft.wishes.append(Wishes(like=title))
    if mentions and not refusal(message, mentions[0].start) and message.take_all(_AGAIN):
        draft.wishes.append(Wishes(include_seen=True))
    return mentions
