"""JSON Lines, or one JSON array of objects."""

import json
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from tnb.errors import InputError
from tnb.io import limits
from tnb.io.encodings import TextFile, assumption_note, open_text
from tnb.io.table import ReadOptions, Table, as_text
from tnb.wording import shorten


def read_json(path: Path, source: str, options: ReadOptions) -> Table:
    file = open_text(path, source, options.encoding)
    columns: dict[str, list[Any]] = {}
    numbers = array("q")
    for number, record in _records(file):
        if not isinstance(record, dict):
            raise InputError(
                f"{source}, row {number} holds {shorten(as_text(record))!r}, not an object "
                'such as {"text": "...", "label": "..."}.'
            )
        new_keys = record.keys() - columns.keys()
        limits.check_shape(source, len(columns) + len(new_keys), len(numbers) + 1)
        if new_keys:
            columns |= {key: [None] * len(numbers) for key in record if key in new_keys}
        for key, cells in columns.items():
            cells.append(record.get(key))
        numbers.append(number)
    if not columns:
        raise InputError(f"{source} is empty.")
    notes: list[str] = [assumption_note(source)] if file.assumed else []
    return Table(source, list(columns), list(columns.values()), numbers, notes)


def write_json(file: TextIO, names: list[str], rows: Iterable[Any], as_array: bool) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=as_text).encode
    before = "[\n" if as_array else ""
    for row in rows:
        # JSON has no NaN, and a table means a missing value by it.
        record = {
            name: cell if cell == cell else None for name, cell in zip(names, row, strict=True)
        }
        file.write(before + encode(record) + ("" if as_array else "\n"))
        before = ",\n" if as_array else ""
    if as_array:
        file.write("[]\n" if before == "[\n" else "\n]\n")


def _records(file: TextFile) -> Iterator[tuple[int, Any]]:
    if next(filter(None, map(str.lstrip, file.lines())), "").startswith("["):
        yield from enumerate(_decode("".join(file.lines(None)), file.source, 1), 1)
        return
    for number, line in enumerate(file.lines(), 1):
        if not line.isspace():
            yield number, _decode(line.rstrip(), file.source, number)


def _decode(text: str, source: str, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {line + error.lineno - 1} is not valid JSON ({error.msg}: character "
            f"{error.colno}). Expected one object on each line, or one array of objects."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}, line {line} cannot be read: {error}.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(
            key for key, other in zip(keys, [*record, None], strict=False) if key != other
        )
        raise ValueError(f"the key {repeated!r} appears twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object)
