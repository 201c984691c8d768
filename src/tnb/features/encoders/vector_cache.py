"""Embeddings on disk by text, in one SQLite file for each model. Losing it costs only time."""

import hashlib
import sqlite3
import warnings
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np

from tnb.core.arrays import Singles

_TABLE = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, checksum INTEGER, vector BLOB)"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_WAIT_SECONDS = 30


def default_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("tnb-embeddings", appauthor=False)


class VectorCache:
    """Each write is committed, so a killed run keeps what it had done. Texts are kept as hashes."""

    def __init__(self, path: Path) -> None:
        self._path, self._is_usable = path, True
        self._database: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._close()

    def read(self, texts: Sequence[str]) -> dict[str, Singles]:
        text_of = {_key(text): text for text in texts}
        marks = ",".join("?" * len(text_of))
        query = f"SELECT key, checksum, vector FROM vectors WHERE key IN ({marks})"
        rows = self._attempt(lambda database: database.execute(query, list(text_of)).fetchall())
        # SQLite notices damage to its structure, and the checksum that to a vector.
        return {
            text_of[key]: np.frombuffer(vector, "<f4")
            for key, checksum, vector in rows or ()
            if key in text_of and type(vector) is bytes and checksum == zlib.crc32(key + vector)
        }

    def write(self, vectors: Mapping[str, Singles]) -> None:
        pairs = ((_key(text), vector.astype("<f4").tobytes()) for text, vector in vectors.items())
        rows = [(key, zlib.crc32(key + vector), vector) for key, vector in pairs]
        statement = "INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)"
        self._attempt(lambda database: database.executemany(statement, rows))

    def _attempt(self, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """A damaged file is started anew, and one that cannot be written is done without."""
        for is_anew in (False, True) if self._is_usable else ():
            try:
                if is_anew:
                    self._path.unlink(missing_ok=True)
                with self._opened() as database:
                    return work(database)
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                self._close()
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                if is_anew or isinstance(error, OSError) or code not in _DAMAGED:
                    self._is_usable = False
                    problem = f"Embeddings cannot be kept in {self._path} ({error})"
                    warnings.warn(f"{problem}, so the next run makes them again.", stacklevel=2)
                    break
        return None

    def _opened(self) -> sqlite3.Connection:
        if self._database is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, timeout=_WAIT_SECONDS)
            # The checksums stand in for waiting on the disk.
            self._database.execute("PRAGMA synchronous = OFF")
            self._database.execute(_TABLE)
        return self._database

    def _close(self) -> None:
        if self._database is not None:
            self._database.close()
        self._database = None


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()
