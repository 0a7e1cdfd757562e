"""The names that a message may hold: titles, people and cinemas."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, TypeVar

import numpy as np

from engine.domain.film import Film, Floats
from engine.domain.listing import Cinema
from engine.domain.programme import Programme
from engine.language.tagger import features
from engine.language.tokens.english import FUNCTION_WORDS, is_common, is_english, is_everyday
from engine.language.tokens.message import Message
from engine.language.tokens.spelling import Speller
from engine.language.tokens.words import name_words
from engine.ports import Encoder, WordEncoder

Named = TypeVar("Named")

_ARTICLES = ("the", "a", "an")
_INSIDE_A_NAME = frozenset(":,-.+!/")
_MAX_NAME_WORDS = 20
_MOST_OF_A_SERIES = 15
_CINEMA_WORDS = frozenset({"the", "cinema", "cinemas", "luxe", "dine", "and", "cafe", "library", "theatre", "theater"})


class Names(Generic[Named]):
    """Names keyed by their words run together, so that "wolfman" and "baby girl" are found too."""

    def __init__(self) -> None:
        self.named: dict[str, Named] = {}
        self._beginnings: set[str] = set()

    def add(self, words: list[str], named: Named) -> Named:
        """The first to be given a name keeps it."""
        key = ""
        for word in words[:-1]:
            key += word
            self._beginnings.add(key)
        return self.named.setdefault("".join(words), named)

    def find(self, message: Message) -> Iterator[tuple[int, int, Named]]:
        """Each name among the free words: by start, and the longest first."""
        words, taken = message.words, message.taken
        named, beginnings = self.named, self._beginnings
        for start, (first, second) in enumerate(pairwise(words)):
            pair = first + second
            goes_on = pair in beginnings or (second in _INSIDE_A_NAME and first in beginnings)
            if not (goes_on or first in named or pair in named) or message.is_break(start):
                continue
            key, found = "", []
            for end in range(start, min(start + _MAX_NAME_WORDS, len(words) - 1)):
                if taken[end]:
                    break
                if words[end] in _INSIDE_A_NAME and key in beginnings:
                    continue
                key += words[end]
                if key in named:
                    found.append((start, end + 1, named[key]))
                if end > start and key not in beginnings:
                    break
            yield from reversed(found)


@dataclass(slots=True)
class TitleCandidates:
    """The films that some words can mean."""

    word_count: int
    showing: str | None = None  # On the programme under exactly this title.
    known: str | None = None  # In the catalogue under exactly this title.
    partly: list[str] = field(default_factory=list)  # On the programme under a longer one.

    @property
    def is_on(self) -> bool:
        return bool(self.showing or self.partly)

    @property
    def just_seen(self) -> str:
        """ "We have seen Paddington" is said of the sequel that is on. "The Lion King" is not "Mufasa"."""
        sequels = [title for title in self.partly if title.startswith(self.known or "")]
        return self.showing or (sequels[0] if len(sequels) == 1 else self.to_recall)

    @property
    def to_see(self) -> frozenset[str]:
        return frozenset([self.showing] if self.showing else self.partly or [self.known or ""])

    @property
    def to_recall(self) -> str:
        """For a rating or a likeness, "The Lion King" is that film and not its prequel."""
        return self.showing or self.known or self.partly[0]


@dataclass(frozen=True)
class Vocabulary:
    titles: Names[TitleCandidates] = field(default_factory=Names)
    people: Names[list[str]] = field(default_factory=Names)  # By full name and by surname.
    cinemas: Names[list[str]] = field(default_factory=Names)  # By cinema and by chain.
    showing: tuple[str, ...] = ()  # The keys of `titles` that are on the programme.
    first_names: frozenset[str] = frozenset()
    place_words: frozenset[str] = frozenset()  # Of cinemas' names and addresses.
    speller: Speller = field(default_factory=Speller)
    encoder: WordEncoder | None = None  # Messages are read better with one.

    @classmethod
    def of(cls, programme: Programme, known: Iterable[Film] = (), encoder: Encoder | None = None) -> "Vocabulary":
        """Build it once for each programme. `known` films are not on, and come best known first."""
        films, cinemas = programme.films.values(), programme.cinemas.values()
        shown = Counter(showing.film_id for showing in programme.showings)  # "Dog Man" then hides a lone "Dogman".
        showing = {film.title: name_words(film.title) for film in sorted(films, key=lambda film: -shown[film.id])}
        others = {film.title: name_words(film.title) for film in known}
        people = {name: name_words(name) for film in films for name in (*film.directors, *film.cast)}
        place_words = {word for cinema in cinemas for word in name_words(f"{cinema.name} {cinema.address}")}
        spellings = [*showing.values(), sorted(place_words), *people.values(), *others.values()]
        titles = _titles(showing, others)
        return cls(
            titles=titles,
            showing=tuple(key for key, title in titles.named.items() if title.showing or title.partly),
            people=_people(people),
            cinemas=_cinemas(cinemas),
            first_names=frozenset(words[0] for words in people.values() if len(words) > 1),
            place_words=frozenset(place_words - _CINEMA_WORDS),
            speller=Speller(word for words in spellings for word in words),
            encoder=encoder if isinstance(encoder, WordEncoder) else None,
        )

    def name_cues(self, message: Message) -> Floats:
        """(words, NAME_CUES), for the tagger."""
        cues = np.zeros((len(message.words), len(features.NAME_CUES)), np.float32)
        for start, end, title in self.titles.find(message):
            if title.is_on or end - start > 1 or not is_common(message.words[start]):
                cues[start:end, features.SHOWING if title.is_on else features.CATALOGUE] = 1
        for cue, names in ((features.PERSON, self.people), (features.CINEMA, self.cinemas)):
            for start, end, _ in names.find(message):
                cues[start:end, cue] = end - start > 1 or not is_common(message.words[start])
        cues[:, features.PLACE] = [word in self.place_words and not is_common(word) for word in message.words]
        return cues


def _titles(showing: dict[str, list[str]], known: dict[str, list[str]]) -> Names[TitleCandidates]:
    titles = Names[TitleCandidates]()
    # Whole titles go in before those that have lost an article, so that "Monkey" is not "The Monkey".
    for drop_article in (False, True):
        for on_programme, films in ((True, showing), (False, known)):
            for title, words in films.items():
                if len(words) > drop_article and (not drop_article or words[0] in _ARTICLES):
                    entry = titles.add(words[drop_article:], TitleCandidates(len(words) - drop_article))
                    if on_programme:
                        entry.showing = entry.showing or title
                    else:
                        entry.known = entry.known or title
    openings = Counter(words[0] for words in known.values() if words)
    for title, words in showing.items():
        for part in _short_titles(title, words):
            if len(part) == 1 and openings[part[0]] > _MOST_OF_A_SERIES:  # "American" names no film.
                continue
            entry = titles.add(part, TitleCandidates(len(part)))
            if title not in entry.partly:
                entry.partly.append(title)
    return titles


def _short_titles(title: str, words: list[str]) -> Iterator[list[str]]:
    """What people call a film for short: "Mufasa", "Sonic", "Sonic 3", "Bridget Jones"."""
    pieces = [name_words(piece) for piece in title.split(":")] if ":" in title else []
    body = words[1:] if words and words[0] in _ARTICLES else words
    for count in range(1, min(len(body), 4)):
        opening = body[:count]
        if opening[-1] not in FUNCTION_WORDS and _is_memorable(opening, body):
            pieces.append(opening)
            if words[-1].isdigit():
                pieces.append([*opening, words[-1]])
    for piece in filter(None, pieces):
        yield piece
        if piece[0] in _ARTICLES and len(piece) > 2:
            yield piece[1:]


def _is_memorable(opening: list[str], title: list[str]) -> bool:
    if len(opening) > 1:
        return not all(map(is_common, opening)) and all(len(word) > 1 or word.isdigit() for word in opening)
    # One word names a film as the head of its title: "Gladiator II", but not "Mood Indigo" or "Easter Parade".
    word, heads = opening[0], title[-1].isdigit() or title[1] in FUNCTION_WORDS
    saves_effort = not is_english(word) and (len(title) > 2 or len(word) > 7)
    return len(word) > 3 and (saves_effort or (heads and not is_everyday(word)))


def _people(people: dict[str, list[str]]) -> Names[list[str]]:
    names = Names[list[str]]()
    for name, words in people.items():
        if len(words) > 1:
            for form in (words, words[-2:], words[-1:]):
                if name not in (entry := names.add(form, [])):
                    entry.append(name)
        elif words:
            names.add(words, []).append(name)
    return names


def _cinemas(cinemas: Iterable[Cinema]) -> Names[list[str]]:
    forms: defaultdict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for cinema in cinemas:
        whole = name_words(cinema.name)
        chain = [word for word in name_words(cinema.chain) if word not in _CINEMA_WORDS]
        branch = [word for word in whole if word not in (*chain, "at") and word not in _CINEMA_WORDS]
        spoken = [whole, whole[whole[:1] == ["the"] :], chain + branch, branch + chain]
        if chain:
            forms[tuple(chain)][cinema.chain] = forms[(*chain[:-1], chain[-1] + "s")][cinema.chain] = None
            spoken += [[*chain, link, *part] for link in ("in", "at", "on") for part in (branch, branch[:1])]
            spoken += [form for part in (branch[:1], branch[-1:], branch[:2]) for form in (chain + part, part + chain)]
        if len(whole) - len(chain) > 3 and whole[: len(chain)] == chain:  # "Screen on the Green"
            spoken.append(whole[len(chain) :])
        if not chain and len(initials := [word[0] for word in whole if word not in FUNCTION_WORDS]) == 3:  # "ICA"
            spoken.append(["".join(initials)])
        for form in spoken:
            if form and form != chain:
                forms[tuple(form)][cinema.name] = None
        if chain and len(branch) == 1:  # "The Ritzy". Without its article, a branch's name is a place.
            forms[("the", *branch)][cinema.name] = forms[("the", *branch, *chain)][cinema.name] = None
    names = Names[list[str]]()
    for words, meant in forms.items():
        names.add(list(words), list(meant))
    return names
