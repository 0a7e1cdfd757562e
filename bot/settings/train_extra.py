"""Whether the `train` extra, which is torch, is installed."""

from importlib.util import find_spec

HOW_TO_INSTALL = "in Matinee's folder, run `scripts/install train` or `pip install '.[train]'`"


def can_train() -> bool:
    return find_spec("torch") is not None
