"""From a user's data to a trained model, or to the columns that a trained model needs."""

import warnings
from collections import Counter
from dataclasses import replace
from typing import Any, cast

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Message, Numbered, Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted
from tnb.features.embeddings import open_embedder, reopen_embedder
from tnb.io.datasets import Dataset, Source, read_dataset
from tnb.io.formats import references
from tnb.io.labels import Labels, find_class, read_labels
from tnb.io.measurements import read_measurements
from tnb.io.table import Table, as_text, fold
from tnb.learning.text.ensemble import Descriptions
from tnb.models.counters import WordCounter
from tnb.models.fitting import FittedMethod
from tnb.models.method import Method
from tnb.toolkit.model import TrainedModel


def train(
    method: Method,
    data: Dataset,
    labels: Labels,
    vectorizer: WordCounter,
    described: Descriptions | None,
    chosen: bool,
    reporter: Reporter,
) -> TrainedModel:
    with reporter.stage(f"Training {method.name}"), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        categorical = None if data.texts else list(data.categories)
        fitted = FittedMethod.fit(method, data.X, labels.codes, categorical, described, chosen)
    names = {"class": labels.classes, "column": feature_names(fitted, data)}
    for warning in caught:
        message = Message(*cast(Warning, warning.message).args)
        reporter.say(message.spelt(Numbered, lambda known: repr(names[known.kind][known.key])))
    if fitted.column_filter is not None:
        kept = plural(int(fitted.column_filter.get_support().sum()), "column")
        reporter.say(f"The near-zero-variance filter keeps {kept} of {len(names['column'])}.")
    if method.input == "text":
        _note_lone_labels(labels, described, reporter)
    counts = Counter(data.table.names)
    columns = [_reference(data.table, column, counts) for column in data.columns]
    named = columns != [str(column + 1) for column in data.columns]
    model = TrainedModel(fitted, labels.cells, columns, named, vectorizer if data.texts else None)
    model.categories, model.chosen = data.categories or None, chosen
    return model


def _note_lone_labels(labels: Labels, described: Descriptions | None, reporter: Reporter) -> None:
    lone = np.setdiff1d(np.flatnonzero(labels.sizes == 1), described.codes if described else [])
    if names := [labels.classes[code] for code in lone]:
        reporter.say(
            f"Only one row is labelled {quoted(names)}. Label a second example, and better five: "
            "one says little of what a class is like, or of how common it is."
        )


def embedder_for(model: TrainedModel, wanted: Any, texts: list[str], reporter: Reporter) -> Any:
    """The embedder that the model learnt with. The user has to bring one that has no name."""
    if (record := model.embedder) is None:
        if wanted is not None:
            raise InputError("This model learnt without embeddings, so it cannot use any.")
        return None
    embedder = reopen_embedder(record, None if wanted is True else open_embedder(wanted, texts))
    if embedder is None:
        problem = f"This model learnt from the embeddings of {record.name}. Pass the same kind as "
        raise InputError(problem, Option("embedder"), ".")
    if record.fingerprint:
        reporter.say(f"The model's embeddings are those of {record.name}.", kind="status")
    return embedder


def feature_names(fitted: FittedMethod, data: Dataset) -> list[str]:
    names = [data.table.names[column] for column in data.columns]
    return names if fitted.encoder is None else fitted.encoder.names(names, data.categories)


def read_for(model: TrainedModel, source: Source) -> Dataset:
    """Read the columns that the model was trained on, unless others are named."""
    if model.vectorizer is None and source.text:
        raise InputError("This model was trained on numbers, so it cannot classify text.")
    if model.named_columns and source.header is None and not source.text:
        source = replace(source, header=True)
    if model.vectorizer is not None:
        # References have columns of their own for text, which a model's may be some of.
        ours = not source.text_is_named and set(map(fold, model.columns)) <= set(references.COLUMNS)
        text = model.columns if ours and source.text == references.TEXT else source.text
        return read_dataset(replace(source, text=text or model.columns), default_label=None)
    table = source.open([*model.columns, source.label])
    label = None if source.label is None else table.find(source.label)
    columns = [table.find(name) for name in model.columns]
    if not model.named_columns and columns[-1] >= len(columns) and label is None:
        span = f"{columns[0] + 1} to {columns[-1] + 1}"
        table.note(f"The model takes its features by number, from columns {span}.")
    for name, found in zip(model.columns, (table.names[i] for i in columns), strict=True):
        if model.named_columns and fold(found) != fold(name):
            table.note(f"No column is called {name!r}, so column number {name} is used: {found!r}.")
    categories, gaps = model.categories or {}, model.fitted.encoder is not None
    X = read_measurements(table, columns, categories, source.decimal, gaps)
    return Dataset(table, label, columns, X=X, categories=categories)


def labels_for(model: TrainedModel, data: Dataset, unlabeled: list[str]) -> Labels:
    """The data's labels, if it has any, as the model's classes."""
    classes = list(map(as_text, model.classes))
    codes = np.full(len(data.table), -1)
    if data.label_column is not None:
        given = read_labels(data.table, data.label_column, unlabeled)
        codes = np.array([*(find_class(name, classes) for name in given.classes), -1])[given.codes]
    return Labels(classes, codes, model.classes)


def _reference(table: Table, column: int, counts: Counter[str]) -> str:
    """The column's name if that will find it in another file, and otherwise its number."""
    name = table.names[column]
    unique = counts[name] == 1
    return name if unique and name.strip() not in ("", f"column_{column + 1}") else str(column + 1)
