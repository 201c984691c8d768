"""How many rows each class has, estimated from a random sample of labelled ones."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.wording import aligned, plural, shorten
from tnb.io.cells import as_text
from tnb.io.labels import Labels
from tnb.io.table import Table
from tnb.learning.class_counts import SizeEstimates, class_sizes_from_sample
from tnb.learning.ridge import Features
from tnb.learning.text.chosen_labels import make_ridge_features
from tnb.learning.text.collection import Documents

COUNT_COLUMNS = ["class", "count", "ci_low", "ci_high"]
LEAST_SAMPLE = 10


def check_random_sample(labels: Labels, are_chosen: bool) -> None:
    """Refuse labels that cannot serve as a random sample: chosen ones, or fewer than ten.

    Fewer will do if every row is labelled.
    """
    if are_chosen:
        raise InputError(
            "Some labelled rows were chosen, as from a list or in a review, so they are no ",
            Option("random_sample", True),
            " and support no count. Label rows drawn at random, in a copy without other labels.",
        )
    size = np.count_nonzero(labels.codes >= 0)
    if size < min(LEAST_SAMPLE, len(labels.codes)):
        problem = f" needs {LEAST_SAMPLE} labelled rows or more, and there are {size}."
        raise InputError(Option("random_sample", True), problem)


def estimate_class_sizes(rows: Documents | Floats, labels: Labels) -> Table:
    """Estimate each class's size among all rows, taking the labelled rows for a random sample.

    The result is a table with the columns `class`, `count`, and `ci_low` and `ci_high` for the 95%
    interval. The estimate fits a quick model of its own, whatever method classified the rows.
    """
    features = make_ridge_features(rows) if isinstance(rows, Documents) else _rank_features(rows)
    sample = np.flatnonzero(labels.codes >= 0)
    other_rows = np.flatnonzero(labels.codes < 0)
    sample_codes = labels.codes[sample]
    sizes = class_sizes_from_sample(
        features, sample, sample_codes, len(sample), other_rows, len(labels.classes)
    )
    return counts_table(labels.typed_classes, sizes)


def counts_table(classes: Sequence[object], sizes: SizeEstimates) -> Table:
    """Return estimated class sizes as a table of `class`, `count`, `ci_low` and `ci_high`."""
    return Table(
        source="the counts",
        names=COUNT_COLUMNS,
        columns=[list(classes), *(column.tolist() for column in sizes)],
        row_numbers=range(len(classes)),
    )


def describe_counts(table: Table, labels: Labels) -> str:
    """Return a table of counts as text to print, under a heading that gives the sample's size."""
    rows = [("class", "count", "95% interval")]
    for name, count, low, high in zip(*table.columns, strict=True):
        rows.append((shorten(as_text(name)), f"{count:,}", f"{low:,} to {high:,}"))
    sample = f"from a random sample of {np.count_nonzero(labels.codes >= 0):,}"
    heading = f"Counts among all {plural(len(labels.codes), 'row')}, {sample}:"
    return "\n  ".join([heading, *aligned(rows, right=(1, 2))])


def _rank_features(numbers: Floats) -> Features:
    """Return a table's columns as standardised ranks, scaled so that rows have a length near 1."""
    from scipy.stats import rankdata  # slow to load

    ranks = rankdata(numbers, axis=0)
    standardised = (ranks - ranks.mean(axis=0)) / np.maximum(ranks.std(axis=0), 1e-9)
    no_words = sparse.csr_matrix((len(ranks), 0), dtype=np.float32)
    return Features(no_words, (standardised / np.sqrt(ranks.shape[1])).astype(np.float32))
