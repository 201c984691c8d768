"""A review's own copy of its rows. Those that were read together are one batch."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.arrays import Singles
from tnb.io.collection import combine
from tnb.io.datasets import Dataset, joined_texts
from tnb.io.formats.json_lines import exact_number
from tnb.io.table import Table, as_json, as_text, encodable, fold
from tnb.review.duplicates import Duplicate, find_duplicates
from tnb.review.store import Tables

_DECODER = json.JSONDecoder(parse_float=exact_number)


class StoredRows:
    def __init__(self) -> None:
        self.batches: list[Table] = []
        self.paths: list[Path] = []  # of the inputs, which an export must not replace
        self.text_columns: list[list[int]] = []  # of each batch
        self.texts: list[str] = []
        self.duplicates: dict[int, Duplicate] = {}
        self.vectors: Singles = np.zeros((0, 0), np.float32)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def files(self) -> list[str]:
        """Where each row came from."""
        return [origin for table in self.batches for origin in table.origins]

    def catch_up(self, file: Tables) -> None:
        if not (new := [json.loads(body) for (body,) in file.read("batches", len(self.batches))]):
            return
        records, vectors = list(file.read("rows", len(self))), []
        ends = list(accumulate(batch["rows"] for batch in new))
        file.expect(len(records) == ends[-1], "some of its rows are missing")
        for row, (*_, original, reason, vector) in enumerate(records, len(self)):
            vectors.append(vector)
            if original is not None:
                self.duplicates[row] = Duplicate(original, reason)
        for batch, end in zip(new, ends, strict=True):
            self.batches.append(table := _table(batch, records[end - batch["rows"] : end]))
            self.paths += map(Path, batch["paths"])
            self.text_columns.append(batch["text"])
            self.texts += joined_texts(table, batch["text"])
        added = np.frombuffer(b"".join(vectors), "<f4").reshape(len(records), len(vectors[0]) // 4)
        self.vectors = np.concatenate([self.vectors, added]) if len(self.vectors) else added.copy()

    def duplicates_among(self, data: Dataset) -> dict[int, Duplicate]:
        """Of rows that are about to be added, by their future positions."""
        dois = [doi for table in (*self.batches, data.table) for doi in _dois(table)]
        found = find_duplicates([*self.texts, *(data.texts or ())], dois, len(self))
        return {
            row: new._replace(of=self.duplicates.get(new.of, new).of) for row, new in found.items()
        }

    def store(
        self, file: Tables, data: Dataset, vectors: Singles, duplicates: dict[int, Duplicate]
    ) -> None:
        table = data.table
        batch = {"names": table.names, "text": data.columns, "rows": len(table)}
        files = {Path(origin) for origin in table.origins or [table.source]}
        batch["paths"] = sorted(str(path.resolve()) for path in files if path.exists())
        file.append("batches", [[json.dumps(batch)]])

        def records() -> Iterator[list[Any]]:
            for row, cells in enumerate(zip(*table.columns, strict=True)):
                place = encodable(table.origin(row)), int(table.row_numbers[row])
                reference = json.dumps(table.references[row] if table.references else None)
                duplicate = duplicates.get(len(self) + row, (None, None))
                vector = vectors[row].astype("<f4").tobytes()
                yield [*place, encodable(as_json(cells)), reference, *duplicate, vector]

        file.append("rows", records())

    def locate(self, row: int) -> tuple[int, int]:
        """The row's batch, and its place there."""
        batch = 0
        while row >= len(self.batches[batch]):
            row, batch = row - len(self.batches[batch]), batch + 1
        return batch, row

    def cells(self, row: int) -> dict[str, Any]:
        batch, row = self.locate(row)
        table = self.batches[batch]
        return {name: cells[row] for name, cells in zip(table.names, table.columns, strict=True)}

    def table(self) -> Table:
        whole = combine(self.batches, []) if len(self.batches) > 1 else self.batches[0]
        return replace(whole, origins=self.files if len(set(self.files)) > 1 else ())


def _table(batch: dict[str, Any], records: list[list[Any]]) -> Table:
    files, numbers, cells, references, *_ = zip(*records, strict=True)
    columns: list[Any] = list(zip(*map(_DECODER.decode, cells), strict=True))
    table = Table(files[0], batch["names"], columns, numbers, origins=files)
    if set(references) != {"null"}:
        table.references = list(map(json.loads, references))
    return table


def _dois(table: Table) -> list[str]:
    named = dict(zip(map(fold, table.names), table.columns, strict=True))
    return list(map(as_text, named.get("doi", [""] * len(table))))
