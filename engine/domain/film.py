"""A film, and the ways that other people refer to one."""

from dataclasses import dataclass, field
from datetime import date

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]

GENRES = (
    "action", "adventure", "animation", "biography", "comedy", "crime", "documentary", "drama", "family", "fantasy",
    "history", "horror", "music", "musical", "mystery", "romance", "sci-fi", "sport", "thriller", "war", "western",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Certificate:
    label: str  # As the country writes it: "12A", "PG-13".
    minimum_age: int


@dataclass(frozen=True, slots=True)
class FilmRef:
    """A film as a listing, an export, a post or a person named it. Stored rows keep it, so a match can be redone."""

    title: str
    year: int | None = None
    directors: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # "imdb:tt2543164", "wikidata:Q20382729", "tmdb:329865", "<source>:<id>"


@dataclass(frozen=True, slots=True)
class Film:
    """What is known of one film. Any fact but the title may be missing."""

    id: str  # Ours, permanent, and at most 16 ASCII characters so that it fits in a button.
    title: str
    year: int | None = None
    aliases: tuple[str, ...] = ()
    genres: tuple[str, ...] = ()  # Of GENRES: those that most sources claim. A wish needs these.
    disputed_genres: tuple[str, ...] = ()  # Those that only a minority claims. An exclusion counts these too.
    directors: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()
    runtime_minutes: int | None = None
    certificate: Certificate | None = None
    language: str | None = None  # The original one, by its English name: "Hindi".
    flashing_lights: bool = False
    overview: str = ""  # Safe to show: a synopsis or an encyclopedia's lead.
    lead: str = ""  # The encyclopedia's, whether or not it is the overview.
    plot: str = ""  # Has spoilers, so is never shown.
    reception: str = ""
    advice: str = ""  # Why it has its certificate, in the classifier's words: "strong language, drug misuse".
    categories: tuple[str, ...] = ()  # An encyclopedia's categories, subjects and places. They may spoil the plot.
    trailer_url: str = ""
    opened: date | None = None  # In this country's cinemas, or else the first day that it was seen on a run there.
    page_views: int | None = None  # On Wikipedia, in the last 30 days.
    review_score: float | None = None  # 0 to 1.
    review_figures: tuple[str, ...] = ()  # Those that name their source: "93% on Rotten Tomatoes".
    standing: float | None = None  # 0 to 1: the share of well-known films that viewers think less of.
    awards: tuple[str, ...] = ()  # Won: "Academy Award for Best Picture", "Palme d'Or".
    nominations: tuple[str, ...] = ()  # They may or may not repeat the awards.
    vector: Floats | None = field(default=None, compare=False, repr=False)  # The encoder's unit vector of `overview`.

    @property
    def ref(self) -> FilmRef:
        return FilmRef(self.title, self.year, self.directors, self.aliases)
