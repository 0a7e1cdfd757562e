"""Coordinates as people type them, and as map links hold them."""

import re
from urllib.parse import unquote_plus

from engine.domain.place import Point

_MAX_CHARACTERS = 2000  # A map link can be long.
_NUMBER = r"([-+]?\d{1,3}(?:\.\d+)?)"
_LINKS = [  # A pin comes before the middle of the view.
    re.compile(pattern)
    for pattern in (
        rf"!3d{_NUMBER}!4d{_NUMBER}",
        rf"[?&]mlat={_NUMBER}&mlon={_NUMBER}",
        rf"[?&](?:q|query|coordinate|destination|daddr)=(?:loc:)?{_NUMBER}, ?{_NUMBER}",
        rf"/(?:place|search)/{_NUMBER}, ?{_NUMBER}",
        rf"(?:[?&](?:ll|cp|center)=|/@|^geo:){_NUMBER}[,~] ?{_NUMBER}",
        rf"#map=[\d.]+/{_NUMBER}/{_NUMBER}",
    )
]
_ANGLE = r"([-+]?\d{1,3}(?:\.\d+)?)(?: ?° ?(?:(\d{1,2}(?:\.\d+)?) ?' ?(?:(\d{1,2}(?:\.\d+)?) ?\")?)?)?"
_BETWEEN = r"(?: ?[,;/] ?| )"
_PAIR = re.compile(rf"{_ANGLE} ?([nsew])?{_BETWEEN}{_ANGLE} ?([nsew])?")
_LETTERS_FIRST = re.compile(rf"([ns]) ?([^a-z]+?){_BETWEEN}([ew]) ?([^a-z]+)")
_MARKS = str.maketrans("−–º′’″”", "--°''\"\"", "()[]")


def read_point(text: str) -> Point | None:
    """The point that the whole text gives, if it is on the globe."""
    if len(text) > _MAX_CHARACTERS:
        return None
    text = " ".join(text.lower().translate(_MARKS).split())
    point = _from_link(unquote_plus(text)) if re.search(r"^geo:|[a-z]\.[a-z]{2,}/", text) else _from_numbers(text)
    return point if point and abs(point.lat) <= 90 and abs(point.lon) <= 180 else None


def _from_link(link: str) -> Point | None:
    for pattern in _LINKS:
        if found := pattern.search(link):
            return Point(float(found[1]), float(found[2]))
    return None


def _from_numbers(text: str) -> Point | None:
    text = re.sub(r"^(?:(?:i'?m|am|at|near) )+|lat(?:itude)? ?[:=]? ?|(?:longitude|long?|lng) ?[:=]? ?", "", text)
    text = text.replace("''", '"').rstrip(".")
    if "." not in text and len(re.findall(r"\d,\d", text)) >= 2:
        text = re.sub(r"(\d),(\d+)", r"\1.\2", text)  # Decimal commas.
    if lettered := _LETTERS_FIRST.fullmatch(text):
        text = lettered.expand(r"\2\1 \4\3")
    found = _PAIR.fullmatch(text)
    # "7, 8" and "7.30 9.45" are more likely to be picks or times.
    if not found or not re.search(r"[°nsew-]|\.\d{3}|\.\d+ ?,", text):
        return None
    first, second = found.groups("")[:4], found.groups("")[4:]
    if first[3] in ("e", "w"):
        first, second = second, first
    if first[3] in ("e", "w") or second[3] in ("n", "s"):
        return None
    return Point(_degrees(*first), _degrees(*second))


def _degrees(degrees: str, minutes: str, seconds: str, side: str) -> float:
    size = abs(float(degrees)) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if degrees.startswith("-") or side in ("s", "w") else size
