"""One measured line of the report."""

from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"  # The reference data, which is not part of the project.


@dataclass(frozen=True, slots=True)
class Figure:
    work: str
    ours: str
    beside: str = ""  # The peer and its figure, from the same run.
    target: str = ""
    met: bool | None = None
