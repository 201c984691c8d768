"""The decorators that compile a function with numba, and cache its machine code."""

import logging
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numba
from numba.core import event

from tnb.kernels.cache import cache_root, open_cache

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# Kernels release the GIL and start no threads: callers spread pieces of work over threads.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorate a function that Python calls, so that numba compiles it on its first call.

    The machine code is cached on disk if a folder can be written. It releases the GIL, and divides
    by zero as NumPy does, without raising.
    """
    compiled = numba.njit(**_OPTIONS)(function)
    cache = open_cache(function)
    if cache is not None:
        compiled._cache = cache
    return compiled


def subroutine(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Decorate a function that only kernels call, so that numba compiles it with them.

    Python cannot call the result. Its machine code is cached as part of its callers'.
    """
    options = _OPTIONS.copy()
    options["no_cpython_wrapper"] = True
    return numba.njit(**options)(function)


class _CompileNotice(event.Listener):
    """Tells the package's log, once, that kernels are being compiled, since that takes seconds."""

    has_told = False

    def on_start(self, started: event.Event) -> None:
        """Log the notice if this is the first of the package's functions that numba compiles."""
        module = started.data["dispatcher"].py_func.__module__ or ""  # generated code has none
        if self.has_told or not module.startswith("tnb."):
            return
        self.has_told = True
        if cache_root():
            advice = "This happens once after an install."
        else:
            advice = "Name a writable folder in NUMBA_CACHE_DIR to do that only once."
        logging.getLogger("tnb").info("Compiling for this processor. %s", advice)

    def on_end(self, ended: event.Event) -> None:
        """Log nothing when a compilation ends, since the next message shows that it is done."""


event.register("numba:compile", _CompileNotice())
