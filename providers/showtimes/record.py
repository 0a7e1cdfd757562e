"""What is stored of a source between fetches."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from pydantic import Field, TypeAdapter

from engine.domain.listing import Coverage
from providers.showtimes.source import CinemaListings


@dataclass(frozen=True, slots=True)
class FetchRecord:
    """How the last fetch ended."""

    tried_at: datetime
    cinemas: Annotated[tuple[CinemaListings, ...], Field(alias="bills")]  # Its name in the store.
    problems: tuple[str, ...]
    failure: str
    coverage: Coverage | None = None


class Packer:
    """Turns records into bytes and back. Most fetches change nothing, so the last cinemas are remembered in both forms.

    Each cinema is a JSON line of its own: one call for all would hold the interpreter's lock, and stall every chat.
    """

    def __init__(self) -> None:
        self._cinemas: tuple[CinemaListings, ...] = ()
        self._packed = zlib.compress(b"")

    def pack(self, record: FetchRecord) -> bytes:
        if record.cinemas != self._cinemas:
            write = TypeAdapter(CinemaListings).dump_json
            self._packed = zlib.compress(b"\n".join([write(listed) for listed in record.cinemas]), level=1)
            self._cinemas = record.cinemas
        return TypeAdapter(FetchRecord).dump_json(replace(record, cinemas=()), by_alias=True) + b"\n" + self._packed

    def unpack(self, stored: bytes) -> FetchRecord | None:
        head, _, packed = stored.partition(b"\n")
        try:
            if packed != self._packed:
                read = TypeAdapter(CinemaListings).validate_json
                self._cinemas = tuple([read(line) for line in zlib.decompress(packed).splitlines()])
                self._packed = packed
            return replace(TypeAdapter(FetchRecord).validate_json(head), cinemas=self._cinemas)
        except (ValueError, zlib.error):
            return None
