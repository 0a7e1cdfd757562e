"""The well-known films that ship with Matinee, and the file format of any list of films."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from engine.archive import pack, unpacked
from engine.domain.film import Film
from engine.identity.index import FilmIndex

DATA = Path(__file__).parent / "data"
CATALOGUE_FILE = "films.npz"
LISTS = ("aliases", "genres", "directors", "cast")


@cache
def load_catalogue() -> tuple[Film, ...]:
    """Several thousand films, best known first. They have facts and vectors, but no text."""
    return unpack_films((DATA / CATALOGUE_FILE).read_bytes(), "the catalogue")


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
    return pack(
        {
            **{fact: [getattr(film, fact) for film in films] for fact in ("id", "title", "year")},
            # Flat strings, because a list for each film would double the time that loading takes.
            **{fact: ["\0".join(getattr(film, fact)) for film in films] for fact in LISTS},
            "encoded": [film.vector is not None for film in films],
            "vectors": np.round(127 * np.array(vectors)).astype(np.int8),
        }
    )


def unpack_films(content: bytes, name: str) -> tuple[Film, ...]:
    with unpacked(content, name) as fields:
        stacked = fields["vectors"].astype(np.float32)
        stacked /= np.sqrt(np.einsum("...i,...i", stacked, stacked))[..., None]
        stacked.flags.writeable = False
        vectors = iter(stacked)
        lists = ([tuple(cell.split("\0")) if cell else () for cell in fields[fact]] for fact in LISTS)
        rows = zip(fields["id"], fields["title"], fields["year"], *lists, fields["encoded"], strict=True)
        return tuple(
            Film(id_, title, year, aliases, genres, (), directors, cast, vector=next(vectors) if encoded else None)
            for id_, title, year, aliases, genres, directors, cast, encoded in rows
        )
