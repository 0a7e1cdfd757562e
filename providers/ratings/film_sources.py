"""Reads what the catalogue is made from: lists of films by IMDb id, Wikipedia's articles and the Oscars."""

import html
import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.identity.genres import normalise_genres
from engine.identity.titles import OTHER_TITLE, loose_key
from engine.rating.content import directors_of
from engine.reception.awards import OSCAR
from engine.reception.figures import with_review_figures
from providers.files.tables import read_table
from providers.ratings.film_files import FILM_FACTS, film_of, film_rows

# Model-written: films that the sources lack or misname, and how well known some are.
OUR_LIST = Path(__file__).with_name("known_films.csv")
FAME = {"famous": 1.55, "known": 0.5, "": 0.0}
WIDELY_KNOWN = {"movietweetings", "wikidata-ids"}  # A film whose `sources` has both is widely seen.

_OPENING = re.compile(r" is an? ([^.]{0,100}?)\bfilm\b")
_QUALIFIER = re.compile(r" \((?:[^()]* )?(?:film|movie|documentary)\)$")
_NOT_A_FEATURE = re.compile(r"SHORT|HONORARY|SPECIAL|SCIENTIFIC|COMMENDATION|ASSISTANT")
_CATEGORIES = {
    "BEST PICTURE": "Picture",
    "DIRECTING": "Director",
    "ACTOR IN A LEADING ROLE": "Actor",
    "ACTRESS IN A LEADING ROLE": "Actress",
    "ACTOR IN A SUPPORTING ROLE": "Supporting Actor",
    "ACTRESS IN A SUPPORTING ROLE": "Supporting Actress",
    "DOCUMENTARY": "Documentary Feature",
}


@dataclass(frozen=True, slots=True)
class Description:
    """What one source says of a film."""

    film: Film
    page: str = ""  # Its article on Wikipedia.
    fame: float = 0  # The best-known films of an ordinary year have about 1.
    wanted: bool = False  # It belongs in the catalogue, however few have rated it.


def parse_listed(data: bytes, name: str) -> list[Description]:
    """MovieTweetings' movies.dat, or a fuller list of its kind. Each film's id is its IMDb number."""
    rows = film_rows(data, name, dict.fromkeys(("english title", "page", "director qids", "sources"), ()))
    named: dict[str, Counter[str]] = defaultdict(Counter)  # Few rows name their directors, but most have their ids.
    for row in rows:
        if row.get("director qids") and row.get("directors"):
            named[row["director qids"]][row["directors"]] += 1
    listed = []
    for row in rows:
        directors = row.get("directors") or max(
            names := named[row.get("director qids", "")], key=names.__getitem__, default=""
        )
        facts = {**row, "directors": directors, "title": html.unescape(row.get("title", ""))}  # Titles were scraped.
        film = replace(film_of(row["item"], facts), aliases=(f"imdb:tt{row['item']:0>7}",))
        film = with_english_title(film, row.get("english title", ""))
        listed.append(
            Description(film, row.get("page", ""), wanted={*row.get("sources", "").split("|")} >= WIDELY_KNOWN)
        )
    return listed


def with_english_title(film: Film, english: str) -> Film:
    """The other title becomes an alias. An English one that only adds or drops words may name another cut or film."""
    english = _QUALIFIER.sub("", english)
    if not english or loose_key(english) == loose_key(film.title):
        return film
    reworded = english.lower().startswith(film.title.lower()) or film.title.lower().startswith(english.lower())
    title, other = (film.title, english) if reworded else (english, film.title)
    return replace(film, title=title, aliases=(*film.aliases, OTHER_TITLE + other))


def with_oscars(listed: Sequence[Description], data: bytes, name: str) -> list[Description]:
    """From a row for each nomination: item, title, category, nominees and won."""
    by_film = defaultdict(list)
    for row in film_rows(data, name, dict.fromkeys(("category", "nominees", "won"), ())):
        if row.get("category") and not _NOT_A_FEATURE.search(row["category"]):
            by_film[row["item"]].append(row)
    return [_nominated(one, rows) if (rows := by_film.get(one.film.id)) else one for one in listed]


def _nominated(listed: Description, rows: Sequence[Mapping[str, str]]) -> Description:
    def award(row: Mapping[str, str]) -> str:
        kind, _, detail = row["category"].removesuffix(")").partition(" (")
        category = detail if kind in ("MUSIC", "WRITING") else _CATEGORIES.get(kind, kind.title())
        return f"{OSCAR} for Best {category}"

    directors = [name for row in rows if row["category"] == "DIRECTING" for name in row.get("nominees", "").split("|")]
    film = replace(
        listed.film if listed.page else with_english_title(listed.film, rows[0].get("title", "")),
        directors=listed.film.directors or tuple(filter(None, directors)),
        nominations=tuple(map(award, rows)),
        awards=tuple(award(row) for row in rows if row.get("won", "").lower() in ("1", "true", "yes")),
    )
    return replace(listed, film=film)


def parse_articles(data: bytes, name: str) -> list[Description]:
    """Wikipedia's films, as the published JSON or as a CSV, with what their text says of them."""
    if data.lstrip().startswith(b"["):
        try:
            rows = [
                {"title": str(row["title"]), "year": str(row["year"]), "overview": (row.get("extract") or "").strip()}
                | {fact: "|".join(row.get(fact) or ()) for fact in ("genres", "cast")}
                | {"page": str(row.get("href") or "")}
                for row in json.loads(data)
            ]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise MatineeError(f"{name} is not a whole JSON list of films with title, year and extract") from None
    else:
        optional = {"genres": (), "cast": (), "directors": (), "page": (), "reception": ()}
        table = read_table(data, name, {"title": (), "year": (), "overview": ("lead",)}, optional)
        rows = [{column: table[column][row] for column in table.columns} for row in range(len(table))]
    return [_article(str(number), row) for number, row in enumerate(rows)]


def _article(id_: str, row: Mapping[str, str]) -> Description:
    """Take the directors from "directed by", and more genres from "is a 2016 science fiction drama film"."""
    film = film_of(id_, row)
    opening = _OPENING.search(film.overview)
    genres = normalise_genres([*film.genres, opening[1] if opening else ""])
    title, reception = _QUALIFIER.sub("", film.title), row.get("reception", "")
    film = replace(
        film, title=title, genres=genres, directors=directors_of(film), lead=film.overview, reception=reception
    )
    return Description(with_review_figures(film), unquote(row.get("page", "")).replace("_", " "))


def our_list() -> list[Description]:
    table = read_table(OUR_LIST.read_bytes(), OUR_LIST.name, {"fame": (), "original_title": (), **FILM_FACTS})
    listed = []
    for row, (fame, original) in enumerate(zip(table["fame"], table["original_title"], strict=True)):
        film = film_of(str(row), {column: table[column][row] for column in FILM_FACTS})
        film = replace(film, aliases=(OTHER_TITLE + original,) if original else ())
        listed.append(Description(film, fame=FAME[fame], wanted=True))
    return listed
