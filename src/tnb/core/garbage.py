"""For the processes that this package starts itself. A user's own program keeps its settings."""

import atexit
import gc


def collect_garbage_seldom() -> None:
    """In a run of a second or two, hunting for cycles among the imports takes a fifth of it."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
