"""Every film that has been listed or looked up, so that its id and its facts outlive its run."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from typing import Any

import numpy as np
from pydantic import TypeAdapter
from sqlalchemy import Column, Connection, LargeBinary, Table, Text, select

from bot.store.sql.database import upsert
from bot.store.sql.schema import metadata
from bot.store.sql.values import Value
from engine.domain.film import Certificate, Film

films = Table(
    "films",
    metadata,
    Column("id", Text, primary_key=True),
    Column("facts", Value(dict[str, Any]), nullable=False),
    Column("vector", LargeBinary),
)

_VECTOR = np.dtype("<f4")
_FACTS = [field.name for field in fields(Film) if field.name not in ("id", "vector")]
_CERTIFICATE: TypeAdapter[Certificate | None] = TypeAdapter(Certificate | None)


def save_films(connection: Connection, changed: Iterable[Film]) -> None:
    upsert(connection, films, map(_row, changed))


def all_films(connection: Connection) -> list[Film]:
    return [_film(*row) for row in connection.execute(select(films).order_by(films.c.id))]


def _row(film: Film) -> dict[str, Any]:
    vector = None if film.vector is None else film.vector.astype(_VECTOR).tobytes()
    return {"id": film.id, "facts": {name: getattr(film, name) for name in _FACTS}, "vector": vector}


def _film(film_id: str, facts: dict[str, Any], vector: bytes | None) -> Film:
    typed: dict[str, Any] = {name: tuple(fact) if isinstance(fact, list) else fact for name, fact in facts.items()}
    typed["certificate"] = _CERTIFICATE.validate_python(facts["certificate"])
    typed["opened"] = date.fromisoformat(facts["opened"]) if facts.get("opened") else None
    return Film(film_id, **typed, vector=None if vector is None else np.frombuffer(vector, _VECTOR))
