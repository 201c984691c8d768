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
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Piece = TypeVar("Piece")
Answer = TypeVar("Answer")
_WORKER_NAME = "tnb-worker"
_BLAS_LIMIT_LOCK = threading.Lock()


def usable_threads() -> int:
    """Return how many threads to use: OMP_NUM_THREADS, or else the cores open to this process."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    if limit.isdecimal() and int(limit) > 0:
        return int(limit)
    return int(import_module("joblib").cpu_count())  # it knows of a container's quota


def map_in_threads(work: Callable[[Piece], Answer], pieces: Iterable[Piece]) -> list[Answer]:
    """Call `work` on each piece, on several threads, and return the answers in the pieces' order.

    Meanwhile the libraries for linear algebra are limited to one thread. A call from one of the
    worker threads does all its pieces there, so nesting adds no threads.
    """
    pieces = list(pieces)
    with one_blas_thread():
        n_threads = usable_threads() if len(pieces) > 1 and _may_start_threads() else 1
        if n_threads == 1:
            return list(map(work, pieces))
        # Some libraries keep a limit for each thread, so each piece sets it again.
        limited_work = one_blas_thread()(work)
        with ThreadPoolExecutor(n_threads, _WORKER_NAME) as workers:
            return list(workers.map(limited_work, pieces))


def row_blocks(n_rows: int, size: int) -> list[slice]:
    """Return the slices that cut `n_rows` rows into blocks of at most `size`.

    The last slice may end beyond `n_rows`. No rows give one empty block, so that there is always an
    answer to join.
    """
    return [slice(start, start + size) for start in range(0, max(n_rows, 1), size)]


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit the libraries for linear algebra to one thread within the block.

    The rounding of their sums depends on how many threads they use.
    """
    libraries = _blas_libraries()
    with ExitStack() as limits:
        # A limit may be the whole process's. Whoever finds one set must not restore that later.
        with _BLAS_LIMIT_LOCK:
            if any(library.num_threads != 1 for library in libraries.lib_controllers):
                limits.enter_context(libraries.limit(limits=1))
        yield


def _may_start_threads() -> bool:
    """Tell whether a pool of workers may start: not in a worker, nor after the main thread ends."""
    is_worker = threading.current_thread().name.startswith(_WORKER_NAME)
    # Once the main thread has ended, Python starts no pool.
    return not is_worker and threading.main_thread().is_alive()


@cache
def _blas_libraries() -> ThreadpoolController:
    """Return a controller of the threads of NumPy's and SciPy's libraries for linear algebra."""
    import_module("scipy.linalg")  # it brings a library of its own
    return ThreadpoolController().select(user_api="blas")
