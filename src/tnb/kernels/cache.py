"""Numba's cache of machine code, made harmless when it is damaged or cannot be written."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys
from numba.core.serialize import dumps


class HealingCache(FunctionCache):
    """What cannot be loaded is compiled again, and saved if there is room."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first load its whole compiler, which takes longer than many a command's work.
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            try:
                self.flush()
            except OSError:
                self.disable()  # saving would read the damaged index again
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


class _CheckedFiles(IndexDataCacheFile):
    """Damaged machine code may still unpickle, and then crash or give wrong numbers."""

    def save(self, key: Any, data: Any) -> None:
        code = dumps(data)
        super().save(key, (key, zlib.crc32(code), code))

    def load(self, key: Any) -> Any:
        if (entry := super().load(key)) is None:
            return None
        # The index is written first, so after a failed save it may name another signature's file.
        saved_key, checksum, code = entry
        return pickle.loads(code) if (saved_key, checksum) == (key, zlib.crc32(code)) else None
