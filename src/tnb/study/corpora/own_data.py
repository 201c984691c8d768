"""A user's labelled corpus or table, in the form that the experiments take, with its notes."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from tnb.errors import InputError
from tnb.io.datasets import Dataset, Source, read_dataset
from tnb.io.labels import Labels, find_class, read_training_labels
from tnb.messages import Option
from tnb.study import AVERAGE
from tnb.study.corpora.corpus import Document, NumericTable
from tnb.study.seeds import generator


def read_corpus(entry: Mapping[str, Any], name: str, seed: int) -> tuple[list[Document], list[str]]:
    """The labelled rows, each class split once into a training and a test part."""
    data, labels = _read(entry, "counts")
    studied, texts, documents = _studied_classes(labels, entry), data.texts or [], []
    for code, label in enumerate(labels.classes):
        members, topics = np.flatnonzero(labels.codes == code), frozenset({label} & studied)
        rows = generator(seed, name, "split", label).permutation(members).tolist()
        n_test = round(len(rows) * entry["test_fraction"])
        documents += [Document(r + 1, texts[r], topics, i < n_test) for i, r in enumerate(rows)]
    return sorted(documents, key=lambda document: document.id), data.table.notes


def read_numeric_table(entry: Mapping[str, Any]) -> tuple[NumericTable, list[str]]:
    """The labelled rows, as one class against the rest."""
    data, labels = _read(entry, "numbers")
    classes, names = labels.classes, data.table.names
    if "positive" not in entry and len(classes) > 2:
        problem = f"{entry['path']} has {len(classes)} classes: name one as "
        raise InputError(problem, Option("positive"), ".")
    code = find_class(entry.get("positive", _rarest(labels)), classes)
    sides = [classes[1 - code] if len(classes) == 2 else "(the rest)", classes[code]]
    features = [names[column].strip() or f"column_{column + 1}" for column in data.columns]
    rows = np.flatnonzero(labels.codes >= 0)
    about = features, labels.codes[rows] == code, sides, rows + 1, list(data.categories)
    return NumericTable(data.X[rows], *about), data.table.notes


def _read(entry: Mapping[str, Any], features: str) -> tuple[Dataset, Labels]:
    options = {field.name: entry[field.name] for field in fields(Source) if field.name in entry}
    source = Source(entry["path"], **options)
    if source.features != features:
        raise InputError(f"{entry['path']}: a corpus needs ", Option("text"), "; a table has none.")
    data = read_dataset(source)
    labels = read_training_labels(data.table, data.label_column, source.unlabeled)
    if AVERAGE in labels.classes:
        raise InputError(f"{entry['path']} has a class {AVERAGE!r}, which the tables reserve.")
    if unlabelled := np.sum(labels.codes < 0):
        data.table.note(f"{unlabelled} rows have no label to check against, and are left out.")
    return data, labels


def _studied_classes(labels: Labels, entry: Mapping[str, Any]) -> set[str]:
    classes, wanted = labels.classes, entry.get("classes")
    if isinstance(wanted, list):
        return {classes[find_class(label, classes)] for label in wanted}
    if wanted is None:
        return {_rarest(labels)} if len(classes) == 2 else set(classes)
    chosen = sorted(classes, key=str.casefold)[wanted.get("from", 1) - 1 : wanted.get("to")]
    if not chosen:
        problem = f"{entry['path']} has {len(classes)} classes, so "
        raise InputError(problem, Option("classes", wanted), " leaves none.")
    return set(chosen)


def _rarest(labels: Labels) -> str:
    sizes = dict(zip(labels.classes, np.bincount(labels.codes + 1)[1:], strict=True))
    return min(sizes, key=lambda label: (sizes[label], label.casefold()))
