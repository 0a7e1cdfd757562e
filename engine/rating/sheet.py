"""A table of numbers with a row for each film, in the two layouts that suit picking rows and scanning them all."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Sheet = NDArray[np.void]  # A record for each film.


def sheet_of(**fields: NDArray[Any]) -> Sheet:
    kinds = {name: values.dtype if values.dtype.kind in "iu" else np.float32 for name, values in fields.items()}
    layout = np.dtype([(name, kinds[name], values.shape[1:]) for name, values in fields.items()], align=True)
    sheet = np.zeros(len(fields["place"]), layout)
    for name, values in fields.items():
        sheet[name] = values
    return sheet


class Columns:
    """A sheet with each field in one piece of memory, which is several times quicker to scan."""

    def __init__(self, sheet: Sheet) -> None:
        self._fields = {name: np.asfortranarray(sheet[name]) for name in sheet.dtype.names or ()}
        self._length = len(sheet)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._fields[name]

    def __len__(self) -> int:
        return self._length


Films = Sheet | Columns
