"""What is stored of a source between fetches."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from engine.domain.listing import Coverage
from providers.showtimes.source import CinemaListings


@dataclass(frozen=True, slots=True)
class FetchRecord:
    """How the last fetch ended."""

    tried_at: datetime
    bills: tuple[CinemaListings, ...]
    problems: tuple[str, ...]
    failure: str
    coverage: Coverage | None = None


class Packer:
    """Turns records into bytes and back. Most fetches change no bill, so the last bills are remembered in both forms.

    Each bill is a JSON line of its own: one call for them all would hold the interpreter's lock, and stall every chat.
    """

    def __init__(self) -> None:
        self._bills: tuple[CinemaListings, ...] = ()
        self._packed = zlib.compress(b"")

    def pack(self, record: FetchRecord) -> bytes:
        if record.bills != self._bills:
            write = TypeAdapter(CinemaListings).dump_json
            self._packed = zlib.compress(b"\n".join([write(bill) for bill in record.bills]), level=1)
            self._bills = record.bills
        return TypeAdapter(FetchRecord).dump_json(replace(record, bills=())) + b"\n" + self._packed

    def unpack(self, stored: bytes) -> FetchRecord | None:
        head, _, packed = stored.partition(b"\n")
        try:
            if packed != self._packed:
                read = TypeAdapter(CinemaListings).validate_json
                self._bills = tuple([read(line) for line in zlib.decompress(packed).splitlines()])
                self._packed = packed
            return replace(TypeAdapter(FetchRecord).validate_json(head), bills=self._bills)
        except (ValueError, zlib.error):
            return None
