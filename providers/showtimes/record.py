"""What is stored of a source between fetches."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from engine.domain.listing import Coverage
from providers.showtimes.source import Bill


@dataclass(frozen=True, slots=True)
class Record:
    """How the last fetch ended."""

    tried_at: datetime
    bills: tuple[Bill, ...]
    problems: tuple[str, ...]
    failure: str
    coverage: Coverage | None = None


class Packer:
    """Turns records into bytes and back. Most fetches change no bill, so the last bills are remembered in both forms.

    Each bill is a JSON line of its own: one call for them all would hold the interpreter's lock, and stall every chat.
    """

    def __init__(self) -> None:
        self._bills: tuple[Bill, ...] = ()
        self._packed = zlib.compress(b"")

    def pack(self, record: Record) -> bytes:
        if record.bills != self._bills:
            write = TypeAdapter(Bill).dump_json
            self._packed = zlib.compress(b"\n".join([write(bill) for bill in record.bills]), level=1)
            self._bills = record.bills
        return TypeAdapter(Record).dump_json(replace(record, bills=())) + b"\n" + self._packed

    def unpack(self, stored: bytes) -> Record | None:
        head, _, packed = stored.partition(b"\n")
        try:
            if packed != self._packed:
                read = TypeAdapter(Bill).validate_json
                self._bills = tuple([read(line) for line in zlib.decompress(packed).splitlines()])
                self._packed = packed
            return replace(TypeAdapter(Record).validate_json(head), bills=self._bills)
        except (ValueError, zlib.error):
            return None
