"""A user's labelled corpus or table, in the form that the experiments take."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tnb.errors import InputError, near_names
from tnb.io.datasets import read_labelled_numbers, read_labelled_texts
from tnb.study import AVERAGE
from tnb.study.corpora.corpus import Document, NumericTable
from tnb.study.seeds import generator

_READING = ("label", "header", "encoding", "separator", "decimal", "text", "ignore")


def read_corpus(path: str | Path, entry: Mapping[str, Any], name: str, seed: int) -> list[Document]:
    """The labelled rows, each class split once into a training and a test part."""
    texts, labels, notes = read_labelled_texts(path, **_reading_options(entry))
    rows_of = _rows_by_class(labels, notes, path)
    studied = _studied_classes(rows_of, entry.get("classes"), path)
    documents = []
    for label, rows in rows_of.items():
        shuffled = generator(seed, name, "split", label).permutation(rows).tolist()
        n_test = round(len(rows) * entry["test_fraction"])
        topics = frozenset({label} & studied)
        documents += [Document(r + 1, texts[r], topics, i < n_test) for i, r in enumerate(shuffled)]
    return sorted(documents, key=lambda document: document.id)


def read_numeric_table(path: str | Path, entry: Mapping[str, Any]) -> NumericTable:
    """The labelled rows, as one class against the rest."""
    values, features, labels, notes = read_labelled_numbers(path, **_reading_options(entry))
    rows_of = _rows_by_class(labels, notes, path)
    if "positive" not in entry and len(rows_of) > 2:
        raise InputError(
            f"{path} has {len(rows_of)} classes: name one as `positive` in the config."
        )
    positive = _known_class(entry.get("positive", _rarest(rows_of)), rows_of, path)
    others = [label for label in rows_of if label != positive]
    rows = np.array(sorted(row for rows in rows_of.values() for row in rows))
    is_positive = np.isin(rows, rows_of[positive])
    classes = [others[0] if len(others) == 1 else "(the rest)", positive]
    return NumericTable(values[rows], features, is_positive, classes, rows + 1)


def _reading_options(entry: Mapping[str, Any]) -> dict[str, Any]:
    options = {key: entry[key] for key in _READING if key in entry}
    for key in options.keys() & {"text", "ignore"}:
        columns = options[key] if isinstance(options[key], list) else [options[key]]
        options[key] = [str(column) for column in columns]
    return options | ({"label": str(options["label"])} if "label" in options else {})


def _rows_by_class(
    labels: Sequence[str | None], notes: Sequence[str], path: str | Path
) -> dict[str, list[int]]:
    rows_of = defaultdict(list)
    for row, label in enumerate(labels):
        if label is not None:
            rows_of[label].append(row)
    if unlabelled := Counter(labels)[None]:
        notes = [*notes, f"{unlabelled} rows have no label to check against, and are left out."]
    for note in notes:
        print(f"{Path(path).name}: {note}")
    if AVERAGE in rows_of:
        raise InputError(f"{path} has a class {AVERAGE!r}, which the tables reserve. Rename it.")
    if len(rows_of) < 2:
        raise InputError(f"{path} needs labelled rows of at least two classes.")
    return dict(sorted(rows_of.items(), key=lambda item: item[0].casefold()))


def _studied_classes(rows_of: dict[str, list[int]], wanted: Any, path: str | Path) -> set[str]:
    if isinstance(wanted, list):
        return {_known_class(label, rows_of, path) for label in wanted}
    if wanted is None:
        return {_rarest(rows_of)} if len(rows_of) == 2 else set(rows_of)
    chosen = list(rows_of)[wanted.get("from", 1) - 1 : wanted.get("to")]
    if not chosen:
        raise InputError(f"{path} has {len(rows_of)} classes, so `classes: {wanted}` leaves none.")
    return set(chosen)


def _rarest(rows_of: dict[str, list[int]]) -> str:
    return min(rows_of, key=lambda label: len(rows_of[label]))


def _known_class(label: Any, rows_of: dict[str, list[int]], path: str | Path) -> str:
    for known in rows_of:
        if known.casefold() == str(label).strip().casefold():
            return known
    raise InputError(f"{path} has no class {label!r}. {near_names(label, rows_of)}")
