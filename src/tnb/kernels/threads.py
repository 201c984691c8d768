"""Use the cores, with the same result for any number of them.

Work is cut into pieces that do not depend on the number of threads, and one thread does each.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

import numba
from threadpoolctl import ThreadpoolController

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")
_WORKER = "tnb-worker"


def usable_threads() -> int:
    """The cores that this process may run on, unless OMP_NUM_THREADS names a number."""
    config: Any = numba.config
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else int(config.NUMBA_NUM_THREADS)


def in_threads(work: Callable[[Piece], Answer], pieces: Iterable[Piece]) -> list[Answer]:
    """The answers, in the order of the pieces. Work that is on a thread already stays there."""
    pieces = list(pieces)
    n_threads = min(usable_threads(), len(pieces))
    with one_blas_thread():
        if n_threads < 2 or threading.current_thread().name.startswith(_WORKER):
            return list(map(work, pieces))
        with ThreadPoolExecutor(n_threads, _WORKER) as workers:
            return list(workers.map(work, pieces))


def row_blocks(n_rows: int, size: int) -> list[slice]:
    """No rows give one empty block, so that there is always an answer to join."""
    return [slice(start, start + size) for start in range(0, max(n_rows, 1), size)]


class _BlasLimit:
    """The limit belongs to the whole process, so it is lifted when its last holder is done."""

    lock, holders = threading.Lock(), 0
    limit: Any = None


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Sums in the libraries for linear algebra depend on how many threads those use."""
    with _BlasLimit.lock:
        if not _BlasLimit.holders:
            _BlasLimit.limit = _blas_libraries().limit(limits=1)
        _BlasLimit.holders += 1
    try:
        yield
    finally:
        with _BlasLimit.lock:
            _BlasLimit.holders -= 1
            if not _BlasLimit.holders:
                _BlasLimit.limit.restore_original_limits()


@cache
def _blas_libraries() -> Any:
    import_module("scipy.linalg")  # it brings a library of its own
    return ThreadpoolController().select(user_api="blas")
