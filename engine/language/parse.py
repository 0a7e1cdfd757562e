"""The one parser."""

from datetime import datetime

from engine.language.change import Change
from engine.language.vocabulary import Vocabulary


def parse(text: str, now: datetime, vocabulary: Vocabulary, country: str = "GB") -> Change:
    return Change(mood_text=text.strip())


def parse_when(phrase: str, now: datetime, country: str = "GB") -> Change:
    return Change()
