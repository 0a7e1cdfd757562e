"""The last programme and its fingerprints, kept on disk so that the next command need not work them out again."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from itertools import islice
from pathlib import Path
from types import GenericAlias
from typing import Any, Self
from zoneinfo import ZoneInfo

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from bot.jobs.programme_inputs import ProgrammeInputs
from bot.services.cache_files import load_cache, save_cache
from engine.domain.film import Film
from engine.domain.programme import Programme, Showing
from engine.fingerprint.fingerprint import Basis, Fingerprint
from engine.fingerprint.library import remember_unreviewed, unreviewed

FILE_NAME = "programme.npz"
FEWEST_LISTINGS = 500  # Fewer are as quickly read again.

_ROOT = Path(__file__).resolve().parents[2]
_BY_THEME = ("strengths", "confidence", "tellable")
_AS_THEY_ARE = ("premise", "genres", "terms", "plot_terms", "merits")


@dataclass(frozen=True, slots=True)
class SavedProgramme:
    """The file, as it must be for some inputs. It holds no films: those are in the store."""

    path: Path
    digest: str
    stored: Mapping[str, Film]

    @classmethod
    def of(cls, home: Path, inputs: ProgrammeInputs) -> Self:
        digest = hashlib.sha256(json.dumps(inputs, default=_plain, check_circular=False).encode())
        for path in _own_files():
            digest.update(path.read_bytes())
        return cls(home / FILE_NAME, digest.hexdigest(), inputs.stored)

    def load(self) -> tuple[Programme, list[str]] | None:
        """With what was wrong in the films file. None, unless it was saved from the same inputs by the same code."""
        return load_cache(self.path, lambda saved: self._read(saved) if saved["digest"] == self.digest else None)

    def save(self, programme: Programme, problems: list[str]) -> None:
        """Its films must all be in `stored` as they are."""
        events = tuple(replace(event, showings=()) for event in programme.events)
        showings = [*programme.showings, *(showing for event in programme.events for showing in event.showings)]
        saved = {
            "digest": self.digest,
            "problems": problems,
            "outline": _outline().dump_json([replace(programme, films={}, showings=(), events=events)]).decode(),
            "films": list(programme.films),
            "counts": [len(programme.showings), *(len(event.showings) for event in programme.events)],
            **_pack_showings(showings),
            **_pack_fingerprints([unreviewed(film) for film in programme.films.values()]),
        }
        with suppress(OSError):  # A full disk need not cost the answer.
            save_cache(self.path, saved)

    def _read(self, saved: Mapping[str, Any]) -> tuple[Programme, list[str]]:
        (outline,) = _outline().validate_json(saved["outline"])
        films = {film_id: self.stored[film_id] for film_id in saved["films"]}
        showings = _unpack_showings(saved, {cinema.id: ZoneInfo(cinema.zone) for cinema in outline.cinemas.values()})
        own, *others = (tuple(islice(showings, count)) for count in saved["counts"])
        events = tuple(replace(event, showings=its) for event, its in zip(outline.events, others, strict=True))
        for film, fingerprint in zip(films.values(), _unpack_fingerprints(saved), strict=True):
            remember_unreviewed(film, fingerprint)
        return replace(outline, films=films, showings=own, events=events), saved["problems"]


def _own_files() -> list[Path]:
    """Matinee's code, word lists and weights."""
    found = (path for package in ("bot", "engine", "providers") for path in (_ROOT / package).rglob("*.*"))
    return sorted(path for path in found if path.is_file() and path.suffix != ".pyc")


def _plain(value: Any) -> object:
    """For JSON that is the same in every process."""
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, np.ndarray):
        return value.tobytes().hex()
    return [getattr(value, name) for name in value.__dataclass_fields__]


def _outline() -> TypeAdapter[list[Programme]]:
    return TypeAdapter(list[Programme], config=ConfigDict(arbitrary_types_allowed=True))  # For an event's empty vector.


def _column_types() -> dict[str, TypeAdapter[Any]]:
    """A start is kept as a timestamp, as JSON has no names for zones."""
    types: dict[str, Any] = {field.name: GenericAlias(list, field.type) for field in fields(Showing)}
    return {name: TypeAdapter(list[float] if name == "starts" else kind) for name, kind in types.items()}


def _pack_showings(showings: Sequence[Showing]) -> dict[str, Any]:
    """By column. Most have few different values, so each value is kept once, and a showing has its number."""
    values, numbers = {}, []
    for name, adapter in _column_types().items():
        column = (showing.starts.timestamp() if name == "starts" else getattr(showing, name) for showing in showings)
        distinct: dict[object, int] = {}
        numbers.append([distinct.setdefault(value, len(distinct)) for value in column])
        values[name] = adapter.dump_python(list(distinct), mode="json")
    return {"values": values, "numbers": np.array(numbers, dtype=np.int32)}


def _unpack_showings(saved: Mapping[str, Any], zones: Mapping[str, ZoneInfo]) -> Iterator[Showing]:
    columns: dict[str, list[Any]] = {}
    for (name, adapter), numbers in zip(_column_types().items(), saved["numbers"].tolist(), strict=True):
        values = adapter.validate_python(saved["values"][name])
        columns[name] = [values[number] for number in numbers]
    columns["starts"] = list(map(datetime.fromtimestamp, columns["starts"], map(zones.get, columns["cinema_id"])))
    return map(Showing, *columns.values())


def _pack_fingerprints(prints: Sequence[Fingerprint]) -> dict[str, Any]:
    return {
        **{name: np.array([getattr(one, name) for one in prints]) for name in _BY_THEME},
        "vectors": np.array([vector for one in prints for vector in one.vectors]),
        "prints": [
            {name: getattr(one, name) for name in _AS_THEY_ARE}
            | {"basis": one.basis, "directors": sorted(one.directors), "vectors": len(one.vectors)}
            for one in prints
        ],
    }


def _unpack_fingerprints(saved: Mapping[str, Any]) -> Iterator[Fingerprint]:
    vectors = iter(saved["vectors"])
    for row, one in enumerate(saved["prints"]):
        yield Fingerprint(
            basis=Basis(one["basis"]),
            directors=frozenset(one["directors"]),
            vectors=tuple(islice(vectors, one["vectors"])),
            **{name: saved[name][row] for name in _BY_THEME},
            **{name: one[name] for name in _AS_THEY_ARE},
        )
