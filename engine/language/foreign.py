"""Tell a message that is not in English, and say so in its own language."""

import tomllib
import unicodedata
from collections import Counter
from importlib.resources import files

from engine.language.names.vocabulary import Vocabulary
from engine.language.tokens.english import FUNCTION_WORDS, is_english, is_everyday
from engine.language.tokens.message import Message
from engine.language.tokens.words import name_words

_LANGUAGES = tomllib.loads(files("engine.language").joinpath("data/languages.toml").read_text("utf-8"))
_WORDS = {name: frozenset(name_words(entry.get("words", ""))) for name, entry in _LANGUAGES.items()}
_SCRIPTS = {script: name for name, entry in _LANGUAGES.items() for script in entry.get("scripts", "").split()}
_IN_ENGLISH = "Sorry, I only read English. Try something like “a comedy near Soho after 8”."
_LONGEST_NAME = 8  # Letters. A place may be typed in its own script.


def english_only(language: str | None) -> str:
    """What to say to a message in that language."""
    return f"{_LANGUAGES[language]['reply']}\n{_IN_ENGLISH}" if language in _LANGUAGES else _IN_ENGLISH


def foreign_language(message: Message, vocabulary: Vocabulary) -> str | None:
    """Its English name, "" if it cannot be told, or None for English. Names count for no language."""
    indexes = [at for at, word in enumerate(message.unmended) if word[0].isalpha()]
    if all(is_everyday(message.words[at]) for at in indexes):
        return None
    named = {at for start, end, _ in vocabulary.titles.find(message) if end - start > 1 for at in range(start, end)}
    indexes = [at for at in indexes if at not in named]
    words = [message.unmended[at] for at in indexes]
    plain = [at for at in indexes if not message.is_capitalised(at) and message.words[at] not in vocabulary.place_words]
    english = {message.words[at] for at in plain if is_everyday(message.words[at]) and len(message.words[at]) > 1}
    letters = (letter for word in words if not word.isascii() for letter in word if letter.isalpha())
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    del scripts["LATIN"]
    if (
        scripts
        and not english & FUNCTION_WORDS
        and (
            len(words) > 1
            or scripts.total() > _LONGEST_NAME
            or scripts["CJK"] + scripts["HIRAGANA"] > _LONGEST_NAME / 2
        )
    ):
        script = "HIRAGANA" if "HIRAGANA" in scripts else scripts.most_common(1)[0][0]
        return _SCRIPTS.get(script, "")
    language = max(_WORDS, key=lambda name: len(_WORDS[name].intersection(words)))
    own = _WORDS[language].intersection(words)
    if (len(own) >= 2 or own == set(words)) and len(own) > len(english - own) and not all(map(is_english, own)):
        return language
    odd = {word for at in plain if len(word := message.words[at]) > 2 and not is_english(word)}
    return "" if len(odd) >= 4 and len(odd) > 3 * len(english) and "i" not in words[:1] else None
