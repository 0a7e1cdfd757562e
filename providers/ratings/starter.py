"""The sources of the starter model and the catalogue: official downloads or local copies, and their checksums."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine.domain.film import Film, Floats
from engine.errors import MatineeError
from engine.identity.index import FilmIndex
from engine.rating.indexing import numbered, positions
from engine.rating.model import HybridModel
from engine.rating.table import RatingTable
from providers.files.tables import read_table
from providers.net.http import Service
from providers.ratings.files import parse_ratings
from providers.ratings.film_sources import parse_articles, parse_listed, with_oscars
from providers.ratings.well_known import well_known_films

DOWNLOADS = Service("GitHub", timeout=300, max_bytes=100_000_000)
OFFICIAL = "https://raw.githubusercontent.com"
_TWEETINGS = "sidooms/MovieTweetings/4d8280a3f1ea83e3e23f13d1710d19f43564274f/snapshots/100K"


@dataclass(frozen=True, slots=True)
class StarterSource:
    path: str  # Pinned to a commit.
    # Of the facts that are used and not of the bytes, so that it holds for a download and for a re-saved copy alike.
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def check(self, facts: Iterable[object]) -> None:
        found = hashlib.sha256(json.dumps(sorted(map(str, facts))).encode()).hexdigest()
        if found != self.sha256:
            raise MatineeError(
                f"{self.name} is not the edition that Matinee was built from (its checksum is {found}); "
                "pass --any-edition to use it all the same"
            )


RATINGS = StarterSource(f"{_TWEETINGS}/ratings.dat", "e4195477c5f64a184631ca7422dfb2da24de408fa0ead696511958ebc95c8e1a")
FILMS = StarterSource(f"{_TWEETINGS}/movies.dat", "ec2a919001e03508d50d0de56253e7b7a35f0907dbd3f3958be3e15747144506")
ARTICLES = StarterSource(
    "prust/wikipedia-movie-data/91ae721/movies.json", "21aab89650fa5c12d81276de26ee779605ae9863c95169691818338e2063a0c5"
)
FIRST_YEAR = 1930
# Model-labelled: how well moviegoers regard films that MovieTweetings rates little or not at all. None is from 2024 on.
GRADES = Path(__file__).with_name("graded_films.csv")
FEWEST_RATINGS_FOR_A_STANDING = 15
BEST_KNOWN = 6500
RECENT_YEARS = 8


@dataclass(frozen=True, slots=True)
class StarterFiles:
    ratings: bytes
    films: bytes
    articles: Sequence[bytes]
    oscars: bytes | None = None


def starter_ratings(
    files: StarterFiles, labelled: Sequence[Film], shipped: Sequence[Film], verify: Collection[StarterSource]
) -> RatingTable:
    """MovieTweetings' ratings in stars. Its films are the catalogue, best known first, still with their overviews."""
    listed = parse_listed(files.films, FILMS.name)
    tweets = parse_ratings(files.ratings, RATINGS.name, {one.film.id: one.film for one in listed})
    items = [tweets.films[at].id for at in tweets.film]
    articles = [article for content in files.articles for article in parse_articles(content, ARTICLES.name)]
    articles = [one for one in articles if one.film.overview and (one.film.year or 0) >= FIRST_YEAR]
    facts: dict[StarterSource, Iterable[object]] = {
        RATINGS: zip(tweets.user.tolist(), items, tweets.rating.tolist(), strict=True),
        FILMS: ((film.id, film.year, film.genres) for film in (tweets.films[at] for at in np.unique(tweets.film))),
        ARTICLES: {(one.film.title, one.film.year) for one in articles},
    }
    for source in filter(verify.__contains__, facts):
        source.check(facts[source])
    if files.oscars:
        listed = with_oscars(listed, files.oscars, "the awards")
    catalogue, ids = well_known_films(listed, Counter(items), articles, labelled, shipped)
    film = positions((ids.get(item, "") for item in items), numbered(film.id for film in catalogue))
    stars = np.clip(tweets.marks / 2, 0.5, 5)
    return replace(tweets, films=tuple(catalogue), film=film, marks=stars).rows(film >= 0)


def grades_of(catalogue: Sequence[Film]) -> Floats:
    """Each film's grade from 1 to 9, or NaN."""
    table = read_table(GRADES.read_bytes(), GRADES.name, {"title": (), "year": (), "grade": ()})
    index, position = FilmIndex(catalogue), numbered(film.id for film in catalogue)
    grades = np.full(len(catalogue), np.nan)
    for title, year, grade in zip(table["title"], table["year"], table["grade"], strict=True):
        if film := next((film for film in index.titled(title) if film.year == int(year)), None):
            grades[position[film.id]] = float(grade)
    return grades


def with_standings(catalogue: Sequence[Film], model: HybridModel, grades: Floats) -> list[Film]:
    """Only a film with a grade or enough ratings has one."""
    records = model.records(catalogue)
    known = (records["ratings"] >= FEWEST_RATINGS_FOR_A_STANDING) | ~np.isnan(grades)
    shares = pd.Series(records["effects"][:, 0]).where(known).rank(pct=True).round(2)
    return [replace(film, standing=None if np.isnan(s) else s) for film, s in zip(catalogue, shares, strict=True)]


def with_few_vectors(catalogue: Sequence[Film]) -> list[Film]:
    """A vector is most of a film's size on disk, so only the best known and the latest keep the text to make one."""
    recent = max(film.year or 0 for film in catalogue) - RECENT_YEARS
    return [
        film if rank < BEST_KNOWN or (film.year or 0) > recent else replace(film, overview="", vector=None)
        for rank, film in enumerate(catalogue)
    ]
