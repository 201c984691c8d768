"""What a run found: how many rows each class got, and what marks those rows out."""

from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Ints
from tnb.core.wording import aligned, shorten
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.toolkit.model import TrainedModel
from tnb.toolkit.training import feature_names

_WORDS, _COLUMNS = 8, 4
_ROWS_EXAMINED = 20_000


def class_summary(data: Dataset, labels: Labels, predicted: Ints, model: TrainedModel) -> str:
    classes, given, vectorizer = labels.classes, labels.codes, model.vectorizer
    found = np.bincount(predicted[given < 0], minlength=len(classes))
    rows = np.union1d(_spread(np.flatnonzero(given >= 0)), _spread(np.flatnonzero(given < 0)))
    if vectorizer is None:
        heading, marks = "telling columns", _telling_columns(data, rows, predicted, model)
    else:
        heading = "telling words"
        marks = _telling_words(data, rows, predicted, len(classes), vectorizer)
    table: list[tuple[str, ...]] = [("class", "labelled", "predicted", heading)]
    for name, known, new, telling in zip(classes, labels.sizes, found, marks, strict=True):
        table.append((shorten(name), f"{known:,}", f"{new:,}", ", ".join(telling)))
    if model.chosen:
        table = [(name, known, telling) for name, known, _, telling in table]
    method = model.fitted.method.name + " and embeddings" * (model.embedder is not None)
    return "\n  ".join([f"Classified with {method}:", *aligned(table, range(1, len(table[0]) - 1))])


def _spread(rows: Ints) -> Ints:
    count = min(len(rows), _ROWS_EXAMINED)
    return np.random.default_rng(0).choice(rows, count, replace=False)


def _telling_words(
    data: Dataset, rows: Ints, predicted: Ints, n_classes: int, vectorizer: Any
) -> list[list[str]]:
    """For each class, the words that are most surely commoner in its rows than in the others."""
    assert data.texts is not None
    present = sparse.csr_matrix(data.counts[rows] > 0, dtype=np.float64)
    everywhere = np.asarray(present.sum(axis=0)).ravel()
    words, spell = [], vectorizer.speller()
    for code in range(n_classes):
        members = np.flatnonzero(predicted[rows] == code)
        own = present[members]
        terms, inside = np.unique(own.indices, return_counts=True)
        # Shares of all words, not of rows, or every word would favour the class of long texts.
        share = inside / max(own.nnz, 1)
        elsewhere = (everywhere[terms] - inside + 0.5) / (present.nnz - own.nnz + 1)
        weight = np.sqrt(inside) * np.log(share / elsewhere)
        best = [terms[i] for i in np.argsort(-weight, kind="stable")[:_WORDS] if weight[i] > 0]
        holders = own[:, best].tocsc()
        examples = [rows[members[holders[:, i].indices[:20]]] for i in range(len(best))]
        texts = [data.texts[row][:20_000] for row in sorted(set().union(*examples))]
        spelling, stems = spell(texts), (vectorizer.terms_[term] for term in best)
        words.append([shorten(spelling.get(stem, stem.strip()), 24) for stem in stems])
    return words


def _telling_columns(
    data: Dataset, rows: Ints, predicted: Ints, model: TrainedModel
) -> list[list[str]]:
    """For each class, the columns whose mean is most standard deviations from the overall one."""
    values = model.fitted.encoded(data.X[rows])
    values = values / np.abs(values).max(axis=0).clip(min=np.finfo(float).tiny)
    spread = values.std(axis=0)
    standard = (values - values.mean(axis=0)) / np.where(spread > 1e-12, spread, np.inf)
    names = [shorten(name.strip(), 24) for name in feature_names(model.fitted, data)]
    columns = []
    for code in range(len(model.classes)):
        members = standard[predicted[rows] == code]
        shift = members.sum(axis=0) / max(len(members), 1)
        largest = np.argsort(-np.abs(shift), kind="stable")[:_COLUMNS]
        best = [i for i in largest if abs(shift[i]) > 1e-9]
        columns.append([f"{'high' if shift[i] > 0 else 'low'} {names[i]}" for i in best])
    return columns
