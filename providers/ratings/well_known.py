"""Chooses the catalogue's films, and joins what MovieTweetings, Wikipedia and our own list say of each."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.domain.film import GENRES, Film, FilmRef
from engine.errors import MatineeError
from engine.identity.genres import normalise_genres
from engine.identity.index import new_film
from engine.identity.titles import OTHER_TITLE, loose_key
from engine.rating.content import directors_of
from engine.rating.table import RatingTable
from providers.files.tables import read_bytes, read_table
from providers.ratings.files import FILM_FACTS, film_of

# Model-written: films that the sources lack or misname, and how well known the ones after MovieTweetings are.
OUR_LIST = Path(__file__).with_name("known_films.csv")
# Fame is counted in MovieTweetings ratings. The best-known films of an ordinary year have about this many.
USUAL_FAME = 45
FAME = {"famous": 70, "known": 22}
MOST_FAME_FROM_CAST = 8
FEWEST_RATINGS = 2
UNRATED_FILMS = 1300
MAX_CAST = 6

Key = tuple[str, int | None]  # A title's key, and the year.

OPENING = re.compile(r" is an? ([^.]{0,100}?)\bfilm\b")


def well_known_films(tweets: RatingTable, articles: Sequence[Film]) -> tuple[list[Film], dict[str, str]]:
    """The catalogue, best known first, and the id that it gives to each MovieTweetings item."""
    described = {_key(film): film for film in articles}
    ours, ours_by_original, our_fame = _our_list()
    films: dict[str, Film] = {}
    fame: dict[str, float] = {}
    ids: dict[str, str] = {}
    used: set[Key] = set()

    def add(ref: FilmRef, genres: tuple[str, ...], how_known: float) -> str:
        article = _match(ref, genres, described, used)
        own = _match(ref, genres, ours, used) if article is None else ours.get(_key(ref)) or ours.get(_key(article))
        sources = [source for source in (own, article) if source]
        used.update(map(_key, sources))
        directors, cast = (next((n for s in sources if (n := getattr(s, role))), ()) for role in ("directors", "cast"))
        genres = next((found for found in (own.genres if own else (), genres, article and article.genres) if found), ())
        film = replace(
            new_film(replace(ref, directors=directors)),
            genres=tuple(genre for genre in genres if genre in GENRES),
            cast=cast[:MAX_CAST],
            overview=next((source.overview for source in reversed(sources) if source.overview), ""),
        )
        if ref.aliases or film.overview:
            films[film.id], fame[film.id] = film, max(how_known, our_fame[own.id] if own else 0)
        return film.id

    for film, count, how_known in _by_ratings(tweets):
        aliases = [f"imdb:tt{film.id:0>7}"]
        renamed = ours_by_original.get(_key(film))
        if renamed:
            aliases.append(OTHER_TITLE + film.title)
        if (count >= FEWEST_RATINGS or renamed or _key(film) in ours) and not {"short", "adult"} & set(film.genres):
            ids[film.id] = add(FilmRef((renamed or film).title, film.year, (), tuple(aliases)), film.genres, how_known)
    for key, film in ours.items():
        if key not in used:
            add(FilmRef(film.title, film.year), (), 0)

    last_rated_year = max((films[id_].year or 0 for id_ in ids.values()), default=0)
    later = [film for key, film in described.items() if key not in used and (film.year or 0) >= last_rated_year]
    for film, share in _by_cast(later, [(films[id_], fame[id_]) for id_ in films])[:UNRATED_FILMS]:
        if not any((loose_key(film.title), (film.year or 0) + slip) in used for slip in (1, -1)):
            add(FilmRef(film.title, film.year), (), MOST_FAME_FROM_CAST * share)
    return sorted(films.values(), key=lambda film: (-fame[film.id], film.id)), ids


def read_articles(path: Path) -> list[Film]:
    return parse_articles(read_bytes(path), path.name)


def parse_articles(data: bytes, name: str) -> list[Film]:
    """Wikipedia's films, as the published JSON or as a CSV, with what their leads say of directors and genres."""
    if data.lstrip().startswith(b"["):
        try:
            rows = [
                {"title": str(row["title"]), "year": str(row["year"]), "overview": (row.get("extract") or "").strip()}
                | {fact: "|".join(row.get(fact) or ()) for fact in ("genres", "cast")}
                for row in json.loads(data)
            ]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise MatineeError(f"{name} is not a whole JSON list of films with title, year and extract") from None
    else:
        table = read_table(data, name, {"title": (), "year": (), "overview": ()}, FILM_FACTS)
        rows = [{column: table[column][row] for column in table.columns} for row in range(len(table))]
    return [_read_lead(film_of(str(number), facts)) for number, facts in enumerate(rows)]


def _key(film: Film | FilmRef) -> Key:
    return loose_key(film.title), film.year


def _match(ref: FilmRef, genres: Sequence[str], among: Mapping[Key, Film], used: set[Key]) -> Film | None:
    """The sources date a film by different premieres, so a year's slip is allowed where the genres agree."""
    for slip in (0, 1, -1):
        key = (loose_key(ref.title), (ref.year or 0) + slip)
        film = None if key in used else among.get(key)
        if film and (not (slip and genres) or set(genres) & set(film.genres)):
            return film
    return None


def _our_list() -> tuple[dict[Key, Film], dict[Key, Film], dict[str, float]]:
    """Our films by title and year, the renamed ones by their original title and year, and the fame of each id."""
    table = read_table(OUR_LIST.read_bytes(), OUR_LIST.name, {"fame": (), "original_title": (), **FILM_FACTS})
    films = [film_of(str(row), {column: table[column][row] for column in FILM_FACTS}) for row in range(len(table))]
    return (
        {_key(film): film for film in films},
        {
            (loose_key(title), film.year): film
            for film, title in zip(films, table["original_title"], strict=True)
            if title
        },
        {film.id: FAME[word] for film, word in zip(films, table["fame"], strict=True)},
    )


def _read_lead(film: Film) -> Film:
    """Take the directors from "directed by", and more genres from "is a 2016 science fiction drama film"."""
    opening = OPENING.search(film.overview)
    genres = normalise_genres([*film.genres, opening[1] if opening else ""])
    return replace(film, genres=genres, directors=directors_of(film))


def _by_ratings(tweets: RatingTable) -> list[tuple[Film, int, float]]:
    """Films, their ratings and their fame. Those in cinemas during the survey are rated far beyond their fame."""
    counts = np.bincount(tweets.film, minlength=len(tweets.films))
    years = np.array([film.year or 0 for film in tweets.films])
    boost = {year: max(1.0, np.sort(counts[years == year])[-10:].mean() / USUAL_FAME) for year in set(years)}
    return [(tweets.films[at], counts[at], counts[at] / boost[years[at]]) for at in np.argsort(-counts, kind="stable")]


def _by_cast(films: Sequence[Film], known: Sequence[tuple[Film, float]]) -> list[tuple[Film, float]]:
    """Films by how famous their people are, as a share of the most famous one's."""
    stardom: dict[str, float] = defaultdict(float)
    for film, fame in known:
        for name in (*film.directors, *film.cast):
            stardom[name] += fame
    power = [sum(stardom[name] ** 0.5 for name in (*film.directors[:1], *film.cast[:4])) for film in films]
    most = max([*power, 1.0])
    return sorted(((film, own / most) for film, own in zip(films, power, strict=True)), key=lambda pair: -pair[1])
