"""A table of numbers with a row for each film."""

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
