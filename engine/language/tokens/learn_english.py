"""Rebuilds english.txt from GoEmotions and Wikipedia: run this module with their .csv.gz files."""

import csv
import gzip
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

# How often a word must occur in each kind of prose. Comments hold typing slips; an encyclopedia seldom does.
LEAST_COUNTS = {"text": 2, "overview": 1}
_INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]*(?:['’][a-z]+)?\b")


def commonest_words(corpora: Iterable[tuple[list[str], int]]) -> list[str]:
    """Words that are usually written in lower case, so not names. Each corpus has the same say, whatever its size."""
    shares: dict[str, float] = {}
    for texts, least in corpora:
        counts = Counter(re.sub("['’]", "", word) for text in texts for word in _INSIDE_A_SENTENCE.findall(text))
        total = counts.total()
        for word, count in counts.items():
            if word.islower() and count >= least and 3 * count > counts[word.capitalize()]:
                shares[word] = shares.get(word, 0) + count / total
    return sorted(shares, key=lambda word: (-shares[word], word))


def _prose(path: str) -> tuple[list[str], int]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    column = next(column for column in LEAST_COUNTS if column in rows[0])
    return [row[column] for row in rows], LEAST_COUNTS[column]


if __name__ == "__main__":
    Path(__file__).with_name("english.txt").write_text("\n".join(commonest_words(map(_prose, sys.argv[1:]))) + "\n")
