"""A review's file: SQLite tables that are only ever appended to, with a checksum on each record."""

import errno
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.io.readers import missing_file_error
from tnb.io.replacing import check_target

FORMAT = 1
_SQLITE, _APPLICATION = b"SQLite format 3\0", b"tnbr"
_WAIT_SECONDS = 60
_TABLES = {
    "settings": "body TEXT",
    "batches": "body TEXT",
    "rows": "file TEXT, number INTEGER, cells TEXT, reference TEXT, duplicate_of INTEGER, "
    "reason TEXT, vector BLOB",
    "offers": "decisions_before INTEGER, rows TEXT, chosen_by TEXT",
    "outputs": "sha256 TEXT",
    "decisions": "time TEXT, action TEXT, row INTEGER, value TEXT, chosen_by TEXT",
}
_ERRNOS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_READONLY: errno.EROFS,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
    sqlite3.SQLITE_PERM: errno.EACCES,
}
# Closing any handle on a file drops the whole process's locks on it, so threads take turns.
_TURN = threading.RLock()


class Tables:
    """The file during one transaction. Each table numbers its records from 0."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def read(self, table: str, start: int = 0) -> Iterator[list[Any]]:
        found = self._database.execute(f"SELECT * FROM {table} WHERE id >= ? ORDER BY id", [start])
        for expected, (number, *values, checksum) in enumerate(found, start):
            is_whole = number == expected and checksum == _checksum(number, values)
            self.expect(is_whole, f"record {expected} of its {table} is not as written")
            yield values

    def append(self, table: str, records: Iterable[Sequence[Any]]) -> None:
        numbered = enumerate(records, self.size(table))
        marks = ", ".join("?" * (_TABLES[table].count(",") + 3))
        self._database.executemany(
            f"INSERT INTO {table} VALUES ({marks})",
            ((number, *values, _checksum(number, values)) for number, values in numbered),
        )

    def size(self, table: str) -> int:
        (last,) = self._database.execute(f"SELECT max(id) FROM {table}").fetchone()
        return 0 if last is None else int(last) + 1

    def check(self) -> None:
        verdict = self._database.execute("PRAGMA quick_check(1)").fetchone()
        self.expect(verdict == ("ok",), "its pages do not fit together")

    @staticmethod
    def expect(holds: bool, damage: str) -> None:
        if not holds:
            raise sqlite3.DatabaseError(damage)


def check_new(path: Path, inputs: Iterable[Any] = ()) -> None:
    check_target(path, inputs)
    if path.exists():
        raise InputError(f"{path} exists already. Open it, or choose another name.")


@contextmanager
def new_file(path: Path) -> Iterator[Tables]:
    """The file appears only once it is whole."""
    with atomic_path(path) as scratch:
        with _failures_of(path), closing(sqlite3.connect(scratch, isolation_level=None)) as file:
            file.executescript(_schema())
            yield Tables(file)
            file.execute("COMMIT")
        check_new(path)
        # SQLite would play a deleted review's journal back into this one.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)


@contextmanager
def transaction(path: Path, writes: bool = False) -> Iterator[Tables]:
    """When the block has ended without an error, what it appended is on the disk."""
    with _TURN:
        _check_header(path)
        address = f"{path.resolve().as_uri()}?mode=rw"
        with (
            _failures_of(path),
            closing(sqlite3.connect(address, _WAIT_SECONDS, 0, None, uri=True)) as file,
        ):
            file.execute("PRAGMA trusted_schema = OFF")
            file.execute("PRAGMA synchronous = EXTRA")
            file.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield Tables(file)
            file.execute("COMMIT")


def is_review(path: Path) -> bool:
    with _TURN:
        return bool(_header(path))


def _header(path: Path) -> bytes:
    """Empty, unless the file is a review."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        header = file.read(100)
    return header if header.startswith(_SQLITE) and header[68:72] == _APPLICATION else b""


def _check_header(path: Path) -> None:
    """SQLite itself could change a file that is not ours, by recovering or converting it."""
    if not path.exists():
        raise missing_file_error(path)
    if not (header := _header(path)):
        raise InputError(f"{path} is not a review of transductive-bayes, or its start is damaged.")
    if (number := int.from_bytes(header[60:64])) != FORMAT:
        raise InputError(
            f"{path} has review format {number}, and this release reads format {FORMAT}. "
            "Upgrade transductive-bayes."
        )


@contextmanager
def _failures_of(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise OSError(errno.EBUSY, "Another program keeps it locked", str(path)) from None
        if code in _ERRNOS:
            raise OSError(_ERRNOS[code], os.strerror(_ERRNOS[code]), str(path)) from None
        reason = ascii(str(error)[:80])[1:-1]
        raise InputError(f"{path} is damaged ({reason}). Restore a copy of it.") from None


def _schema() -> str:
    statements = [
        "PRAGMA journal_mode = OFF",  # a scratch file needs none, and the setting is not stored
        "BEGIN",
        f"PRAGMA application_id = {int.from_bytes(_APPLICATION)}",
        f"PRAGMA user_version = {FORMAT}",
    ]
    for table, columns in _TABLES.items():
        statements.append(f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns}, checksum)")
        statements += [
            f"CREATE TRIGGER no_{verb}_of_{table} BEFORE {verb} ON {table} "
            "BEGIN SELECT RAISE(ABORT, 'A review is only appended to'); END"
            for verb in ("update", "delete")
        ]
    return ";\n".join(statements)


def _checksum(number: int, values: Sequence[Any]) -> int:
    parts = (value if type(value) is bytes else str(value).encode() for value in (number, *values))
    return zlib.crc32(b"\0".join(parts))
