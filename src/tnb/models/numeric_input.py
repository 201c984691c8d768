"""Checks on the numeric tables and labels that the Gaussian models and their filter take."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import validate_data

from tnb.errors import InputError
from tnb.kernels.rows import Ints
from tnb.messages import Message, Numbered
from tnb.models.base import bad_value_error
from tnb.models.labels import encode_labels, split_labels


def validate_table(estimator: BaseEstimator, X: Any, reset: bool, limit: float = np.inf) -> Any:
    """X as an array or CSR matrix of floats, all smaller in size than `limit`."""
    table = validate_data(
        estimator, X, reset=reset, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False
    )
    values = table.data if sparse.issparse(table) else table
    if not values.size or -limit < values.min() <= values.max() < limit:
        return table
    entry = np.flatnonzero(~(np.abs(values) < limit))[0]
    if sparse.issparse(table):
        row, column = np.searchsorted(table.indptr, entry, side="right") - 1, table.indices[entry]
    else:
        row, column = divmod(entry, table.shape[1])
    value = values.flat[entry]
    if not np.isfinite(value):
        raise bad_value_error(estimator, value, int(row), int(column))
    raise InputError(
        f"X has {value:g} in row {row}, {name_columns(estimator, [column])}. "
        f"Rescale that column to below {limit:g}."
    )


def encode_every_label(y: Any, n_rows: int) -> tuple[NDArray[Any], Ints]:
    """The sorted classes and each row's index into them. Every row must have a label."""
    labelled, labels = split_labels(y, None)
    if len(labelled) != n_rows:
        raise InputError(f"X has {n_rows} rows, but y has {len(labelled)} labels.")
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
