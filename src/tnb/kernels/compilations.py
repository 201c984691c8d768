"""Tell a caller when numba compiles a function, or loads its machine code from the cache."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event


class _Listener(event.Listener):
    """Calls one function when an event starts, and another when it ends."""

    def __init__(self, before: Callable[[], None], after: Callable[[], None]) -> None:
        self._before = before
        self._after = after

    def on_start(self, started: event.Event) -> None:
        """Call the first function."""
        self._before()

    def on_end(self, ended: event.Event) -> None:
        """Call the second function."""
        self._after()


def around_compilations(
    before: Callable[[], None], after: Callable[[], None]
) -> AbstractContextManager[object]:
    """Return a context in which the two functions are called around each compilation or loading.

    They are called on the thread that does the work, and the pairs of calls may be nested.
    """
    return event.install_listener("numba:compiler_lock", _Listener(before, after))
