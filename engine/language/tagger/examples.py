"""The messages that the tagger learns from, and the new ones that are made by recombining them."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from engine.errors import MatineeError
from engine.language.tagger.labels import FLAGS, KINDS, PURPOSES, ROLES_OF, Kind, Role
from engine.language.tokens.english import WORD_LISTS, word_set
from engine.text.negations import NEGATIONS

MESSAGES = Path(__file__).parent.parent / "data" / "messages"
_MARKED = re.compile(r"\[([^][|]+)\|(\w)([^][|]?)\]")
_LIST, _CHOICE = re.compile(r"\$[a-z]+"), re.compile(r"\{([^{}]*)\}")
_TIMES = re.compile(r"^(\d+) x ")
_SLOTS = {
    "title": "t",
    "cinema": "c",
    "place": "l",
    "genre": "d",
    "format": "d",
    "date": "w",
    "time": "w",
    "person": "p",
}
_MAY_NOT_BE_A_WISH = NEGATIONS | word_set(WORD_LISTS["maybe-no-wish"])
_SEARCHES = ("find", "where", "whatson", "choose")
_NAMES = (Kind.TITLE, Kind.PERSON, Kind.CINEMA, Kind.PLACE)
_JOINTS = (", ", ", ", ". ", ". ", " ", " and ", " - ", "\n")
_REACTIONS = ("yes", "hello", "thanks")
_FEWEST_STAND_INS = 6


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    kind: Kind = Kind.NOTHING
    roles: tuple[Role, ...] = ()  # Those that may be right.


@dataclass(frozen=True, slots=True)
class LabelledMessage:
    pieces: tuple[Piece, ...]
    purposes: tuple[str, ...]  # Those that may be right.
    flags: frozenset[str] | None  # None if the labels are partial, so that unmarked words may be of other kinds.

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


def labelled(line: str) -> LabelledMessage:
    """From `find lift :: something [funny|d+]`."""
    head, _, text = line.partition(" :: ")
    labels, parts = set(head.split()), _MARKED.split(text)
    purposes = tuple(labels.intersection(PURPOSES))
    pieces = [Piece(parts[0])]
    for words, kind, role, rest in zip(parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True):
        if kind not in KINDS or (role or "+") not in ROLES_OF[Kind(kind)]:
            raise MatineeError(f"There is no mark {kind}{role}: {line}")
        pieces += [Piece(words, Kind(kind), (Role(role or "+"),)), Piece(rest)]
    if len(purposes) != 1 or labels.difference(purposes, FLAGS) or not text:
        raise MatineeError(f"A line needs one purpose, known flags, ' :: ' and a message: {line}")
    return LabelledMessage(tuple(pieces), purposes, frozenset(labels.difference(purposes)))


def written(paths: Iterable[Path] = ()) -> list[LabelledMessage]:
    lines = (line for path in paths or sorted(MESSAGES.glob("*.txt")) for line in path.read_text("utf-8").splitlines())
    messages: list[LabelledMessage] = []
    lists: dict[str, str] = {}
    for line in lines:
        if line.startswith("$"):
            name, _, choices = line.partition(" = ")
            lists[name] = f"{{{choices}}}"
        elif line and not line.startswith("#"):
            messages += map(labelled, _expanded(line, lists))
    return messages


def _expanded(template: str, lists: Mapping[str, str]) -> list[str]:
    """The more choices a template has, the more messages it gives."""
    random, lines = Random(template), []
    stated = _TIMES.match(template)
    for _ in range(int(stated[1]) if stated else 5 + round(1.5 * template.count(";")) if "{" in template else 1):
        line, count = _TIMES.sub("", template), 1
        while count:
            line, count = _CHOICE.subn(lambda choice: random.choice(choice[1].split(";")), line)
            if not count:
                line, count = _LIST.subn(lambda name: lists[name[0]], line)
        lines.append(line)
    return lines


def real_turns(json_lines: bytes, name: str) -> list[LabelledMessage]:
    """Each line has a `text`, and `slots` that list its spans by kind."""
    try:
        rows = [json.loads(line) for line in json_lines.splitlines() if line.strip()]
        turns = [from_slots(row["text"], row["slots"]) for row in rows]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise MatineeError(f"Each line of {name} must be JSON with a text and its slots.") from None
    if not turns:
        raise MatineeError(f"{name} has no rows.")
    return turns


def from_slots(text: str, slots: Mapping[str, Sequence[str]]) -> LabelledMessage:
    """A real turn with a ticket bot, whose names, genres and times are known, but not what was meant by them."""
    kinds = {span.lower(): Kind(_SLOTS[slot]) for slot in _SLOTS for span in slots.get(slot, ()) if span}
    spans = "|".join(map(re.escape, sorted(kinds, key=len, reverse=True))) or "$^"
    parts = re.split(rf"(?i)(?<!\w)({spans})(?!\w)", text)
    rest = re.sub(r"['’]|\bno\b[,.!]", "", " ".join(parts[::2]).lower())
    is_plain = _MAY_NOT_BE_A_WISH.isdisjoint(re.findall(r"\w+", rest)) and not re.search("(?:thing|movies?) like", rest)
    is_search = not {Kind.TIME, Kind.PLACE}.isdisjoint(kinds.values())
    pieces = []
    for at, part in enumerate(parts):
        kind = kinds.get(part.lower(), Kind.NOTHING) if at % 2 else Kind.NOTHING
        plain_roles = (Role.WANTED,) if is_search else (Role.WANTED, Role.ASKED)
        pieces.append(Piece(part, kind, plain_roles if is_plain else ROLES_OF[kind]))
    return LabelledMessage(tuple(pieces), _SEARCHES if is_search and is_plain else PURPOSES, None)


class Augmenter:
    """Swaps phrases between messages, joins messages and retypes them, so that only the context tells a role."""

    def __init__(
        self, messages: Sequence[LabelledMessage], phrases: Mapping[Kind, Sequence[str]], random: Random
    ) -> None:
        self._phrases = phrases
        self._random = random
        self._searches = [each for each in messages if each.purposes == ("find",) and len(each.text) < 60]
        self._reactions = [each.text for each in messages if each.purposes[0] in _REACTIONS and len(each.text) < 14]
        stand_ins: defaultdict[tuple[Kind, str], dict[str, None]] = defaultdict(dict)
        for message in messages:
            for at, piece in enumerate(message.pieces):
                if piece.kind is not Kind.NOTHING and (message.flags is not None or piece.kind in _NAMES):
                    stand_ins[_setting(message, at)][piece.text] = None
        self._stand_ins = {key: list(texts) for key, texts in stand_ins.items() if len(texts) >= _FEWEST_STAND_INS}

    def varied(self, message: LabelledMessage) -> LabelledMessage:
        chance = self._random.random
        message = self._swapped(message)
        if message.purposes == ("find",) and len(message.text) < 60 and chance() < 0.25:
            other = self._swapped(self._random.choice(self._searches))
            pieces = (*message.pieces, Piece(self._random.choice(_JOINTS)), *other.pieces)
            message = LabelledMessage(pieces, message.purposes, frozenset(message.flags or ()).union(other.flags or ()))
        elif self._reactions and message.purposes[0] not in (*_REACTIONS, "no", "other") and chance() < 0.1:
            reaction = self._random.choice(self._reactions) + self._random.choice(_JOINTS[:5])
            message = replace(message, pieces=(Piece(reaction), *message.pieces))
        lower, bare = chance() < 0.35, chance() < 0.15
        texts = (piece.text.lower() if lower else piece.text for piece in message.pieces)
        texts = (re.sub(r"[,.?!](?= |$)", "", text) if bare else text for text in texts)
        pieces = tuple(Piece(text, piece.kind, piece.roles) for piece, text in zip(message.pieces, texts, strict=True))
        return replace(message, pieces=pieces)

    def _swapped(self, message: LabelledMessage) -> LabelledMessage:
        pieces = list(message.pieces)
        for at, piece in enumerate(pieces):
            if piece.kind is Kind.NOTHING or (message.flags and piece.kind in (Kind.DESCRIPTION, Kind.FEELING)):
                continue  # A flag may rest on these very words.
            stand_ins: Sequence[str] | None = self._stand_ins.get(_setting(message, at))
            if piece.kind in self._phrases and self._random.random() < 0.3:
                stand_ins = self._phrases[piece.kind]
            if stand_ins and self._random.random() < (0.7 if piece.kind in _NAMES else 0.5):
                pieces[at] = replace(piece, text=self._random.choice(stand_ins))
        return replace(message, pieces=tuple(pieces))


def _setting(message: LabelledMessage, at: int) -> tuple[Kind, str]:
    """Any name fits where another stood. Other phrases fit after the same word, if both or neither have figures."""
    piece = message.pieces[at]
    if piece.kind in _NAMES:
        return piece.kind, "saved" if piece.text.lower() in ("home", "work") else ""
    before = "".join(message.pieces[at - 1].text.lower().split()[-1:])
    return piece.kind, f"{before} {any(map(str.isdigit, piece.text))} {' ' in piece.text}"
