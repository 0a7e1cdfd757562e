"""One way to compare text without its case, accents or apostrophes."""

import re
import unicodedata

_APOSTROPHES = re.compile("['’‘`´ʼ]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})


def fold(text: str) -> str:
    """ "L'Été" gives "lete". The vowel signs of other scripts are letters, and stay."""
    text = _APOSTROPHES.sub("", text)
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED))
