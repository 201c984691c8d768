"""Checks on the numeric tables and labels that the estimators take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import validate_data

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.core.messages import Message, Numbered
from tnb.models.labels import encode_labels, split_labels


def validate_table(
    estimator: BaseEstimator, X: Any, reset: bool, limit: float = np.inf, counts: bool = False
) -> Any:
    """X as an array or CSR matrix of floats, all smaller in size than `limit`."""
    table = validate_data(
        estimator, X, reset=reset, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False
    )
    values = table.data if sparse.issparse(table) else table
    least = 0 if counts else np.nextafter(-limit, 0)
    if not values.size or (values.min() >= least and values.max() < limit):
        return table
    cells = sparse.coo_matrix(table)
    entry = np.flatnonzero(~((cells.data >= least) & (cells.data < limit)))[0]
    value = cells.data[entry]
    place = f"row {cells.row[entry]}, {name_columns(estimator, [cells.col[entry]])}"
    if not np.isfinite(value):
        raise InputError(f"X contains {'NaN' if np.isnan(value) else 'infinity'} in {place}.")
    if counts:
        raise InputError(f"Negative values in data cannot be counts: X has {value:g} in {place}.")
    raise InputError(f"X has {value:g} in {place}. Rescale that column to below {limit:g}.")


def check_lengths(n_rows: int, n_labels: int) -> None:
    if n_rows != n_labels:
        raise InputError(f"X has {n_rows} rows, but y has {n_labels} labels.")


def encode_every_label(y: Any, n_rows: int) -> tuple[NDArray[Any], Ints]:
    """The sorted classes and each row's index into them. Every row must have a label."""
    labelled, labels = split_labels(y, None)
    check_lengths(n_rows, len(labelled))
    if not labelled.all():
        raise InputError(
            f"The label of row {labelled.argmin()} is missing (None or NaN). This model learns "
            "from labelled rows only: leave the others out of fit, and predict them."
        )
    return encode_labels(labels, None)


def name_columns(estimator: BaseEstimator, columns: Any, most: int = 10) -> str:
    """A phrase such as "columns 'age', 'size'", with numbers if the columns have no names."""
    names = getattr(estimator, "feature_names_in_", None)
    keys = [int(column) if names is None else names[column] for column in columns[:most]]
    shown = [part for key in keys for part in (", ", Numbered("column", key))][1:]
    more = f" and {len(columns) - most} more" if len(columns) > most else ""
    return Message(f"column{'s' if len(columns) > 1 else ''} ", *shown, more)
