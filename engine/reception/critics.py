"""What critics praised and faulted in a film: its story, acting, direction and visuals."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from engine.domain.film import Film
from engine.reception.awards import category_of, honours
from engine.reception.figures import MAX_CHARACTERS, SENTENCE_END
from engine.reception.reader import mentions, shipped_reader

SUMMARY_WEIGHT = 2.0  # "Critics praised the cast" speaks for many, where a quotation speaks for one.
NOMINATION_WEIGHT = 2.0
PRIOR_WEIGHT = 1.5  # Of no opinion. One quotation is not yet the critics' view.

_ON_RECEPTION = re.compile(r"critic|review|prais|acclaim")
_SUMMARY = re.compile(r"\b(?:critics|reviewers|reviews|consensus|acclaim\w*|widely|widespread|universally)\b")


def critics_view(film: Film) -> Mapping[str, float]:
    """From -1 to 1, for each criterion that its reception or its nominations speak of, the strongest first."""
    return _view(film.lead[:MAX_CHARACTERS], film.reception[:MAX_CHARACTERS], honours(film))


def reviewers_view(film: Film) -> Mapping[str, float]:
    """The same, from its reception alone."""
    return _view(film.lead[:MAX_CHARACTERS], film.reception[:MAX_CHARACTERS], ())


@lru_cache(maxsize=2048)
def _view(lead: str, reception: str, awards: tuple[str, ...]) -> Mapping[str, float]:
    votes: dict[str, list[float]] = defaultdict(list)
    # Most of a lead tells what the film is, and who directed it.
    for sentence in (*filter(_ON_RECEPTION.search, SENTENCE_END.split(lead)), *SENTENCE_END.split(reception)):
        weight = SUMMARY_WEIGHT if _SUMMARY.search(sentence.lower()) else 1
        for name, sign in shipped_reader().verdicts(sentence).items():
            votes[name].append(sign * weight)
    for award in awards:
        for name in mentions(category_of(award)):
            votes[name].append(NOMINATION_WEIGHT)
    views = {name: sum(its) / (sum(map(abs, its)) + PRIOR_WEIGHT) for name, its in votes.items()}
    return dict(sorted(views.items(), key=lambda item: -abs(item[1])))
