"""Encodes films' overviews away from the event loop."""

import asyncio
from collections.abc import Iterable, Sequence
from functools import partial

from bot.jobs.child_process import in_child_process
from bot.services.models import build_encoder
from bot.settings import Settings
from engine.domain.film import Film
from engine.fingerprint.overviews import encode_overviews
from engine.ports import Encoder

BULK = 100  # More texts than this go to a child process, which gives its memory back when it ends.


def lacking_vectors(films: Iterable[Film]) -> list[Film]:
    return [film for film in films if film.overview and film.vector is None]


async def with_vectors(films: Sequence[Film], encoder: Encoder | None, settings: Settings) -> list[Film]:
    lacking = lacking_vectors(films)
    if encoder is None or not lacking:
        return list(films)
    if len(lacking) <= BULK:
        encoded = await asyncio.to_thread(encode_overviews, lacking, encoder)
    else:
        encoded = await in_child_process(partial(_encode, settings, lacking))
    by_id = {film.id: film for film in encoded}
    return [by_id.get(film.id, film) for film in films]


def _encode(settings: Settings, films: list[Film]) -> list[Film]:
    return encode_overviews(films, build_encoder(settings))
