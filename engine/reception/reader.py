"""Reads a sentence as praise or blame of each criterion, with a linear model of the words around its mentions."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

from engine.archive import pack, unpacked
from engine.domain.film import Floats
from engine.text.negations import NEGATION_REACH, NEGATIONS

DATA = files("engine.reception") / "data"
SIGNS = (0, 1, -1)  # The model's classes: no verdict, praise, blame.
SURE_FROM = 0.5
REACH = 25  # Words on each side of a mention.
SEPARATOR_WORDS = 3  # A comma or another criterion puts an opinion this much further away.

_WORDS = tomllib.loads((DATA / "words.toml").read_text("utf-8"))
CRITERION_OF = {word: name for name, words in _WORDS["criteria"].items() for word in words.split()}
_MENTIONS = CRITERION_OF | {
    word: name for name, words in _WORDS["criteria_in_reviews"].items() for word in words.split()
}
_TOKEN = re.compile(r"\w+|[,;:\"]")
_REPORTS = {"praising", "faulting"}
_OPINIONS = {*_REPORTS, "good", "bad", "harming", "lacking", "excess"}
_DENIED = {"good": "bad", "praising": "faulting"}
_LINKS = {",", '"', "and", "criterion", "for", "that"}  # What may stand between a mention and an opinion.
_OTHER_SENSE = re.compile(
    r"\b(?:(?:commercial|office|financial) performance|(?:short|toy|true) story|sound effects|directors guild"
    r"|(?:art|music|dance|assistant) direct\w+)"
)


@dataclass(frozen=True)
class VerdictReader:
    rows: Mapping[str, int]  # Of the weights, by feature.
    weights: Floats  # (features, SIGNS)

    def verdicts(self, sentence: str) -> dict[str, int]:
        """1 for each criterion that the sentence praises, and -1 for each that it faults."""
        verdicts = {}
        for name, features in mentions(sentence).items():
            odds = np.exp(self.weights[[self.rows[one] for one in features if one in self.rows]].sum(axis=0))
            if odds[1:].max() >= SURE_FROM * odds.sum():
                verdicts[name] = SIGNS[odds.argmax()]
        return verdicts

    def to_bytes(self) -> bytes:
        return pack({"features": list(self.rows), "weights": self.weights.astype(np.float16)})


@cache
def shipped_reader() -> VerdictReader:
    with unpacked((DATA / "reader.npz").read_bytes(), "reader.npz") as fields:
        return VerdictReader(
            {name: row for row, name in enumerate(fields["features"])}, fields["weights"].astype(float)
        )


def mentions(sentence: str) -> dict[str, set[str]]:
    """For each criterion that the sentence mentions, the features of all its mentions."""
    plain = re.sub("['’]", "", re.sub("[“”]", '"', sentence.lower()))
    words = _TOKEN.findall(_OTHER_SENSE.sub(" ", plain))
    found: dict[str, set[str]] = defaultdict(set)
    if not _MENTIONS.keys().isdisjoint(words):
        classes = _classes(words)
        for at, word in enumerate(words):
            if word in _MENTIONS:
                found[_MENTIONS[word]].update(_features(words, classes, at))
    return found


def _classes(words: Sequence[str]) -> list[str]:
    """ "Not good" is bad, but "not bad" has a class of its own."""
    classes = [_class_of(word) for word in words]
    return [
        _DENIED.get(one, f"not {one}")
        if one in _OPINIONS and "negation" in classes[max(0, at - NEGATION_REACH) : at]
        else one
        for at, one in enumerate(classes)
    ]


@cache
def _class_pattern() -> re.Pattern[str]:
    classes = {name: "|".join(words.replace("*", ".*").split()) for name, words in _WORDS["classes"].items()}
    return re.compile("|".join(f"(?P<{name}>{words})" for name, words in classes.items()))


@lru_cache(maxsize=32_768)
def _class_of(word: str) -> str:
    if found := _class_pattern().fullmatch(word):
        return str(found.lastgroup)
    return "negation" if word in NEGATIONS else "criterion" if word in _MENTIONS else ""


def _features(words: Sequence[str], classes: Sequence[str], at: int) -> Iterator[str]:
    """Each side is read outwards from the mention, as far as a word of contrast, where its clause ends."""
    yield from ("any", f"mention {words[at]}")
    nearest, reports = [], []
    for side, places in (("<", range(at - 1, -1, -1)[:REACH]), (">", range(at + 1, len(words))[:REACH])):
        end = next((steps for steps, place in enumerate(places) if classes[place] == "contrast"), REACH)
        clause = places[:end]
        opinions = [(steps, classes[place]) for steps, place in enumerate(clause) if _is_opinion(classes[place])]
        beside = [classes[place] or words[place] for place in places[:2]] or ["end"]
        yield from (f"{side}1 {beside[0]}", f"{side}2 {' '.join(beside)}", f"{side}1 {words[at]} {beside[0]}")
        yield from (f"{side} {words[place]}" for place in clause[:6])
        yield from (f"clause {words[place]}" for place in clause)
        yield from (f"{side}any {one}" for _, one in opinions)
        yield from (f"{side}beyond {classes[place]}" for place in places[end:] if classes[place])
        yield from (f"{side}negation" for place in clause[:4] if classes[place] == "negation")
        steps, first = opinions[0] if opinions else (0, "none")
        between = {classes[place] or words[place] for place in clause[:steps]}
        yield from (f"{side}first {first}", f"{side}first {first} {steps.bit_length()}")
        yield from (
            f"{side}first {first} past {one}" for one in between & {",", '"', "and", "criterion", "for", "that"}
        )
        if opinions:
            nearest.append((steps + (side == ">") / 2 + SEPARATOR_WORDS * len(between & {",", "criterion"}), first))
        reports.append(next((one for _, one in opinions if one in _REPORTS), "none"))
        yield f"{side}report {reports[-1]}"
    closest = min(nearest, default=(0, "none"))[1]
    yield from (f"closest {closest}", f"reports {reports}", f"firsts {[one for _, one in nearest]}")
    yield f"closest {closest} after {reports[0]}"


def _is_opinion(word_class: str) -> bool:
    return word_class.removeprefix("not ") in _OPINIONS
