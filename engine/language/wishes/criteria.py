"""What someone says matters to them in any film: "acting matters more to me than effects"."""

import re

from engine.reception.reader import CRITERION_OF
from engine.text.negations import NEGATIONS

_NAMES = CRITERION_OF | {"looks": "visuals", "spectacle": "visuals", "characters": "story", "stories": "story"}
_MATTERS = re.compile(r"\b(?:cares?|matters?|important|value|all about|bothered|fussed)\b")
_CLAUSE_END = re.compile(r"[.;!?]|\bbut\b|,(?= ?(?:i|not|the)\b)")
_COMPARISON = re.compile(r"\b(?:than|over|before)\b")


def says_what_matters(text: str) -> bool:
    return bool(_MATTERS.search(text.lower())) and any(criteria_weighed(text))


def criteria_weighed(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The criteria that matter more, and those that matter less."""
    weighed: dict[str, bool] = {}
    for clause in _CLAUSE_END.split(re.sub("['’]", "", text.lower())):
        first, *compared = (re.findall(r"\w+", side) for side in _COMPARISON.split(clause))
        denied = not {*NEGATIONS - {"nothing"}, "less", "least", "unimportant"}.isdisjoint(first)
        reverses = denied or "nothing" in first  # "Nothing matters more than the story".
        for side, more in ((first, not denied), *((side, reverses) for side in compared)):
            weighed |= {_NAMES[word]: more for word in side if word in _NAMES}
    return frozenset(name for name in weighed if weighed[name]), frozenset(
        name for name in weighed if not weighed[name]
    )
