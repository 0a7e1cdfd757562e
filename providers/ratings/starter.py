"""The sources of the starter model and the catalogue: official downloads or local copies, and their checksums."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.rating.indexing import numbered, positions
from engine.rating.table import RatingTable
from providers.net.http import Service
from providers.ratings.files import parse_films, parse_ratings
from providers.ratings.well_known import parse_articles, well_known_films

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
    "prust/wikipedia-movie-data/91ae721/movies.json", "a99608d3dc7ca29ea99ae8245aba1bc5eaa40332c30c18f52c77740013bc67cf"
)
FIRST_YEAR = 1930


def starter_ratings(ratings: bytes, films: bytes, articles: bytes, *, verify: bool) -> RatingTable:
    """MovieTweetings' ratings in stars. Its films are the catalogue, best known first, still with their overviews."""
    tweets = parse_ratings(ratings, RATINGS.name, parse_films(films, FILMS.name))
    leads = [
        film for film in parse_articles(articles, ARTICLES.name) if film.overview and (film.year or 0) >= FIRST_YEAR
    ]
    if verify:
        RATINGS.check(
            zip(tweets.user.tolist(), (tweets.films[at].id for at in tweets.film), tweets.rating.tolist(), strict=True)
        )
        FILMS.check((film.id, film.year, film.genres) for film in _rated(tweets))
        ARTICLES.check({(film.title, film.year) for film in leads})
    catalogue, ids = well_known_films(tweets, leads)
    film = positions((ids.get(film.id, "") for film in tweets.films), numbered(film.id for film in catalogue))[
        tweets.film
    ]
    stars = np.clip(tweets.marks / 2, 0.5, 5)
    # The times are dropped: what was in demand in 2013 says nothing of tonight.
    return replace(tweets, films=tuple(catalogue), film=film, marks=stars, at=np.nan * tweets.at).rows(film >= 0)


def _rated(history: RatingTable) -> Sequence[Film]:
    return [history.films[at] for at in np.unique(history.film)]
