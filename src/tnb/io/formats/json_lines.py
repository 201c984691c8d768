"""JSON Lines, or one JSON array of objects, which an object may wrap."""

import json
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TextIO

from tnb.core.errors import InputError
from tnb.core.wording import quoted, shorten
from tnb.io import limits
from tnb.io.cells import as_json, as_text, exact_number, fold
from tnb.io.formats.encodings import TextFile
from tnb.io.table import NoRowsError, ReadOptions, Table

_DEEPEST = 100


def read_json(file: TextFile, options: ReadOptions) -> Table:
    source = file.source
    columns: dict[str, list[Any]] = {}
    numbers = array("q")
    notes: list[str] = []
    for number, record in _records(file, options, notes):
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
        raise NoRowsError(f"{source} is empty.")
    return Table(source, list(columns), list(columns.values()), numbers, notes)


def write_json(file: TextIO, names: list[str], rows: Iterable[Any], as_array: bool) -> None:
    before = "[\n" if as_array else ""
    for row in rows:
        file.write(
            before + as_json(dict(zip(names, row, strict=True))) + ("" if as_array else "\n")
        )
        before = ",\n" if as_array else ""
    if as_array:
        file.write("[]\n" if before == "[\n" else "\n]\n")


def _records(file: TextFile, options: ReadOptions, notes: list[str]) -> Iterator[tuple[int, Any]]:
    first, *more = list(islice(filter(None, map(str.strip, file.lines())), 2)) or [""]
    opens_an_object = first.startswith("{") and first.endswith(("{", "[", ","))
    if first.startswith("[") or opens_an_object or (first.startswith("{") and not more):
        whole = _decode("".join(file.lines(None)), file.source, 1)
        rows = whole if isinstance(whole, list) else _unwrapped(whole, file.source, options, notes)
        yield from enumerate(rows, 1)
        return
    for number, line in enumerate(file.lines(), 1):
        if not line.isspace():
            yield number, _decode(line.rstrip(), file.source, number)


def _unwrapped(whole: dict[str, Any], source: str, options: ReadOptions, notes: list[str]) -> Any:
    """The rows of a file that is one object: the object itself, or the one list in it."""
    plain = {fold(key) for key, value in whole.items() if not isinstance(value, list | dict)}
    lists = [k for k, v in whole.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(plain) == len(whole) or plain & set(map(fold, options.wanted)):
        return [whole]
    if len(lists) != 1:
        raise InputError(
            f"{source} holds one JSON object, with the keys {quoted(list(whole))}, and not one "
            "list of rows. Save it with an object for each row, as orient='records' does in pandas."
        )
    if others := [key for key in whole if key not in lists]:
        notes.append(f"Read the rows under {lists[0]!r}, and left out {quoted(others)}.")
    return whole[lists[0]]


def _decode(text: str, source: str, line: int) -> Any:
    try:
        value = _DECODER.decode(text)
        # Writing takes more of the stack than reading, and must not be the one to fail.
        if text.count("[") + text.count("{") > _DEEPEST:
            _check_depth(value)
        return value
    except json.JSONDecodeError as error:
        raise InputError(
            f"{source}, line {line + error.lineno - 1} is not valid JSON ({error.msg}: character "
            f"{error.colno}). Expected one object on each line, or one array of objects."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}, line {line} cannot be read: {error}.") from None


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(_DEEPEST):
        nested = (x.values() if type(x) is dict else x for x in level if type(x) in (dict, list))
        level = [item for items in nested for item in items]
    if level:
        raise ValueError(f"it is nested more than {_DEEPEST} deep")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(
            key for key, other in zip(keys, [*record, None], strict=False) if key != other
        )
        raise ValueError(f"the key {repeated!r} appears twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=exact_number)
