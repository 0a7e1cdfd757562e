"""Gives films the encoder's vector of their overview."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from bot.jobs.child_process import in_child_process
from bot.services.models import build_encoder
from bot.settings import Settings
from engine.domain.film import Film, Floats
from engine.ports import Encoder

BULK = 100  # More texts than this go to a child process, which gives its memory back when it ends.


def lacking_vectors(films: Iterable[Film]) -> list[Film]:
    return [film for film in films if film.overview and film.vector is None]


async def with_vectors(films: Sequence[Film], encoder: Encoder | None, settings: Settings) -> list[Film]:
    lacking = lacking_vectors(films)
    if encoder is None or not lacking:
        return list(films)
    texts = [film.overview for film in lacking]
    if len(texts) <= BULK:
        vectors = await asyncio.to_thread(encoder.encode, texts)
    else:
        vectors = await in_child_process(partial(_encode, settings, texts))
    made = {film.id: replace(film, vector=vector) for film, vector in zip(lacking, vectors, strict=False)}
    return [made.get(film.id, film) for film in films]


def _encode(settings: Settings, texts: list[str]) -> Floats:
    encoder = build_encoder(settings)
    return encoder.encode(texts) if encoder else np.empty(0)
