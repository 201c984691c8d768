"""From a user's files to the rows and earlier labels that a review stores."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted
from tnb.features.terms import count_function_words, count_terms
from tnb.io.datasets import Dataset, Source, listed, read_dataset
from tnb.io.labels import Labels, class_key, find_class, read_labels
from tnb.io.readers import REFERENCE_SUFFIXES
from tnb.io.table import Table
from tnb.review.arguments import check_row, class_of
from tnb.review.decisions import Decision
from tnb.review.duplicates import Duplicate
from tnb.toolkit import inputs
from tnb.toolkit.label_origins import CHOICES, EARLIER, EARLIER_CHOICE, PERSON, label_origins

Given = tuple[str, str]  # a class, and how its row had been chosen
_TEXTS_PER_STEP = 2000


def read_rows(source: Source, reporter: Reporter) -> tuple[Dataset, Labels | None]:
    """Labels are read only from a column that is named: a file may well hold the answers."""
    if not source.text:
        raise InputError("Name the column or columns of text with ", Option("text"), ".")
    for folder in filter(Path.is_dir, source.paths):
        if any(path.suffix.lower() in REFERENCE_SUFFIXES for path in folder.iterdir()):
            raise InputError(f"Each file of {folder} would be one row. Name them one by one.")
    with inputs.reading(source, reporter):
        data = read_dataset(source, default_label=None)
    column = data.label_column
    labels = None if column is None else read_labels(data.table, column, source.unlabeled)
    reporter.pass_on(data.table.notes)
    return data, labels


def relevant_rows(data: Dataset, labels: Labels | None, positive: Any) -> Any:
    """The answers that a simulated reader gives."""
    assert labels is not None
    if len(blank := np.flatnonzero(labels.codes < 0)):
        raise InputError(
            f"A simulation needs every row's label, and {plural(len(blank), 'row')} of "
            f"{data.table.source} lack one, from {data.table.row_name(blank[0])}."
        )
    is_relevant = labels.codes == find_class(positive, labels.classes)
    if min(is_relevant.sum(), (~is_relevant).sum()) < 2:
        raise InputError("A simulation needs two positive rows and two others, or more.")
    return is_relevant


def check_descriptions(
    described: list[list[str]], texts: list[str], options: dict[str, Any], reporter: Reporter
) -> None:
    """Without embeddings, a description works only through the words that it shares with rows."""
    if not described:
        return
    own, terms = count_terms([words for _, words in described], **options)
    is_unmatched = np.ones(len(described), bool)
    for start in range(0, len(texts), _TEXTS_PER_STEP):
        some = texts[start : start + _TEXTS_PER_STEP]
        in_rows, _ = count_terms(some, vocabulary=terms, **options)
        shared = np.bincount(in_rows.indices, minlength=len(terms))
        shared[: count_function_words(terms)] = 0
        is_unmatched &= own.to_csr() @ shared == 0
        if not is_unmatched.any():
            return
    unmatched = [described[at][0] for at in np.flatnonzero(is_unmatched)]
    problem = f"No row has any of the words for {quoted(unmatched)}. Use the rows' own, or "
    reporter.say(problem, Option("embed", True), ".", kind="warning")


def earlier_labels(
    table: Table, labels: Labels | None, classes: list[str], is_search: bool, positive: Any
) -> dict[int, Given]:
    """In a search, `positive` is the label that means relevant. Any other then means not."""
    if positive is not None and (labels is None or not is_search):
        raise InputError(
            Option("positive"), " goes with ", Option("find"), " and ", Option("label"), "."
        )
    if labels is None:
        return {}
    keys = list(map(class_key, labels.classes))
    if is_search and positive is None and class_key(classes[0]) in keys:
        positive = classes[0]
    if positive is not None:
        wanted = find_class(positive, labels.classes) if keys else None
        names = [classes[code != wanted] for code in range(len(keys))]
        if len(others := [name for at, name in enumerate(labels.classes) if at != wanted]) > 1:
            table.note(f"The earlier labels {quoted(others)} all count as {classes[1]!r}.")
    elif is_search and set(keys) - {class_key(classes[1]), "not relevant"}:
        problem = f"The earlier labels are {quoted(labels.classes)}. Say which means "
        raise InputError(problem, f"{classes[0]!r} with ", Option("positive"), ".")
    else:
        names = [class_of(name, classes, is_search) for name in labels.classes]
    origins = label_origins(table, labels) or [None] * len(table)
    return {
        row: (names[code], EARLIER_CHOICE if origins[row] in CHOICES else EARLIER)
        for row, code in enumerate(labels.codes.tolist())
        if code >= 0
    }


def known_rows(known: Any, n_rows: int, find: str | None) -> dict[int, Given]:
    if not (rows := listed(known)):
        return {}
    if find is None:
        raise InputError("`known` names relevant rows, so it goes with `find`.")
    return {check_row(row, n_rows): (find, PERSON) for row in rows}


def earlier_decisions(
    given: dict[int, Given],
    duplicates: dict[int, Duplicate],
    decided: dict[int, Decision],
    say: Callable[[str], None],
) -> list[Decision]:
    """A duplicate's label goes to the row that is shown. If the two disagree, both are kept."""
    names, decisions, n_apart = {row: made.value for row, made in decided.items()}, [], 0
    for row in sorted(given, key=duplicates.__contains__):
        shown = duplicates[row].of if row in duplicates else row
        name, chosen_by = given[row]
        if names.get(shown, name) != name:
            decisions.append(Decision.now("separate", row, None, chosen_by))
            shown, n_apart = row, n_apart + 1
        if shown not in names:
            names[shown] = name
            decisions.append(Decision.now("label", shown, name, chosen_by))
    if n_apart:
        say(f"Kept {plural(n_apart, 'duplicate')} apart, for having another label than its twin.")
    return decisions
