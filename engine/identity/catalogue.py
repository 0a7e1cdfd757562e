"""The well-known films that ship with Matinee, and the file format of any list of films."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engine.archive import pack, unpacked
from engine.domain.film import Film
from engine.identity.index import FilmIndex

DATA = Path(__file__).parent / "data"
CATALOGUE_FILE = "films.npz"
RECOGNISED_IN_MESSAGES = 7000  # The rest serve imports, listings and searches.
OSCARS_NOMINATED_BY, OSCARS_GIVEN_BY = (1, 23), (3, 16)  # Month and day.
LISTS = ("aliases", "genres", "directors", "cast")
ACCLAIM = ("review_score", "review_figures", "awards", "nominations")  # Few films have any.


@cache
def load_catalogue() -> tuple[Film, ...]:
    """Best known first. They have facts, and the better known have vectors, but none has text."""
    return unpack_films((DATA / CATALOGUE_FILE).read_bytes(), "the catalogue")


def with_stored(stored: Mapping[str, Film], today: date) -> FilmIndex:
    """The catalogue and an installation's own films. Those keep their ids and facts, and gain any acclaim."""
    by_imdb = {alias: film for film in stored.values() for alias in film.aliases if alias.startswith("imdb:")}

    def own(film: Film) -> Film:
        film = _as_of(film, today) if film.nominations else film
        same = stored.get(film.id) or next(filter(None, map(by_imdb.get, film.aliases)), None)
        if same is None:
            return film
        return replace(same, **{fact: getattr(same, fact) or getattr(film, fact) for fact in (*ACCLAIM, "standing")})

    return FilmIndex([*map(own, load_catalogue()), *stored.values()])


def _as_of(film: Film, today: date) -> Film:
    """The catalogue's Oscars count from the January and the March after a film's year, so a replay has no hindsight."""
    if not film.year or today >= date(film.year + 1, *OSCARS_GIVEN_BY):
        return film
    return replace(film, awards=(), nominations=film.nominations * (today >= date(film.year + 1, *OSCARS_NOMINATED_BY)))


def without_the_obscure(known: FilmIndex) -> list[Film]:
    """The films whose bare titles are worth looking for in a message. `known` comes from `with_stored`."""
    films = list(known)
    return films[:RECOGNISED_IN_MESSAGES] + films[len(load_catalogue()) :]


def as_catalogued(films: Sequence[Film]) -> tuple[Film, ...]:
    """Give somebody else's films our ids where the catalogue has them, so that the bot recognises them."""
    index, taken = FilmIndex(load_catalogue()), set[str]()
    linked = []
    for film in films:
        ours = index.identify(film) if film.title else None
        if ours and ours.id not in taken:
            taken.add(ours.id)
            linked.append(replace(ours, overview=film.overview))
        else:
            linked.append(film)
    return tuple(linked)


def pack_films(films: Sequence[Film]) -> bytes:
    """Keep the facts, and each vector as bytes. Overviews are other people's text, so they are left out."""
    vectors = [film.vector / np.abs(film.vector).max() for film in films if film.vector is not None]
    acclaim = ({fact: value for fact in ACCLAIM if (value := getattr(film, fact))} for film in films)
    return pack(
        {
            **{fact: [getattr(film, fact) for film in films] for fact in ("id", "title", "year")},
            # Flat strings, because a list for each film would double the time that loading takes.
            **{fact: ["\0".join(getattr(film, fact)) for film in films] for fact in LISTS},
            "acclaim": {at: facts for at, facts in enumerate(acclaim) if facts},
            "standing": [film.standing for film in films],
            "encoded": [film.vector is not None for film in films],
            "vectors": np.round(127 * np.array(vectors)).astype(np.int8),
        }
    )


def unpack_films(content: bytes, name: str) -> tuple[Film, ...]:
    with unpacked(content, name) as fields:
        stacked = fields["vectors"].astype(np.float32)
        stacked /= np.sqrt(np.einsum("...i,...i", stacked, stacked))[..., None]
        stacked.flags.writeable = False
        standings = fields.get("standing", [None] * len(fields["id"]))
        more: list[dict[str, Any]] = [{"standing": share} for share in standings]
        for at, vector in zip(np.flatnonzero(fields["encoded"]).tolist(), stacked, strict=True):
            more[at]["vector"] = vector
        for at, facts in fields.get("acclaim", {}).items():
            more[int(at)] |= {fact: tuple(cell) if isinstance(cell, list) else cell for fact, cell in facts.items()}
        lists = ([tuple(cell.split("\0")) if cell else () for cell in fields[fact]] for fact in LISTS)
        rows = zip(fields["id"], fields["title"], fields["year"], *lists, more, strict=True)
        return tuple(
            Film(id_, title, year, aliases, genres, (), directors, cast, **rest)
            for id_, title, year, aliases, genres, directors, cast, rest in rows
        )
