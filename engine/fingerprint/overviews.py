"""Gives films the encoder's vector of their overview."""

from collections.abc import Sequence
from dataclasses import replace

from engine.domain.film import Film
from engine.ports import Encoder


def encode_overviews(films: Sequence[Film], encoder: Encoder | None) -> list[Film]:
    """Give a vector to each film that has an overview and none yet."""
    texts = list(dict.fromkeys(film.overview for film in films if film.overview and film.vector is None))
    vectors = dict(zip(texts, encoder.encode(texts), strict=True)) if encoder and texts else {}
    return [replace(film, vector=vectors[film.overview]) if film.overview in vectors else film for film in films]
