"""Use the cores, with the same result for any number of them.

Work is cut into pieces that do not depend on the number of threads, and one thread does each.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")
_WORKER = "tnb-worker"
_SETTING_LIMIT = threading.Lock()


def usable_threads() -> int:
    """The cores that this process may run on, unless OMP_NUM_THREADS names a number."""
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit):
        return int(limit)
    return int(import_module("joblib").cpu_count())  # it knows of a container's quota


def in_threads(work: Callable[[Piece], Answer], pieces: Iterable[Piece]) -> list[Answer]:
    """The answers, in the order of the pieces. Work that is on a thread already stays there."""
    pieces = list(pieces)
    is_worker = threading.current_thread().name.startswith(_WORKER)
    # Once the main thread has ended, Python starts no pool.
    stays = len(pieces) < 2 or is_worker or not threading.main_thread().is_alive()
    with one_blas_thread():
        if stays or (n_threads := usable_threads()) == 1:
            return list(map(work, pieces))
        with ThreadPoolExecutor(n_threads, _WORKER) as workers:
            return list(workers.map(one_blas_thread()(work), pieces))  # some limits are by thread


def row_blocks(n_rows: int, size: int) -> list[slice]:
    """No rows give one empty block, so that there is always an answer to join."""
    return [slice(start, start + size) for start in range(0, max(n_rows, 1), size)]


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Sums in the libraries for linear algebra depend on how many threads those use."""
    libraries = _blas_libraries()
    with ExitStack() as limits:
        # A limit may be the whole process's. Whoever finds one set must not restore that later.
        with _SETTING_LIMIT:
            if any(library.num_threads != 1 for library in libraries.lib_controllers):
                limits.enter_context(libraries.limit(limits=1))
        yield


@cache
def _blas_libraries() -> Any:
    import_module("scipy.linalg")  # it brings a library of its own
    return ThreadpoolController().select(user_api="blas")
