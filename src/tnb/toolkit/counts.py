"""How many rows each class has, from a random sample of labelled ones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.wording import aligned, plural, shorten
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.io.table import Table, as_text
from tnb.learning.class_counts import Estimates, class_sizes
from tnb.learning.ridge import Features
from tnb.learning.text.chosen_labels import collection_features
from tnb.learning.text.collection import Documents
from tnb.models.fitting import FittedMethod

COLUMNS = ["class", "count", "ci_low", "ci_high"]
LEAST_SAMPLE = 10


def check_sample(labels: Labels) -> None:
    if (size := np.count_nonzero(labels.codes >= 0)) < min(LEAST_SAMPLE, len(labels.codes)):
        problem = f" needs {LEAST_SAMPLE} labelled rows or more, and there are {size}."
        raise InputError(Option("random_sample", True), problem)


def count_classes(data: Dataset, labels: Labels, fitted: FittedMethod) -> Table:
    """With a model of its own whatever the method, since it is fitted many times."""
    sample, rest = np.flatnonzero(labels.codes >= 0), np.flatnonzero(labels.codes < 0)
    labelled = sample, labels.codes[sample], len(sample)
    sizes = class_sizes(_features(data, fitted), *labelled, rest, len(labels.classes))
    return counts_table(labels.cells, sizes)


def counts_table(classes: Sequence[Any], sizes: Estimates) -> Table:
    columns = [list(classes), *(part.tolist() for part in sizes)]
    return Table("the counts", COLUMNS, columns, range(len(classes)))


def counts_summary(table: Table, labels: Labels) -> str:
    rows = [("class", "count", "95% interval")]
    for name, count, low, high in zip(*table.columns, strict=True):
        rows.append((shorten(as_text(name)), f"{count:,}", f"{low:,} to {high:,}"))
    sample = f"from a random sample of {np.count_nonzero(labels.codes >= 0):,}"
    heading = f"Counts among all {plural(len(labels.codes), 'row')}, {sample}:"
    return "\n  ".join([heading, *aligned(rows, (1, 2))])


def _features(data: Dataset, fitted: FittedMethod) -> Features:
    """Of all the rows alike, so that the sample's are like the others'."""
    if data.texts is not None:
        is_read = isinstance(data.X, Documents)
        return collection_features(data.X if is_read else Documents.of_words(data.counts))
    from scipy.stats import rankdata

    ranks = rankdata(fitted.encoded(data.X), axis=0)
    standard = (ranks - ranks.mean(axis=0)) / np.maximum(ranks.std(axis=0), 1e-9)
    no_words = sparse.csr_matrix((len(ranks), 0), dtype=np.float32)
    return Features(no_words, (standard / np.sqrt(ranks.shape[1])).astype(np.float32))
