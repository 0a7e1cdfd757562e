"""Makes a post or message ready to read: no links, names or long repeats, and nothing at all if it is not English."""

import re
import unicodedata
from itertools import product

from engine.mood.hashtags import split_hashtag
from engine.mood.vader import is_known

MAX_CHARACTERS = 4096  # A Telegram message. The rest of a longer text is not read.
MAX_EMOJI = 6  # Different ones; a long run says no more than its first few.
NAME = "[NAME]"  # As GoEmotions masks names.

EMOJI = re.compile("[\u2600-\u27bf\u2b50\U0001f300-\U0001f3fa\U0001f400-\U0001faff]")
_LINK = re.compile(r"(?:https?://|www\.)\S+|(?<!\w)@[\w.@-]+|^RT\b")
_HASHTAG = re.compile(r"#(\w+)")
_REPEATS = re.compile(r"(\D)\1{3,}")
_TRIPLED_LETTER = re.compile(r"([A-Za-z])\1\1")
_SHORT_WORD = re.compile(r"\b[A-Za-z]{4,16}\b")
_INVISIBLE = re.compile("[\ud800-\udfff\u200b-\u200f\ufe0f\ufeff\U0001f3fb-\U0001f3ff]")
_QUOTES = str.maketrans("‘’`“”", "'''\"\"")
_TOKEN = re.compile(rf"[:;]'?-?[()dp/](?!\w)|</?3|\w+(?:'\w+)?|[.,;!?]|{EMOJI.pattern}")
_WORD = re.compile(r"[^\W\d_]+(?:'\w+)?")

# A title is known by its capitals and by the words around it. Ten words is longer than nearly any title.
_CAPITAL = r"(?!I\b)[A-Z][a-z'][\w'-]{0,20}"
_MORE = rf"(?::? (?:(?:of|the|and|in|a|an|to|for|on|with|at|from|&) ){{0,2}}{_CAPITAL})"
_BEFORE = (
    r"\b(?i:see|seeing|saw|seen|(?:re)?watch(?:ing|ed)?|book(?:ed)?|fancy|want|maybe|like|liked|loved|hated|called"
    r"|film|movie|for|is|of|to|about|at|near|or|than)"
)
_NOT_A_FEELING = (
    r"(?!(?:Feeling|Felt|So|Very|Really|Not|Too|Im|Happy|Thanks?|Love|Oh|Holy|\w{1,12} (?:Day|Week|Mood))\b)"
)
_TITLES = (
    (re.compile(rf"({_BEFORE} [\"']?)(?:A )?{_CAPITAL}{_MORE}{{0,9}}"), rf"\1{NAME}"),
    (re.compile(rf"^(?:A )?{_CAPITAL}{_MORE}{{0,9}}(?= (?:tickets?|showings?|showtimes|please)\b)"), NAME),
    (
        re.compile(
            rf"^{_NOT_A_FEELING}(?:A {_CAPITAL}|{_CAPITAL}{_MORE}){_MORE}{{0,8}}(?=\??$| (?:is|was|at|to[nm]\w+)\b)"
        ),
        NAME,
    ),
)

# The commonest words of the big Latin-script languages, less those that are also English words or slang.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """el los las una que por para pero muy estoy está esta estoy hoy tengo quiero siento como más mi del es
        je suis les des une très pas et avec pour dans qui aujourd veux vous nous sont fait journée
        ich bin ist nicht und sehr ein eine einen der das mit heute mich mir habe auf für wir zu
        sono molto che oggi di il sto della voglio questo estou muito não hoje uma com meu minha você eu
        ik het een niet erg vandaag heel zijn mijn jestem bardzo nie się jest dzisiaj jag är och inte jeg og ikke
        çok bir bugün ve saya aku sangat tidak yang ini sunt foarte și jsem hoon bahut hai ako ang""",
    )
)
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """i the and is was it my you to of that this for with have had not but are be at just very really we they he
        she what feel feeling today day want like something near after from got been too im about all loved""",
    )
)


def tidy(text: str) -> str:
    """The words that could show a feeling, with their case and punctuation. Empty for another language."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text[:MAX_CHARACTERS]))[:MAX_CHARACTERS].translate(_QUOTES)
    text = _HASHTAG.sub(lambda tag: f" #{split_hashtag(tag[1])}", _LINK.sub(" ", text))
    text = _SHORT_WORD.sub(_respell, _REPEATS.sub(r"\1\1\1", text))
    text = " ".join(_limit_emoji(text).split())
    for title, mask in _TITLES:
        text = title.sub(mask, text)
    return "" if _is_foreign(text) else text


def tokens(text: str) -> list[str]:
    """Lower-case words without their apostrophes, emoticons, emoji and the marks that end a clause."""
    return [token.replace("'", "") for token in _TOKEN.findall(text.lower())]


def _respell(found: re.Match[str]) -> str:
    """Turns "booored" into "bored", but "goood" into "good"."""
    template, runs = _TRIPLED_LETTER.subn("{}", found[0])
    if not runs:
        return found[0]
    letters = [(letter, letter * 2) for letter in _TRIPLED_LETTER.findall(found[0])]
    spellings = [template.format(*choice) for choice in product(*letters)]
    return next(filter(is_known, reversed(spellings)), spellings[0])


def _limit_emoji(text: str) -> str:
    seen: set[str] = set()

    def first(found: re.Match[str]) -> str:
        if found[0] in seen or len(seen) == MAX_EMOJI:
            return " "
        seen.add(found[0])
        return f" {found[0]} "

    return EMOJI.sub(first, text)


def _is_foreign(text: str) -> bool:
    words = _WORD.findall(text.replace(NAME, "").lower())
    foreign = sum(word in _FOREIGN or (len(word) > 1 and word[0] > "\u024f") for word in words)
    return foreign > sum(word in _ENGLISH for word in words) and foreign * 8 >= len(words)
