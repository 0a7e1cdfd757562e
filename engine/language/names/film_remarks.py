"""What is said about a film: see it, something like it, seen it, or a rating.

The tagger tells wanting from refusing. What is stored is too lasting for a guess, so that needs one of these phrases.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.domain.request import Wishes
from engine.language.change import Intent
from engine.language.draft import Draft
from engine.language.names.statements import closes_statement, is_own_statement
from engine.language.names.titles import TitleMention
from engine.language.roles import role_of
from engine.language.tagger.labels import Kind, Role
from engine.language.tagger.tags import LIKELY
from engine.language.tokens.message import Message, Pattern, Span, ending, phrase

LOVED, LIKED, MIDDLING, DISLIKED, HATED = 5.0, 4.0, 3.0, 2.0, 1.0

_STRONGLY = r"(?:(?:really|absolutely|just|totally|also|both|quite|all|actually|so|kinda) )*"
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
_SCORE_AFTER_A_VERDICT = phrase(rf"(?:(?:omg|wow|honestly|tbh|[,!.-]) ){{0,3}}(?:an? )?(?:solid |easy )?{_STARS}")
_SCORE_BEFORE = ending(rf"{_STARS} (?:for|to)")
_GAVE = ending(r"(?:i |id )?(?:gave|give|rated?)")
_BARE_SCORE = phrase(r"(?:an? )?(?P<five>[0-5](?:\.5)?)(?P<ten>)(?P<one>)")
_SEEN = ending(
    r"(?:(?:i|we|ive|weve|have|has|already|just|both|all) )*(?:seen|saw|caught|(?:re ?)?watched)(?: both| the)?"
    r"|(?:already|ive|weve|\.) done|(?:i|we) (?:did|went to(?: see)?)|(?:ive|weve|already) been to"
)
_NOT_SEEN = ending(r"(?:havent|hasnt|not|never|yet to|nobody|n(?:one|either) of us)(?: \w+)? (?:seen|saw|watched)")
_SEEN_AFTER = phrase(
    r"(?:[,?-] )?(?:(?:i|we|ive|weve|have|already) )*(?:seen|saw|watched) (?:it|that|already)"
    r"|(?:ive|weve) seen(?: twice| before| \d times|(?= [.,!]| so ))"
)
_STILL_TO_SEE = phrase(r"(?<!not )(?<!dont want to )(?:see|watch|catch) (?:it|the film)|should go|(?:except|but) me")
MORE_OF_IT = phrase(
    r"similar|(?<!nothing )(?<!not )like (?:that|it|those|this|them)|same (?:again|vibe|sort|kind)|along those lines"
)
_AGAIN = phrase(r"again|re ?watch\w*")
_LISTED = Pattern(r"(?:, )?(?:and|or)|,|/|")


@dataclass(frozen=True, slots=True)
class Statement:
    """The writer has seen a film."""

    end: int
    stars: float | None = None


def _rating(message: Message, start: int, end: int) -> tuple[float, Span] | None:
    score = message.precedes(end, _SCORE) or message.follows(start, _SCORE_BEFORE)
    if score := score or (message.follows(start, _GAVE) and message.precedes(end, _BARE_SCORE)):
        return _stars(score), score
    for pattern, stars in _VERDICTS.items():
        if cue := message.follows(start, pattern):
            return stars, cue
    for pattern, stars in _VERDICTS_AFTER.items():
        if cue := message.precedes(end, pattern):
            score = message.precedes(cue.end, _SCORE_AFTER_A_VERDICT)
            return (_stars(score), replace(score, start=cue.start)) if score else (stars, cue)
    return None


def _stars(score: Span) -> float:
    stars = 1.0 if score["one"] else float(score["five"]) if score["five"] else float(score["ten"]) / 2
    return min(LOVED, max(0.5, round(stars * 2) / 2))


def read_statement(message: Message, start: int, end: int, last: Statement | None = None) -> Statement | None:
    """The writer's own plain statement about the film at these words, which may go on from the `last` one."""
    if message.has(_STILL_TO_SEE) and not message.has(_AGAIN) and len(message.tags.phrases(Kind.TITLE)) < 2:
        return None  # It was somebody else who saw it, or the book that they loved.
    seen_before = message.follows(start, _SEEN)
    seen = None if message.follows(start, _NOT_SEEN) else seen_before or message.precedes(end, _SEEN_AFTER)
    stars, verdict = _rating(message, start, end) or (None, None)
    verb = seen_before or message.follows(start, _GAVE)
    for cue, outing in ((verdict, False), (seen, True)):
        if cue:
            first, stop = min(cue.start, verb.start if verb else start), max(end, cue.end)
            first += message.words[first] == "."
            bare = not (verb or outing) and (cue.start >= end or bool(message.follows(start, _SCORE_BEFORE)))
            if is_own_statement(message, first, stop, continues=last.end if last else 0, outing=outing, bare=bare):
                message.take(cue.start, cue.end)
                return Statement(stop, None if outing else stars)
    is_listed = last and not (verdict or seen) and _LISTED.spells(message.plain(last.end, start))
    if last and is_listed and closes_statement(message, end, outing=last.stars is None):
        return Statement(end, last.stars)
    return None


def _asked_about(message: Message, films: Sequence[TitleMention]) -> Sequence[TitleMention]:
    """A question is about one film, or a list of them. In "is Maria about Callas?", the rest is what is asked."""

    def likelihood(film: TitleMention) -> tuple[bool, bool]:
        is_asked = role_of(message, Kind.TITLE, film.start, film.end) is Role.ASKED
        return is_asked, film.title.is_on

    asked = [max(films, key=likelihood)] if films else []
    for film in films:
        if film.start >= asked[-1].end and _LISTED.spells(message.plain(asked[-1].end, film.start)):
            asked.append(film)
    return asked


def read_opinions(message: Message, films: Sequence[TitleMention], draft: Draft) -> None:
    statement, asked = None, _asked_about(message, films) if draft.intent is Intent.ASK else films
    for film in films:
        start, end, title = film.start, film.end, film.title
        role = role_of(message, Kind.TITLE, start, end)
        if film in asked and (role is not Role.MENTIONED or len(asked) == 1):
            draft.titles.append(min(title.to_see))
        if draft.intent in (Intent.CANCEL_PLAN, Intent.CHANGE_PLAN, Intent.PLANS):  # It tells which plan.
            role = Role.WANTED
        is_to_come = (
            message.tags.role_chances(Kind.TITLE, start, end)[Role.WANTED] >= LIKELY
        )  # "I like Anora, but later"
        statement = None if role is Role.LIKE or is_to_come else read_statement(message, start, end, statement)
        if statement and statement.stars:
            draft.ratings[title.to_recall] = statement.stars
        elif statement:
            draft.seen.append(title.just_seen)
        if not statement and (
            role is Role.ALLOWED
            or (role is Role.SEEN and message.words[end] == "?" and message.words[start - 1] == "seen")
        ):
            role = Role.WANTED  # "Conclave is fine", "have I seen Conclave?"
        if statement or role in (Role.SEEN, Role.JUDGED):
            if message.has(_AGAIN) and message.tags.has("rewatch"):
                draft.wishes.append(Wishes(titles=title.to_see, include_seen=True))
            elif not (statement and statement.stars):
                draft.wishes.append(Wishes(no_titles=title.to_see))
            if message.take_all(MORE_OF_IT):
                draft.wishes.append(Wishes(like=title.to_recall))
        elif role is Role.LIKE:
            draft.wishes.append(Wishes(like=title.to_recall))
        else:
            stars, _ = _rating(message, start, end) or (0, None)
            if (
                role is Role.MENTIONED and title.is_on and (stars >= LIKED or message.has(_STILL_TO_SEE))
            ):  # "I hear that Conclave is good"
                role = Role.WANTED
            again = message.has(_AGAIN) and role is Role.WANTED
            draft.add(role, Wishes(titles=title.to_see, include_seen=again), Wishes(no_titles=title.to_see))
