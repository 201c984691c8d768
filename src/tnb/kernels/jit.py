"""The decorator that compiles a kernel and caches the machine code.

Numba's own cache notices changes to a function's file only, and returns wrong results when a
callee in another file changes. So each module gets a folder named by the hash of all it imports.
"""

import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from tnb.core.source_hash import source_hash
from tnb.kernels.cache import HealingCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels release the GIL and start no threads: callers spread pieces of work over threads.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_NOT_KEPT = "Name a writable folder in NUMBA_CACHE_DIR to do that only once."


class _CompileNotice(event.Listener):
    """Compiling takes seconds, so whoever listens to the package's log is told why, once."""

    is_given = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""  # generated code has none
        if not self.is_given and module.startswith("tnb."):
            self.is_given = True
            kept = "This happens once after an install." if cache_root() else _NOT_KEPT
            logging.getLogger("tnb").info("Compiling for this processor. %s", kept)

    def on_end(self, ended: Any) -> None:
        """The next message shows that it is done."""


event.register("numba:compile", _CompileNotice())


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    compiled: Any = numba.njit(**_OPTIONS)(function)
    root = cache_root()
    # Given a folder that it cannot make, Numba would turn to its own cache.
    if root and _is_writable(folder := root / source_hash(function.__module__)):
        config: Any = numba.config
        previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled._cache = HealingCache(function)
        finally:
            config.CACHE_DIR = previous
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call. It is cached as part of them."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


@cache
def cache_root() -> Path | None:
    """The first usable of NUMBA_CACHE_DIR, the user's cache and a private temporary folder."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    for base in (os.environ.get("NUMBA_CACHE_DIR"), user_cache):
        if base and not str(base).startswith("~") and _is_writable(Path(base) / "tnb-kernels"):
            return Path(base) / "tnb-kernels"
    try:
        shared = Path(tempfile.gettempdir()) / f"tnb-kernels-{os.getuid()}"
    except (AttributeError, OSError):  # Windows has no user ids, and a full disk no such folder
        return None
    # Cached code is executed, so a folder that another user made or can write to will not do.
    if _is_writable(shared):
        status = shared.lstat()
        if status.st_uid == os.getuid() and not status.st_mode & 0o022:
            return shared
    return None


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
