"""A user's labelled corpus or table, in the form that the experiments take, with its notes."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.io.collection import combine
from tnb.io.datasets import Dataset, Source, read_dataset
from tnb.io.labels import Labels, find_class, read_training_labels
from tnb.io.table import DEFAULT_LABEL, as_text
from tnb.study import ALL_CLASSES, AVERAGE, FILE_KEYS
from tnb.study.corpora import splitting
from tnb.study.corpora.corpus import Document, NumericTable
from tnb.study.corpora.public_formats import TEXT, read_public


class OwnCorpus(NamedTuple):
    documents: list[Document]
    studied: list[str]  # the classes that are each taken against the rest
    notes: list[str]


def read_corpus(entry: Mapping[str, Any], name: str, seed: int) -> OwnCorpus:
    """The labelled rows, in a training and a test part. Ids count on through a second file."""
    data, labels = _read(entry, "counts")
    if "split" in entry or "test_path" in entry:
        parts = splitting.named_parts(data, labels, entry)
        deciding = labels._replace(codes=labels.codes[parts == splitting.TRAIN])
    else:
        parts = splitting.random_parts(labels, entry["test_fraction"], name, seed)
        deciding = labels
    texts, topics = data.texts or [], [frozenset({label}) for label in labels.classes]
    documents = [
        Document(row + 1, texts[row], topics[labels.codes[row]], part == splitting.TEST)
        for row, part in enumerate(parts.tolist())
        if part != splitting.LEFT_OUT
    ]
    present = {topic for document in documents for topic in document.topics}
    return OwnCorpus(
        documents, sorted(_studied_classes(deciding, entry) & present), data.table.notes
    )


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
    source = Source([entry[key] for key in FILE_KEYS if key in entry], **options)
    if "format" in entry:
        data = _in_public_format(source, entry["format"])
    elif source.features == features:
        data = read_dataset(source)
    else:
        raise InputError(f"{entry['path']}: a corpus needs ", Option("text"), "; a table has none.")
    labels = read_training_labels(data.table, data.label_column, source.unlabeled)
    for reserved in {AVERAGE, ALL_CLASSES} & set(labels.classes):
        raise InputError(f"{entry['path']} has a class {reserved!r}, which the tables reserve.")
    if unlabelled := np.sum(labels.codes < 0):
        data.table.note(f"{unlabelled} rows have no label to check against, and are left out.")
    return data, labels


def _in_public_format(source: Source, name: str) -> Dataset:
    tables = [read_public(path, name, source.encoding) for path in source.paths]
    table = combine(tables, ()) if len(tables) > 1 else tables[0]
    text = table.find(TEXT)
    return Dataset(
        table, table.find(DEFAULT_LABEL), [text], list(map(as_text, table.columns[text]))
    )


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
    sizes = dict(zip(labels.classes, labels.sizes, strict=True))
    return min(sizes, key=lambda label: (sizes[label], label.casefold()))
