"""What the tagger tells apart. The values are the marks in the labelled messages, which docs/wording.md explains."""

from enum import StrEnum


class Kind(StrEnum):
    """What a word is part of."""

    NOTHING = "o"
    DESCRIPTION = "d"
    TITLE = "t"
    PERSON = "p"
    CINEMA = "c"
    REFERENCE = "r"
    PLACE = "l"
    TIME = "w"
    CHILD = "k"
    FEELING = "m"
    UNCHECKED = "u"


class Role(StrEnum):
    """What the writer means by mentioning it."""

    WANTED = "+"  # A child who is wanted is coming.
    REFUSED = "-"
    ALLOWED = "="
    ASKED = "?"
    MENTIONED = "0"
    LIKE = "~"
    SEEN = "s"
    JUDGED = "v"
    COMPANIONS = "2"  # Where a second person comes from.
    EARLIEST = ">"
    LATEST = "<"
    END = "!"


KINDS, ROLES = tuple(Kind), tuple(Role)
_ROLE_MARKS = dict.fromkeys("dpc", "+-=?0") | dict.fromkeys("tr", "+-=?0~sv") | {"l": "+20", "w": "+><!-0", "k": "+-0"}
ROLES_OF = {kind: tuple(map(Role, _ROLE_MARKS.get(kind, "+"))) for kind in Kind}

# A message has one purpose, and any number of flags.
PURPOSES = (
    "find", "where", "whatson", "ask", "compare", "choose", "all", "new", "soon", "closing", "best", "watchlist",
    "doublebill", "marathon", "live", "cinemas", "cinema", "plans", "replan", "cancel", "twofilms", "week", "remind",
    "taste", "tell", "hello", "thanks", "help", "yes", "no", "other",
)  # fmt: skip
FLAGS = (
    "about", "good", "forme", "director", "cast", "length", "language", "certificate", "content", "age", "ends",
    "trailer", "year", "distance", "start", "home", "yourpick", "address", "access", "link", "price", "detail",
    "again", "most",
    "later", "earlier", "closer", "further", "shorter", "more", "anything", "reset", "also", "same", "elsewhere",
    "back", "forthem", "nokids", "rewatch", "unshield", "lift", "match",
    "death", "illness", "breakup", "miscarriage", "petdeath", "suicide", "addiction", "jobloss", "abuse", "assault",
    "dementia", "depression",
)  # fmt: skip
