"""A word or two that only makes sense after the bot's last message: "never mind", "ok", "the second one"."""

import re

_BACKING_OUT = re.compile(
    r"\W*(no|nope|nah|no,? thanks?( you)?|never ?mind|cancel|stop|skip|not now|forget it|none)\W*", re.I
)
_AGREEING = re.compile(r"\W*(y|yes|yeah|yep|sure|ok|okay|k|alright|all right|go on|do it)(,? please)?\W*", re.I)
_POSITIONS = {"1": 0, "one": 0, "first": 0, "1st": 0, "2": 1, "two": 1, "second": 1, "2nd": 1}
_POSITIONS |= {"3": 2, "three": 2, "third": 2, "3rd": 2, "last": -1}
_CHOOSING = re.compile(
    r"\s*(?:(?:ok|yes),? )?(?:(?:i['’]?ll|we['’]?ll|let['’]?s) (?:take|have|see|do|go for|go with) |book |why "
    r"|(?:tell me )?(?:more )?about )?"
    r"(?:(?:the )?(?P<nth>first|second|third|1st|2nd|3rd)(?: one| film)|(?P<bare>first|second|third)"
    r"|the (?P<the>first|second|third|last(?= one))(?: one)?|(?:number|option|no\.) ?(?P<named>[123]|one|two|three)"
    r"|(?P<digit>[123]))(?:,? please)?[\s.!?]*",
    re.I,
)
_ABOUT_A_PICK = re.compile(
    r"\W*(why( (that|this|these|those)( one)?)?|(book|buy)( it| that| tickets?)?|tickets?|trailer|directions"
    r"|how long is it|what['’]?s it about|what is it about|tell me more|(that|this) one)( please)?\W*",
    re.I,
)


def backs_out(text: str) -> bool:
    return bool(_BACKING_OUT.fullmatch(text))


def agrees(text: str) -> bool:
    return bool(_AGREEING.fullmatch(text))


def position_named(text: str, listed: int = 0) -> int | None:
    """Which of the picks is meant, as an index. A higher number is one only on a list that long: "7" may be a time."""
    if (number := text.strip(" .!")) in map(str, range(1, listed + 1)):
        return int(number) - 1
    found = _CHOOSING.fullmatch(text)
    if found is None or (found["digit"] and text.lstrip().lower().startswith("about")):  # "About 3" is a time.
        return None
    return _POSITIONS[next(filter(None, found.groups())).lower()]


def asks_about_a_pick(text: str) -> bool:
    """Without saying which."""
    return bool(_ABOUT_A_PICK.fullmatch(text))
