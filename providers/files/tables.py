"""Tables as people save them: any common encoding and separator, a title on top, columns in any order."""

import csv
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from engine.errors import MatineeError

MAX_BYTES = 256_000_000
MAX_COLUMNS = 1000
LONGEST_ROW = 300_000  # Characters.
OVERLONG_ROWS_KEPT, OVERLONG_TEXT_KEPT = 1000, 2000
SAMPLE_BYTES = 1_000_000
HEADER_WITHIN_LINES = 50
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",;\t|"
END = "\0end"  # Read after the last line: if it does not come back as a row, an open quote swallowed it.
CODE_FENCE = "```"  # It ends a table that was copied from a chat.
_NOT_ASCII = re.compile(rb"[\x80-\xff]")

# A column's name, and the other headings that mean it, best first: {"title": ("name", "film")}.
Columns = Mapping[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Table:
    name: str  # Of the file, for messages.
    columns: Mapping[str, list[str]]  # The wanted columns that are present. Cells are stripped.
    others: Mapping[str, list[str]]  # The rest, by heading as written, if `keep_others` was set.
    headings: tuple[str, ...]  # Every heading, as written.
    lines: Sequence[int]  # The line of the file on which each row starts.
    overlong: Sequence[int] = ()  # Lines left out because they have more cells than the header.
    overlong_text: Sequence[str] = ()  # The start of each of the first of those, with spaces for separators.

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, column: str) -> bool:
        return column in self.columns

    def __getitem__(self, column: str) -> list[str]:
        """A column's cells. An optional column that is absent reads as empty cells."""
        for found in (self.columns, self.others):
            if column in found:
                return found[column]
        return [""] * len(self)

    def fault(self, row: int, problem: str) -> MatineeError:
        return MatineeError(f"{self.name}, line {self.lines[row]}: {problem}")


def heading_key(heading: str) -> str:
    """What is left of a heading without case, spacing and punctuation: "Watched Date" is "watched_date"."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def read_bytes(path: Path, max_bytes: int = MAX_BYTES) -> bytes:
    """A file's content, unpacked if its name ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise MatineeError(f"{path.name} is not a whole gzip file") from None
    _check_size(data, path.name, max_bytes)
    return data


@contextmanager
def open_text(data: bytes, name: str, newline: str | None = None) -> Iterator[TextIO]:
    """Decoded as it is read, since one emoji makes a whole text take four bytes a character."""
    start = found.start() if (found := _NOT_ASCII.search(data)) else 0  # Plain ASCII tells no encoding from another.
    sample = data[start : start + SAMPLE_BYTES]
    if len(sample) == SAMPLE_BYTES:  # End on a whole character.
        sample = sample.rstrip(bytes(range(0x80, 0x100)))
        sample += b" " * (len(sample) % 2)
    # With no chunk to sample, the library takes the encoding that a BOM names, or else the first that fits.
    match = from_bytes(sample, steps=1, chunk_size=0, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise _not_text(name)
    try:
        yield io.TextIOWrapper(io.BytesIO(data), match.encoding.replace("utf_8", "utf_8_sig"), newline=newline)
    except UnicodeError:
        raise _not_text(name) from None


def decode(data: bytes, name: str) -> str:
    with open_text(data, name, newline="") as file:
        if "\0" in (text := file.read()):
            raise _not_text(name)
        return text


def read_table(
    data: bytes,
    name: str,
    required: Columns,
    optional: Columns | None = None,
    *,
    keep_others: bool = False,
    skip_overlong: bool = False,
    max_bytes: int = MAX_BYTES,
    max_memory: int | None = None,
) -> Table:
    """Find the header and read the rows below it. Empty rows and repeats of the header are passed over.

    `max_memory` is the most bytes that the cells kept may take.
    """
    _check_size(data, name, max_bytes)
    source = _lines(data, name)
    top = list(islice(source, HEADER_WITHIN_LINES))
    wanted = {
        column: [heading_key(h) for h in (column, *more)] for column, more in {**required, **(optional or {})}.items()
    }
    above, separator, headings = _find_header(top, wanted, name)
    places = _place_columns(headings, wanted, name)
    if missing := [column for column in required if column not in places]:
        found = ", ".join(heading for heading in headings if heading)[:200]
        raise MatineeError(f"{name} has no column named {' or '.join(map(repr, missing))}; its header reads: {found}")
    spare = [h for at, h in enumerate(headings) if h and at not in places.values()] if keep_others else []
    other_places = _place_columns(headings, {heading: [heading_key(heading)] for heading in spare}, name)

    cells: dict[int, list[str]] = {at: [] for at in (*places.values(), *other_places.values())}
    appends = [(at, column.append) for at, column in cells.items()]
    width, lines, overlong, memory = len(headings), [], [], 0
    overlong_text: list[str] = []
    for line, row in _rows(chain(top[above:], source), separator, above, name):
        if len(row) < width:
            row += [""] * (width - len(row))
        elif len(row) > width and "".join(row[width:]).strip():
            if not skip_overlong:
                raise MatineeError(
                    f"{name}, line {line}: more cells than the header has; quote any cell with {separator!r} in it"
                )
            overlong.append(line)
            if len(overlong_text) < OVERLONG_ROWS_KEPT:
                overlong_text.append(" ".join(row)[:OVERLONG_TEXT_KEPT])
            continue
        lines.append(line)
        for at, append in appends:
            append(row[at].strip())
        if max_memory and (memory := memory + _memory([row[at] for at in cells])) > max_memory:
            raise MatineeError(f"{name} holds too much text: its cells pass {max_memory / 1e6:g} MB at line {line:,}")
    columns, others = ({column: cells[at] for column, at in found.items()} for found in (places, other_places))
    return Table(name, columns, others, tuple(headings), lines, overlong, overlong_text)


def _lines(data: bytes, name: str) -> Iterator[str]:
    with open_text(data, name) as file:
        while line := file.readline(LONGEST_ROW + 1):
            if "\0" in line:
                raise _not_text(name)
            if len(line) > LONGEST_ROW:
                raise MatineeError(f"{name} has a line that is too long: over {LONGEST_ROW:,} characters")
            yield line


def _not_text(name: str) -> MatineeError:
    return MatineeError(f"{name} is not a text file; save it as CSV (UTF-8)")


def _memory(cells: list[str]) -> int:
    return sys.getsizeof(cells) + sum(map(sys.getsizeof, filter(None, cells)))


def _check_size(data: bytes, name: str, max_bytes: int) -> None:
    if len(data) > max_bytes:
        raise MatineeError(f"{name} is larger than the limit of {max_bytes / 1e6:g} MB")


def _find_header(top: list[str], wanted: Mapping[str, list[str]], name: str) -> tuple[int, str, list[str]]:
    """The first line, and the separator, that give the most wanted columns."""
    best: tuple[tuple[int, int], int, str, list[str]] | None = None
    for at, line in enumerate(top):
        if line.lower().lstrip('"').startswith("sep="):
            continue
        for separator in SEPARATORS:
            row = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True), [])
            headings = [heading.strip() for heading in row]
            while headings and not headings[-1]:
                headings.pop()
            keys = {heading_key(heading) for heading in headings}
            known = sum(not keys.isdisjoint(names) for names in wanted.values())
            # Width only picks the separator within a line, or the likeliest header when no line has a known column.
            rank = (known, len(headings) if best is None or at == best[1] or not known else 0)
            if headings and (best is None or rank > best[0]):
                best = (rank, at, separator, headings)
    if best is None:
        raise MatineeError(f"{name} is empty")
    if len(best[3]) > MAX_COLUMNS:
        raise MatineeError(f"{name} has more than {MAX_COLUMNS} columns")
    return best[1:]


def _place_columns(headings: list[str], wanted: Mapping[str, list[str]], name: str) -> dict[str, int]:
    keys = [heading_key(heading) for heading in headings]
    places = {}
    for column, names in wanted.items():
        if key := next((key for key in names if key in keys), None):
            places[column] = keys.index(key)
            if keys.count(key) > 1:
                raise MatineeError(f"{name} has two columns named {headings[places[column]]!r}; remove or rename one")
    return places


def _rows(lines: Iterator[str], separator: str, above: int, name: str) -> Iterator[tuple[int, list[str]]]:
    row_length = 0

    def bounded() -> Iterator[str]:
        """Quoted line breaks could make one row of a whole file."""
        nonlocal row_length
        for text in lines:
            if (row_length := row_length + len(text)) > 2 * LONGEST_ROW:
                raise csv.Error
            yield text
        yield END

    reader = csv.reader(bounded(), delimiter=separator, skipinitialspace=True)
    line, start = above + 1, above + 1
    try:
        header = next(reader)
        line = above + reader.line_num + 1
        for row in reader:
            start, line, row_length = line, above + reader.line_num + 1, 0
            if row == [END]:
                return
            if row and END in row[-1]:
                break
            if row != header and "".join(row).strip() not in ("", CODE_FENCE):
                yield start, row
    except csv.Error:
        raise MatineeError(f"{name}, line {line}: a cell is too long, or its quote is never closed") from None
    raise MatineeError(f"{name}, line {start}: a quote is opened and never closed")
