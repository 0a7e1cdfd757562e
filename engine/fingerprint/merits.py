"""The part of a fingerprint that says how good a film is held to be, and the words that ask for it."""

import re
from collections.abc import Mapping

import numpy as np

from engine.domain.film import Film
from engine.domain.people import CRITERIA
from engine.fingerprint.themes import MERIT_ENTRIES
from engine.fingerprint.words import singulars
from engine.reception.awards import OSCAR, by_ceremony, honour_counts, honours
from engine.reception.critics import critics_view

CRAFT_NOMINATION = 0.3  # Beside one for the film itself, its acting, writing or direction.
NEAR_MISS = 0.3  # What an acclaimed film has of each merit that it is not known to have.
# The degree of acclaim at each of some values.
_BY_REVIEWS = (0.6, 0.76, 0.9), (0, 0.45, 1)
_BY_NOMINATIONS = (0, 1, 3), (0, 0.5, 0.95)
_BY_STANDING = (0.55, 0.8, 0.95), (0, 0.5, 1)

_PRAISE = "good great well best fine strong top brilliant brilliantly superb superbly excellent amazing outstanding"
_PRAISE += " incredible fantastic terrific wonderful stellar powerful powerhouse phenomenal solid decent glowing"
_MERIT_OF = {
    " ".join(singulars(words.replace("*", praise))): key
    for key, entry in MERIT_ENTRIES.items()
    for words in entry["asked"].split(", ")
    for praise in (_PRAISE.split() if "*" in words else [""])
}


def merits_of(film: Film) -> Mapping[str, float]:
    """From 0 to 1, for each merit."""
    counts, view, won = honour_counts(film), critics_view(film), by_ceremony(film.awards)
    nominations = np.interp(counts["main"] + CRAFT_NOMINATION * counts["craft"], *_BY_NOMINATIONS)
    opinions = [
        np.interp(value, *degrees)
        for value, degrees in ((film.review_score, _BY_REVIEWS), (film.standing, _BY_STANDING))
        if value is not None
    ]
    acclaimed = float(max([nominations, *opinions]))
    stated = 0.7 + 0.3 * nominations
    known = {
        "oscar-winning": stated * (OSCAR in won),
        "oscar-nominated": stated * (OSCAR in by_ceremony(honours(film))),
        "award-winning": stated * bool(won),
        "nominated": stated * bool(counts),
        **{name: min(1.2 * view.get(name, 0), 1) for name in CRITERIA},
    }
    return {"acclaimed": acclaimed} | {key: float(max(value, NEAR_MISS * acclaimed)) for key, value in known.items()}


def merits_asked(text: str) -> tuple[list[str], str]:
    """The merits that a wish names, and the rest of its words."""
    words = " ".join(singulars(text))
    if not (phrases := sorted((phrase for phrase in _MERIT_OF if phrase in words), key=len, reverse=True)):
        return [], text
    asked = re.compile(rf"\b(?:{'|'.join(phrases)})\b(?! bait)")
    keys = list(dict.fromkeys(_MERIT_OF[found] for found in asked.findall(words)))
    return keys, asked.sub(" ", words) if keys else text


def merit_name(key: str) -> str:
    """As it reads after "It is"."""
    return MERIT_ENTRIES[key]["name"]
