"""Python's own settings, for a process whose event loop must never wait long."""

import gc
import sys

# A turn gives up the interpreter at each of hundreds of array operations, as the store does at each row. While a
# refresh computes in its thread, they wait this long every time to get it back.
SWITCH_SECONDS = 0.0002
# The collector stops every thread. Its young passes are kept short, and the full one, which takes a fifth of a second
# over London's listings, comes about once a day.
GC_THRESHOLDS = (2000, 5, 2000)


def tune_for_serving() -> None:
    """Call it once all is loaded, as what exists by then is never collected."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
