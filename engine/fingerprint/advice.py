"""Reads a classifier's content advice, such as the BBFC's "strong language, moderate threat, violence"."""

import re

from engine.domain.film import Floats
from engine.fingerprint.themes import by_column

UNGRADED = 0.7
ONLY_SPOKEN_OF = 0.6  # "Sex references" are less than sex.
# A classifier names these whenever a film has more than a trace of them.
ALWAYS_ADVISED = by_column(dict.fromkeys(("violence", "gore", "sex", "swearing", "drugs", "sexual-violence"), 1)) > 0

_GRADES = {"very mild": 0.1, "mild": 0.25, "moderate": 0.6, "some": 0.5, "strong": 0.9, "graphic": 1.0, "intense": 0.9}
_GRADE = re.compile(rf"\b(?:{'|'.join(_GRADES)})\b")
_SPOKEN_OF = re.compile(r"\b(?:references?|themes?|implied|innuendo|brief)\b")
_ITEMS = re.compile(r"[,;.]| and ")
_SEXUAL_VIOLENCE = r"sexual(?:ly)? (?:violence|threat|abus\w+|assault)|rape|child sex\w*"
_ADVISED = {
    key: re.compile(rf"\b(?:{words})\b")
    for key, words in {
        "sexual-violence": _SEXUAL_VIOLENCE,
        "violence": r"(?<!sexual )violen(?:ce|t)",
        "gore": r"bloody?|gor[ey]|injury detail|grisly",
        "sex": rf"(?!{_SEXUAL_VIOLENCE})(?:sex|sexual|sexuality|nudity)",
        "swearing": r"language|swearing|profanity",
        "drugs": r"drugs?",
        "fright": r"(?<!sexual )threat|horror|scary|frightening|terror|peril",
        "suicide": r"suicide|self.harm",
        "abuse": r"(?<!drug )(?<!substance )(?<!sexual )abuse|torture|bullying",
        "animal-harm": r"animal \w+",
        "death": r"bereavement|death",
        "illness": r"illness",
        "crude": r"(?:rude|crude) humou?r",
    }.items()
}


def advised_strengths(advice: str) -> Floats:
    """(themes,). A grade holds for the items after it, until the next one."""
    strengths: dict[str, float] = {}
    grade = UNGRADED
    for item in _ITEMS.split(advice.casefold()):
        grade = _GRADES[found[0]] if (found := _GRADE.search(item)) else grade
        for key, words in _ADVISED.items():
            if words.search(item):
                # Suicide or rape upsets when it is only spoken of, however mild the item before it was.
                grave = key in ("suicide", "sexual-violence", "abuse") and not found
                strength = UNGRADED if grave else grade * (ONLY_SPOKEN_OF if _SPOKEN_OF.search(item) else 1)
                strengths[key] = max(strengths.get(key, 0), strength)
    return by_column(strengths)
