"""Puts each contribution into words. A reason is always a term of the score, so none is invented."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.associations.mood_weights import trait_weights
from engine.domain.film import Film
from engine.domain.mood import Aim
from engine.domain.party import Member
from engine.domain.people import CRITERIA, Viewing
from engine.domain.request import wish_in_words
from engine.fingerprint import wording
from engine.fingerprint.fingerprint import LABEL_CONFIDENCE, Fingerprint
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.merits import merit_name, merits_asked
from engine.fingerprint.themes import COLUMN, GENRE_COLUMN, Facet, of_facet
from engine.fingerprint.wishes.matcher import FITS_FROM
from engine.reception.critics import critics_view
from engine.reception.wording import best_verdict, worst_verdict
from engine.stages.wishes import WishMatch

FEW_SHOWINGS, MANY_SHOWINGS = 3, 10
SURE_ESTIMATE = 0.65  # An estimated strength under this is only said to be likely.
BILLED_STARS = 3
# The words for a term that counts for a film, and for one that counts against it.
_PLAIN = {
    "taste": ("It fits your taste so far", "It is not your usual kind of film"),
    "context": ("It suits this kind of outing", "It suits this kind of outing less"),
    "quality": ("Films like this tend to be rated well", "Films like this tend to be rated lower"),
    "bookings": ("Independent cinemas have chosen it", "Chains have booked it widely, and few independents have"),
    "feel": ("It is of a kind that you tend to enjoy", "It is of a kind that you tend not to enjoy"),
    "waiting": ("It starts at a handy time", "It starts a while from the best time"),
    "travel": ("It is close by", "It is a longer trip"),
    "company": ("It suits an outing for two", "It is less of a fit for who is coming"),
    "favourite": ("It is at one of your favourite cinemas", ""),
    "fairness": ("", "Not everyone would like it equally"),
    "avoid": ("", "It may have some of what you would rather avoid"),
    "variety": ("", "It is of the same kind as a better pick"),
    "rarity": ("It is on only briefly", ""),
}


@dataclass(frozen=True, slots=True)
class PickEvidence:
    """What stands behind the terms of one pick."""

    film: Film
    member: Member
    wished: Sequence[WishMatch]  # The wishes that it meets.
    as_wished: bool
    feels_like: Viewing | None
    showings_this_week: int
    weeks_on: int
    fingerprints: Fingerprints
    criteria_weights: Mapping[str, float]

    @property
    def fingerprint(self) -> Fingerprint:
        return self.fingerprints.of(self.film)


def in_words(term: str, weight: float, evidence: PickEvidence) -> str:
    film, helps = evidence.film, weight > 0
    match term:
        case "wish":
            return _granted(evidence)
        case "demand":
            return _in_demand(evidence.showings_this_week, helps)
        case "held":
            return f"Cinemas are still showing it after {evidence.weeks_on} weeks"
        case "mood":
            return _for_mood(evidence, helps)
        case "like" if named := evidence.member.like:
            if not helps:
                return f"It is not much like {named.title}"
            shared = _in_common(film, named, evidence.fingerprints)
            return f"Like {named.title}, it is {shared}" if shared else f"It is nearer than most to {named.title}"
        case "feel" | "taste" if helps and (liked := evidence.feels_like):
            if shared := _in_common(film, liked.film, evidence.fingerprints):
                return f"You rated {liked.film.title} {liked.rating:g}, and this too is {shared}"
        case "quality" if verdict := best_verdict(film) if helps else worst_verdict(film):
            return verdict
        case "criteria":
            return _for_criteria(evidence, helps)
    return _PLAIN[term][not helps]


def _granted(evidence: PickEvidence) -> str:
    if not evidence.wished:
        return "It is not quite what you asked for, but nearer than most"
    if {match.kind for match in evidence.wished} == {"child"}:
        return "A family film, for the children"
    # "Funny" is both a genre and a description, and is said once.
    described = any(match.kind == "described" and match.themes for match in evidence.wished)
    told = [match for match in evidence.wished if not (described and match.kind == "genre" and match.is_implied)]
    named = ", ".join(dict.fromkeys(part for match in told for part in _wish_met(match, evidence).split(", ")))
    if any(_is_a_guess(match, evidence.fingerprint) for match in told):
        named = f"probably {named}"
    return f"{wording.capitalised(named)}, {'as you asked' if evidence.as_wished else 'but not all that you asked for'}"


def _wish_met(match: WishMatch, evidence: PickEvidence) -> str:
    if match.kind == "person":
        return f"a film {'by' if match.value in evidence.film.directors else 'with'} {match.value}"
    if match.kind == "described":
        one = evidence.fingerprint
        present = [theme for theme in match.themes if one.strength(theme.key) >= FITS_FROM]
        merits = [merit_name(key) for key in merits_asked(match.value)[0] if one.merits[key] >= FITS_FROM]
        return ", ".join(filter(None, (*merits, wording.in_words(present[:3])))) or f"a match for “{match.value}”"
    return wish_in_words(match.kind, match.value)


def _is_a_guess(match: WishMatch, one: Fingerprint) -> bool:
    columns = [COLUMN[theme.key] for theme in match.themes]
    if match.kind == "genre" and match.value in GENRE_COLUMN:
        columns = [GENRE_COLUMN[match.value]]
    return bool(columns) and all(
        one.confidence[column] < LABEL_CONFIDENCE - 0.01 and one.strengths[column] < SURE_ESTIMATE for column in columns
    )


def _in_demand(showings: int, helps: bool) -> str:
    """The term can help a revival that hardly anyone looks up, as its few showings are not held against it."""
    if not helps:
        return "It is less in demand than most"
    if showings >= MANY_SHOWINGS:
        return f"It is in demand, with {showings:,} showings this week"
    return (
        "It is a rare chance to see it in a cinema" if showings <= FEW_SHOWINGS else "It draws more interest than most"
    )


def _for_criteria(evidence: PickEvidence, helps: bool) -> str:
    """A film gains by praise for what matters to the viewer, and also by blame for what does not."""
    weights, views = evidence.criteria_weights, critics_view(evidence.film)
    parts = {name: view * (weights.get(name, 0) - 1 / len(CRITERIA)) for name, view in views.items()}
    name = (max if helps else min)(parts, key=parts.__getitem__)
    if (views[name] > 0) is helps:
        return f"It has been {'praised' if helps else 'faulted'} for its {name}, which matters to you"
    return f"It has been {'faulted' if helps else 'praised'} for its {name}, which matters less to you"


def _for_mood(evidence: PickEvidence, helps: bool) -> str:
    mood, aim = evidence.member.request.mood, evidence.member.request.aim or Aim.LIFT
    when = f"when you are feeling {mood.word}" if mood.word else "your mood"
    if not helps:
        return f"It may not suit {'you ' * bool(mood.word)}{when}"
    themes = wording.strongest(evidence.fingerprint, trait_weights(mood, aim)[:-1] * ~of_facet(Facet.WARNING))
    if not themes:
        return f"It should suit {'you ' * bool(mood.word)}{when}"
    lifting = mood.valence < 0 and aim is not Aim.MATCH
    return f"{wording.capitalised(wording.in_words(themes))}: a {'lift' if lifting else 'match'} for {when}"


def _in_common(film: Film, other: Film, fingerprints: Fingerprints) -> str:
    """As it reads after "it is". Empty unless a viewer would grant it: one shared theme is too little."""
    if directors := sorted(set(film.directors) & set(other.directors)):
        return f"by {directors[0]}"
    if len(themes := fingerprints.shared_themes(other, film)) > 1:
        return wording.in_words(themes)
    stars = sorted(set(film.cast[:BILLED_STARS]) & set(other.cast[:BILLED_STARS]))
    return f"a film with {stars[0]}" if stars else ""
