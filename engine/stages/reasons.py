"""Puts each contribution into words. A reason is always a term of the score, so none is invented."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.domain.film import Film
from engine.domain.mood import Aim
from engine.domain.party import Member
from engine.domain.people import Viewing
from engine.domain.request import FOREIGN
from engine.fingerprint.library import Fingerprints
from engine.stages.wishes import WishMatch

FEW_SHOWINGS, MANY_SHOWINGS = 3, 10
# The words for a term that counts for a film, and for one that counts against it.
_PLAIN = {
    "taste": ("It fits your taste so far", "It is not your usual kind of film"),
    "context": ("It suits this kind of outing", "It suits this kind of outing less"),
    "quality": ("Films like this tend to be rated well", "Films like this tend to be rated lower"),
    "feel": ("It feels like films that you enjoyed", "It feels like films that you did not enjoy"),
    "waiting": ("It starts at a handy time", "It starts a while from the best time"),
    "travel": ("It is close by", "It is a longer trip"),
    "company": ("It suits an outing for two", "It is made with children in mind"),
    "favourite": ("It is at one of your favourite cinemas", ""),
    "fairness": ("", "Not everyone would like it equally"),
}
_GENRE_NAMES = {
    "action": "an action film", "adventure": "an adventure", "animation": "an animation", "biography": "a biopic",
    "comedy": "a comedy", "documentary": "a documentary", "drama": "a drama", "musical": "a musical",
    "mystery": "a mystery", "romance": "a romance", "thriller": "a thriller", "western": "a western",
}  # fmt: skip
_WISH_NAMES = {
    "title": "{}", "person": "a film by or with {}", "cinema": "at {}", "audience": "a showing for {}",
    "format": "{}", "language": "in {}", "classic": "a classic", "child": "a family film",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Evidence:
    """What stands behind the terms of one pick."""

    film: Film
    member: Member
    wished: Sequence[WishMatch]  # The wishes that it meets.
    feels_like: Viewing | None
    showings_this_week: int
    fingerprints: Fingerprints


def in_words(term: str, weight: float, evidence: Evidence) -> str:
    film, helps = evidence.film, weight > 0
    match term:
        case "wish":
            return _granted(evidence)
        case "demand":
            return _in_demand(evidence.showings_this_week, helps)
        case "mood":
            return _for_mood(evidence.member, helps)
        case "like" if named := evidence.member.like:
            return _alike(film, named, evidence.fingerprints) if helps else f"It is not much like {named.title}"
        case "feel" | "taste" if helps and (liked := evidence.feels_like):
            return f"You rated {liked.film.title} {liked.rating:g}, and this has a similar feel"
        case "quality" if helps and (film.review_score or 0) >= 0.7:
            return "It is well reviewed"
    return _PLAIN[term][not helps]


def wish_in_words(kind: str, value: str) -> str:
    if kind == "genre":
        return _GENRE_NAMES.get(value, f"a {value} film")
    return "not in English" if (kind, value) == ("language", FOREIGN) else _WISH_NAMES[kind].format(value)


def _granted(evidence: Evidence) -> str:
    kinds = {match.kind for match in evidence.wished}
    if kinds == {"child"}:
        return "A family film, for the children"
    named = ", ".join(_wish_met(match, evidence.film) for match in evidence.wished)
    return f"{named[0].upper()}{named[1:]}, as you asked"


def _wish_met(match: WishMatch, film: Film) -> str:
    if match.kind == "person":
        return f"a film {'by' if match.value in film.directors else 'with'} {match.value}"
    return wish_in_words(match.kind, match.value)


def _in_demand(showings: int, helps: bool) -> str:
    """The term can help a revival that hardly anyone looks up, as its few showings are not held against it."""
    if not helps:
        return "It is less in demand than most"
    if showings >= MANY_SHOWINGS:
        return f"It is in demand, with {showings:,} showings this week"
    return (
        "It is a rare chance to see it in a cinema" if showings <= FEW_SHOWINGS else "It draws more interest than most"
    )


def _for_mood(member: Member, helps: bool) -> str:
    mood, aim = member.request.mood, member.request.aim
    if not mood.word:
        return "It suits your mood" if helps else "It may not suit your mood"
    if not helps:
        return f"It may not suit you when you are feeling {mood.word}"
    lifting = mood.valence < 0 and aim is not Aim.MATCH
    return f"A {'lift' if lifting else 'match'} for when you are feeling {mood.word}"


def _alike(film: Film, named: Film, fingerprints: Fingerprints) -> str:
    match fingerprints.shared_themes(named, film):
        case [*some, last]:
            return f"Like {named.title}: both have {', '.join(some)}{' and ' * bool(some)}{last}"
    return f"It has some of the feel of {named.title}"
