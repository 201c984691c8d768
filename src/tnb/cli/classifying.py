"""The work of `tnb classify`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tnb.cli import console, inputs
from tnb.cli.inputs import Dataset
from tnb.cli.naming import in_users_terms
from tnb.cli.options import Source
from tnb.errors import InputError
from tnb.io import excel, writers
from tnb.io.labels import Labels, find_class, read_labels
from tnb.io.numbers import read_numbers
from tnb.io.readers import missing_file_error
from tnb.io.table import INPUT_ROW, PREDICTED, SCORE, Table, as_text, plural
from tnb.kernels.rows import Floats, Ints
from tnb.models.fitting import Trained, needs_non_negative
from tnb.toolkit import shortlist
from tnb.toolkit.explain import show_classes
from tnb.toolkit.model_file import Model, load_model, save_model

_SCORES_AT_ONCE = 100_000


class Request(NamedTuple):
    """What to write, and where."""

    positive: str | None
    top: int | None
    uncertain: int | None
    output: Path | None
    escape_formulas: bool


class _Verdicts(NamedTuple):
    predicted: Ints
    scores: Floats
    margins: Floats  # how far each row is from another verdict


def train(
    source: Source,
    method: str,
    language: str | None,
    label_files: list[Path],
    model_path: Path | None,
    request: Request,
) -> None:
    language = inputs.check_language(language, source.is_text)
    read = [source.path, *label_files]
    writers.check_outputs(read, request.output)
    if model_path:
        writers.check_target(model_path, [*read, *filter(None, [request.output])])
    data = inputs.read_dataset(source._replace(label=source.label or inputs.DEFAULT_LABEL))
    assert data.label_column is not None
    for path in label_files:
        shortlist.add_labels(data, source, path)
    labels = read_labels(data.table, data.label_column)
    inputs.check_trainable(data, labels)
    if needs_non_negative(method):
        inputs.check_non_negative(data, method)
    positive = _prepare(data, labels, request)
    vectorizer = inputs.count_words(data, language) if source.is_text else None
    with in_users_terms(data, labels.classes), console.progress(f"Training {method}"):
        trained = Trained.fit(method, data.X, labels.codes)
    if trained.column_filter is not None:
        kept = plural(int(trained.column_filter.get_support().sum()), "column")
        console.note(
            f"The near-zero-variance filter of {method} keeps {kept} of {len(data.columns)}."
        )
    columns = [_reference(data.table, column) for column in data.columns]
    named = columns != [str(column + 1) for column in data.columns]
    model = Model(trained, labels.cells, columns, named, vectorizer)
    if model_path:
        with console.progress("Saving the model"):
            save_model(model, model_path)
        console.say(f"Saved the model to {model_path}.")
    _classify(data, labels, model, positive, request)


def apply_model(source: Source, model_path: Path, request: Request) -> None:
    writers.check_outputs([source.path, model_path], request.output)
    if not model_path.exists():
        raise missing_file_error(model_path)
    model = load_model(model_path)
    data = _read_for(model, source)
    classes = [as_text(cell) for cell in model.classes]
    codes = np.full(len(data.table), -1)
    if data.label_column is not None:
        given = read_labels(data.table, data.label_column)
        codes = np.array([*(find_class(name, classes) for name in given.classes), -1])[given.codes]
    labels = Labels(classes, codes, model.classes)
    if needs_non_negative(model.trained.method):
        inputs.check_non_negative(data, model.trained.method)
    positive = _prepare(data, labels, request)
    if model.vectorizer is not None:
        inputs.count_words(data, vectorizer=model.vectorizer)
    _classify(data, labels, model, positive, request)


def _read_for(model: Model, source: Source) -> Dataset:
    """Read the columns that the model was trained on, unless others are named."""
    if model.vectorizer is None and source.is_text:
        raise InputError("This model was trained on numbers, so it cannot classify text.")
    if model.named_columns and source.header is None and not source.text:
        source = source._replace(header=True)
    if model.vectorizer is not None:
        return inputs.read_dataset(
            source if source.is_text else source._replace(text=model.columns)
        )
    table = inputs.open_table(source, [*model.columns, *filter(None, [source.label])])
    label = None if source.label is None else table.find(source.label)
    columns = [table.find(name) for name in model.columns]
    if not model.named_columns and columns[-1] >= len(columns) and label is None:
        span = f"{columns[0] + 1} to {columns[-1] + 1}"
        table.note(f"The model takes its features by number, from columns {span}.")
    return Dataset(table, label, columns, X=read_numbers(table, columns, source.decimal))


def _reference(table: Table, column: int) -> str:
    """The column's name if that will find it in another file, and otherwise its number."""
    name = table.names[column]
    unique = table.names.count(name) == 1
    return name if unique and name.strip() not in ("", f"column_{column + 1}") else str(column + 1)


def _prepare(data: Dataset, labels: Labels, request: Request) -> int | None:
    """Make the checks that need the table, before the long work. Returns the positive class."""
    table = data.table
    for column in table.earlier_output():
        if column in (data.label_column, *data.columns):
            raise InputError(
                f"Column {table.names[column]!r} is an earlier run's output and would be "
                "replaced. Rename it to learn from it."
            )
    positive = None if request.positive is None else find_class(request.positive, labels.classes)
    if request.output and request.output.suffix.lower() == ".xlsx" and not _is_short(request):
        excel.check_fits(table)
    inputs.describe(data, labels)
    if (labels.codes >= 0).all():
        console.note(
            "Every row is labelled, so there is nothing to predict. Leave a label blank to have "
            "it predicted, or measure the methods with `tnb evaluate`."
        )
    return positive


def _is_short(request: Request) -> bool:
    return bool(request.top or request.uncertain)


def _classify(
    data: Dataset, labels: Labels, model: Model, positive: int | None, request: Request
) -> None:
    verdicts = _judge(data, labels, model.trained, positive)
    console.say(f"Classified with {model.trained.method}:")
    show_classes(data, labels.classes, labels.codes, verdicts.predicted, model.vectorizer)
    if data.texts is not None:
        wordless = int(np.sum((np.diff(data.X.indptr) == 0) & (labels.codes < 0)))
        if wordless:
            count = plural(wordless, "unlabelled row")
            console.note(f"No word could be used in {count}; such a prediction is only a guess.")
    result = _with_verdicts(data.table, labels, verdicts, numbered=_is_short(request))
    if request.top:
        result = result.take(shortlist.best_rows(verdicts.scores, labels.codes, request.top))
    elif request.uncertain:
        rows = shortlist.uncertain_rows(data, verdicts.margins, labels.codes, request.uncertain)
        result = result.take(rows)
    if request.output is None:
        console.flush_notes(writers.write_table(result, None, request.escape_formulas))
        return
    with console.progress(f"Writing {request.output.name}"):
        notes = writers.write_table(result, request.output, request.escape_formulas)
    console.flush_notes(notes)
    console.say(f"Wrote {plural(len(result), 'row')} to {request.output}.")
    if request.uncertain and len(result):
        console.say(f"Fill in their labels, then run again with --add-labels {request.output}")


def _judge(data: Dataset, labels: Labels, trained: Trained, positive: int | None) -> _Verdicts:
    """Score some rows at a time: rows by classes can be far larger than the input."""
    step = max(_SCORES_AT_ONCE // len(labels.classes), 2000)
    parts = []
    with console.progress("Scoring", len(data.table)) as advance:
        for start in range(0, len(data.table), step):
            scores = trained.scores(data.X[start : start + step])
            given = labels.codes[start : start + step]
            predicted = np.where(given < 0, scores.argmax(axis=1), given)
            rows = np.arange(len(scores))
            reported = scores[rows, predicted if positive is None else positive]
            scores[rows, predicted if positive is None else positive] = -np.inf
            parts.append((predicted, reported, np.abs(reported - scores.max(axis=1))))
            advance(len(scores))
    return _Verdicts(*map(np.concatenate, zip(*parts, strict=True)))


def _with_verdicts(table: Table, labels: Labels, verdicts: _Verdicts, numbered: bool) -> Table:
    added: dict[str, Sequence[Any]] = {
        PREDICTED: [labels.cells[code] for code in verdicts.predicted.tolist()],
        # Ten digits keep the ranking and hide the rounding noise that differs between machines.
        SCORE: [float(f"{score + 0.0:.10g}") for score in verdicts.scores.tolist()],
    }
    if numbered:
        added[INPUT_ROW] = list(table.row_numbers)
    earlier = table.earlier_output()
    if earlier:
        replaced = ", ".join(repr(table.names[column]) for column in earlier)
        console.note(
            f"Replaced the columns of an earlier run, which were not learnt from: {replaced}."
        )
    kept = [column for column in range(len(table.names)) if column not in earlier]
    names = [table.names[column] for column in kept]
    for index, name in enumerate(names):
        while names[index] in added or (names[index] != name and names[index] in table.names):
            names[index] = f"input_{names[index]}"
        if names[index] != name:
            console.note(f"The input's own column {name!r} is kept as {names[index]!r}.")
    types = {name: kind for name, kind in table.arrow_types.items() if name not in added}
    columns = [*(table.columns[column] for column in kept), *added.values()]
    return replace(table, names=[*names, *added], columns=columns, arrow_types=types)
