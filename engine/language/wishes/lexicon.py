"""What the words in data/lexicon.toml ask for when they are wanted, and when they are refused."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

from engine.domain.mood import Aim
from engine.domain.request import FOREIGN, Wishes
from engine.language.change import Intent
from engine.language.names.vocabulary import Names
from engine.language.tokens.english import FUNCTION_WORDS, WORD_LISTS, word_set
from engine.language.tokens.message import Pattern
from engine.language.tokens.words import name_words
from engine.text.languages import LANGUAGES

_TABLES = tomllib.loads(files("engine.language").joinpath("data/lexicon.toml").read_text("utf-8"))
SENSITIVE = {disclosure: word_set(themes) for disclosure, themes in _TABLES["sensitive"].items()}
REPLIES = {
    tuple(name_words(words)): Intent(reply) for reply, texts in _TABLES["replies"].items() for words in texts.split(",")
}
FILLERS = FUNCTION_WORDS | word_set(WORD_LISTS["fillers"])
_STEM = 4  # Letters.


@dataclass(frozen=True, slots=True)
class Meaning:
    want: Wishes = Wishes()
    avoid: Wishes = Wishes()
    aim: Aim | None = None  # When it is wanted.
    says_more: bool = False  # Than `want` does, so the words are kept as a description too.


def _meanings() -> Iterator[tuple[str, Meaning]]:
    for table in ("genres", "synonyms", "subgenres"):
        for genres, words in _TABLES[table].items():
            avoid = Wishes() if table == "subgenres" else Wishes(no_genres=frozenset(genres.split()[:1]))
            yield words, Meaning(Wishes(genres=word_set(genres)), avoid, says_more=table != "genres")
    for name, words in _TABLES["formats"].items():
        yield words, Meaning(Wishes(formats=word_set(name)), Wishes(no_formats=word_set(name)))
    old, new, foreign = Wishes(classic=True), Wishes(no_classics=True), word_set(FOREIGN)
    others = {
        "english": Meaning(Wishes(no_languages=foreign), Wishes(languages=foreign)),
        "classic": Meaning(old, new),
        "period": Meaning(old, says_more=True),
        "new": Meaning(new, old),
        "live-action": Meaning(Wishes(no_genres=word_set("animation"))),
        "sad": Meaning(aim=Aim.MATCH, says_more=True),
    }
    yield from ((words, others[name]) for name, words in _TABLES["others"].items())
    for names, words in (*_TABLES["languages"].items(), *((name, name) for name in sorted(LANGUAGES))):
        yield words, Meaning(Wishes(languages=word_set(names)), Wishes(no_languages=word_set(names)))


def _lexicon() -> Names[Meaning]:
    lexicon = Names[Meaning]()
    for phrases, meaning in _meanings():
        for words in map(name_words, phrases.split(",")):
            Pattern.WORDS.update([*words, "".join(words)])
            lexicon.add(words, meaning)
            lexicon.add([*words[:-1], f"{words[-1]}s"], meaning)
    return lexicon


LEXICON = _lexicon()


def meaning_of(words: str) -> Meaning:
    """That of a term such as "horror" or "3D". Any other words are a description."""
    term, phrase = LEXICON.named.get("".join(name_words(words))), frozenset({words})
    return term if term and not term.says_more else Meaning(Wishes(described=phrase), Wishes(no_described=phrase))


def subject_of(description: str) -> frozenset[str]:
    """What is left without the wording: "scary" and "horror films" are the same, as are "about dogs" and "a dog"."""
    stems: set[str] = set()
    for word in set(name_words(description)) - FILLERS:
        genres = LEXICON.named.get(word, Meaning()).avoid.no_genres
        stems.update(genres or [word.removesuffix("s")[:_STEM]])
    return frozenset(stems)
