"""Garbage collection in the processes that this package starts. A user's program keeps its own."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def collect_garbage_seldom() -> None:
    """Make Python's garbage collector run seldom in this process, and skip its last run at exit.

    In a run of a second or two, hunting for cycles among the imports takes a fifth of the time.
    """
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
