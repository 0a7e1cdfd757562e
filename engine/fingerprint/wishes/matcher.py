"""Scores a list of films against a wish or a refusal, through their fingerprints and by meaning."""

import math
from collections.abc import Sequence
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cachedmethod

from engine.domain.film import Floats
from engine.fingerprint.evidence import VECTOR_WIDTH
from engine.fingerprint.fingerprint import Basis, Fingerprint
from engine.fingerprint.merits import merits_asked
from engine.fingerprint.shipped import load_shipped
from engine.fingerprint.themes import COLUMN, THEMES, Facet, Theme
from engine.fingerprint.vectors import all_of, sigmoid
from engine.fingerprint.wishes.network import WishMeaning
from engine.fingerprint.wishes.phrases import Phrase, alternatives, read_phrase
from engine.ports import Encoder

FITS_FROM = 0.4  # The degree from which a film is said to be what was asked for.
PHRASES_REMEMBERED = 512
LONGEST_PHRASE_CHARACTERS = 200
PLOT_MENTION = 0.5  # A plot mentions much that the film is not about.
CLEARLY_ASKED = 0.35
RELATED_FROM = 0.25  # A correlation between themes.
SPECIFIC_KEYWORD = 0.85
FAINTEST_READING = 0.3
STRONGEST_SHARE = 0.15  # Themes wanted less than this share of the strongest are noise.

# The log odds of a fit are a weighted sum of 1, the log odds from the themes, the standard score of the cosine and the
# share of the words that are found. The first row is for a wish that themes capture, and the second for a specific one.
WEIGHTS = np.array([[0.0, 1.0, 0.18, 1.0], [-3.3, 0.4, 0.6, 3.4]], dtype=np.float32)

Reading = tuple[Floats, tuple[Theme, ...]]


class WishMatcher:
    """Each result has one degree from 0 to 1 for each film, and is read-only. Safe to share between threads."""

    def __init__(self, prints: Sequence[Fingerprint], encoder: Encoder | None = None) -> None:
        self.prints, self._encoder = prints, encoder
        self.strengths = np.array([one.strengths for one in prints], dtype=np.float32).reshape(-1, len(THEMES))
        self._vectors = np.array([v for one in prints for v in one.vectors], np.float32).reshape(-1, VECTOR_WIDTH)
        self._owners = np.repeat(np.arange(len(prints)), [len(one.vectors) for one in prints])
        self._readings: LRUCache[object, Reading] = LRUCache(PHRASES_REMEMBERED)
        self.is_unknown = np.array([one.basis is Basis.NOTHING for one in prints], dtype=bool)
        self._lock = Lock()

    @cached_property
    def knows_the_films(self) -> bool:
        """Whether most have labels, or a description that the encoder has read."""
        known = [one.basis is Basis.LABELS or bool(one.vectors and self._encoder) for one in self.prints]
        return 2 * sum(known) >= len(known)

    def theme(self, key: str) -> Floats:
        return self.strengths[:, COLUMN[key]]

    def degree(self, text: str, *, refused: bool = False) -> Floats:
        """How much each film is what the words describe."""
        return self._read(text[:LONGEST_PHRASE_CHARACTERS], refused)[0]

    def themes_of(self, text: str) -> tuple[Theme, ...]:
        """The themes that the words ask for, the chief first. None for something as narrow as chess."""
        return self._read(text[:LONGEST_PHRASE_CHARACTERS], False)[1]

    @cachedmethod(lambda self: self._readings, lock=lambda self: self._lock)
    def _read(self, text: str, refused: bool) -> Reading:
        readings = [self._read_with_merits(phrase, refused) for phrase in alternatives(text, refused=refused)]
        degrees: Floats = np.max([degree for degree, _ in readings], axis=0)
        degrees.flags.writeable = False
        return degrees, tuple(dict.fromkeys(theme for _, themes in readings for theme in themes))

    def _read_with_merits(self, phrase: Phrase, refused: bool) -> Reading:
        keys, words = merits_asked(phrase.text)
        if not keys:
            return self._read_phrase(phrase, refused)
        degrees: list[Floats] = [np.array([one.merits[key] for one in self.prints], dtype=np.float32) for key in keys]
        if not (rest := read_phrase(words)).content:
            return all_of(degrees), ()
        degree, themes = self._read_phrase(rest, refused)
        return all_of([*degrees, degree]), themes

    def _read_phrase(self, phrase: Phrase, refused: bool) -> Reading:
        vector = self._encoder.encode([phrase.text])[0] if self._encoder else np.zeros(VECTOR_WIDTH, dtype=np.float32)
        if phrase.is_known:
            by_themes, specific = self._by_entries(phrase, refused), 0.0
            columns = [column for entry in phrase.entries for column in entry]
        else:
            meaning = load_shipped().wishes.meaning(vector, phrase.cues())
            # A faint reading still orders the films, but finds none that fits. With none, only the words can match.
            clarity = min(float(meaning.wanted.max()) / CLEARLY_ASKED, 1)
            by_themes = self._by_meaning(meaning, refused) * clarity**0.5
            specific = max(meaning.specific, 1 - clarity / FAINTEST_READING)
            specific = max(specific, SPECIFIC_KEYWORD * _is_a_keyword(phrase, meaning))
            ranked = np.argsort(-meaning.wanted, kind="stable")
            columns = ranked[meaning.wanted[ranked] >= CLEARLY_ASKED].tolist() if specific < 0.5 else []
        if refused and columns:
            by_themes = np.maximum(by_themes, (by_themes + self._related(columns)) / 2)
        by_themes = np.clip(by_themes, 1e-3, 0.98)
        odds = np.log(by_themes / (1 - by_themes))
        evidence = np.array([np.ones_like(odds), odds, self._nearness(vector), self._words_found(phrase)])
        weights = np.array([1 - specific, specific], dtype=np.float32) @ WEIGHTS
        return sigmoid(weights @ evidence), tuple(THEMES[column] for column in columns)

    def _related(self, columns: Sequence[int]) -> Floats:
        """How much each film has of what goes with these themes. A synopsis may hide that it is sad, but not moving."""
        correlations = load_shipped().labelled.correlations[list(columns)].max(axis=0)
        weights = np.maximum(correlations - RELATED_FROM, 0) ** 0.5
        related: Floats = self.strengths @ weights / weights.sum()
        return related

    def _by_entries(self, phrase: Phrase, refused: bool) -> Floats:
        """Every entry must hold. One that names several themes wants them all, and refuses any of them."""
        each = [self.strengths[:, list(columns)] for columns in phrase.entries]
        degrees = [0.9 * of.max(axis=1) + 0.1 * of.mean(axis=1) if refused else of.mean(axis=1) for of in each]
        return all_of(degrees)

    def _by_meaning(self, meaning: WishMeaning, refused: bool) -> Floats:
        strong = np.where(meaning.wanted >= STRONGEST_SHARE * meaning.wanted.max(), meaning.wanted, 0)
        weights = (strong / strong.max()) ** (4 if refused else 2)
        # Between the arithmetic mean and the geometric one, which is low if any one theme is missing.
        degree: Floats = (np.sqrt(self.strengths) @ weights / weights.sum()) ** 2
        return degree if refused else degree * np.exp(-self.strengths @ meaning.unwanted)

    def _nearness(self, vector: Floats) -> Floats:
        """In standard deviations above the labelled films' mean, as some phrases are near to every film."""
        nearness = np.zeros(len(self.prints), dtype=np.float32)
        if vector.any():
            usual = load_shipped().labelled.vectors[::4] @ vector
            nearness[self._owners] = -np.inf
            np.maximum.at(nearness, self._owners, (self._vectors @ vector - usual.mean()) / usual.std())
        return nearness

    def _words_found(self, phrase: Phrase) -> Floats:
        """The share of the phrase's words in each film's texts, squared. A rare word counts for more."""
        labelled, found, most = load_shipped().labelled, np.zeros(len(self.prints), dtype=np.float32), 0.0
        for word in phrase.content:
            rarity, term = math.log(1 + 0.2 / labelled.share_with(word)) ** 2, f" {word} "
            mentions = [1 if term in one.terms else PLOT_MENTION * (term in one.plot_terms) for one in self.prints]
            found, most = found + rarity * np.array(mentions, dtype=np.float32), most + rarity
        return (found / most) ** 2 if most else found


def _is_a_keyword(phrase: Phrase, meaning: WishMeaning) -> bool:
    """A horse is one of the things that labelled films are about, so not just any animal will do."""
    keywords = load_shipped().labelled.all_keywords
    is_a_subject = THEMES[meaning.wanted.argmax()].facet not in (Facet.TONE, Facet.WARNING)
    return is_a_subject and not keywords.isdisjoint({phrase.content, phrase.unknown})
