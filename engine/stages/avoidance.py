"""What a member would rather not see, judged on the fingerprints: the nearly sure is removed, and the rest demoted."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.domain.film import Floats
from engine.domain.mood import Aim
from engine.domain.party import Member
from engine.domain.request import Wishes
from engine.fingerprint.wishes.degrees import refused_degrees, sensitive_degrees
from engine.stages.showing_table import ShowingTable

NEARLY_SURE = 0.55
LIKELY = 0.45  # Enough where the subject is one that hurts.
UNKNOWN_DEGREE = 0.3  # A film of which nothing is known is no safe choice.
AVOIDED_STARS = 10
# Nearly every estimate has a trace of a theme. A real doubt soon outweighs popularity.
_STARS_BY_DEGREE = (0, 0.04, 0.3, 0.6), (0, 0.3, 7, AVOIDED_STARS)
LOW_VALENCE = -0.3
# A film with one of these at its heart lifts nobody's low mood, however warm or funny it is.
NO_LIFT = frozenset({"grief", "terminal-illness", "suicide"})
# Someone who is low because of what they have disclosed wants something gentle, whatever its subject.
HARSH = ("crude", "sex", "violence", "gore", "drugs", "disturbing", "scary", "bleak")
HARSH_SHARE = 0.2
USUAL_SHARE = 0.5  # Of the median film's degree, which is let pass: most films may have a death somewhere.


@dataclass(frozen=True, slots=True)
class Avoided:
    degree: Floats  # One for each showing.
    removed_from: float
    usual: float = 0


def avoided(table: ShowingTable, member: Member) -> Iterator[Avoided]:
    request = member.request
    for wishes in (request.wishes, *member.limits):
        for degree in refused_degrees(table.wishes, wishes):
            yield Avoided(table.by_showing(degree), NEARLY_SURE)
        yield from _sensitive(table, member, wishes.sensitive, LIKELY)
    if (
        request.mood.word
        and request.mood.valence < LOW_VALENCE
        and request.aim is not Aim.MATCH
        and not member.in_group
    ):
        yield from _sensitive(table, member, NO_LIFT, NEARLY_SURE)
        if request.wishes.sensitive:
            harshness = np.max([table.wishes.theme(key) for key in HARSH], axis=0)
            yield Avoided(table.by_showing(HARSH_SHARE * harshness), np.inf)


def avoidance_term(table: ShowingTable, member: Member) -> Floats | None:
    """In stars, for each showing. None if the member has named nothing to avoid."""
    named = any(
        each.no_described or each.no_genres or each.sensitive for each in (member.request.wishes, *member.limits)
    )
    degrees = [each.degree - each.usual for each in avoided(table, member)] if named else []
    if not degrees:
        return None
    unknown = table.by_showing(UNKNOWN_DEGREE * table.wishes.is_unknown)
    stars: Floats = -np.interp(np.max([*degrees, unknown], axis=0), *_STARS_BY_DEGREE)
    return stars


def _sensitive(table: ShowingTable, member: Member, keys: frozenset[str], removed_from: float) -> Iterator[Avoided]:
    asked = Wishes() if member.in_group else member.request.wishes  # Others' wishes lift nobody's own subjects.
    for degree in sensitive_degrees(table.wishes, keys, asked):
        yield Avoided(
            table.by_showing(degree), removed_from, USUAL_SHARE * float(np.median(degree)) if len(degree) else 0
        )
