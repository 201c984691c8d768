"""Check the estimators' numeric parameters, and the tables of numbers that they are given."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import validate_data

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.core.messages import ClassOrColumn, Message

# Rows of numbers as a user may give them: nested lists, an array, a data frame or a sparse matrix.
MatrixLike: TypeAlias = ArrayLike | sparse.spmatrix | sparse.sparray
# The same rows after validation.
Matrix: TypeAlias = Floats | sparse.csr_matrix

# The limit for a model that squares its input: squares of larger values come too close to overflow.
MAX_VALUE = 1e100
_MAX_NAMED_COLUMNS = 10


def check_number(
    name: str, value: float, *, minimum: float = 0, whole: bool = False, exclusive: bool = False
) -> None:
    """Refuse a parameter that is not a finite number of at least `minimum`.

    With `whole` it must be an integer, and with `exclusive` it may not equal the minimum.
    """
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if is_number and minimum <= value < np.inf and not (exclusive and value == minimum):
        return
    kind = "a whole number" if whole else "a number"
    bound = f"above {minimum:g}" if exclusive else f"of at least {minimum:g}"
    raise InputError(f"{name} must be {kind} {bound}, not {value!r}.")


def validate_numbers(
    estimator: BaseEstimator, X: MatrixLike, *, reset: bool, limit: float = np.inf
) -> Matrix:
    """Return X as an array or CSR matrix of floats, refusing NaN and sizes of `limit` or more.

    With `reset`, as in a fit, the estimator records the number and names of the columns. Without
    it, they must match that record.
    """
    matrix = _as_floats(estimator, X, reset)
    outlier = _first_outside(estimator, matrix, np.nextafter(-limit, 0), limit)
    if outlier is not None:
        value, place = outlier
        raise InputError(f"X has {value:g} in {place}. Rescale that column to below {limit:g}.")
    return matrix


def validate_counts(estimator: BaseEstimator, X: MatrixLike, *, reset: bool) -> sparse.csr_matrix:
    """Return X as a CSR matrix with one entry a cell, refusing negatives, NaN and infinity.

    With `reset`, as in a fit, the estimator records the number and names of the columns. Without
    it, they must match that record.
    """
    matrix = _as_floats(estimator, X, reset)
    outlier = _first_outside(estimator, matrix, 0, np.inf)
    if outlier is not None:
        value, place = outlier
        raise InputError(f"Negative values in data cannot be counts: X has {value:g} in {place}.")
    counts: sparse.csr_matrix = matrix if sparse.issparse(matrix) else sparse.csr_matrix(matrix)
    if not counts.has_canonical_format:
        counts = counts.copy()
        counts.sum_duplicates()
    return counts


def name_columns(estimator: BaseEstimator, columns: Sequence[int] | Ints) -> Message:
    """Return a phrase such as "columns 'age', 'size'", with numbers if X's columns had no names."""
    names = getattr(estimator, "feature_names_in_", None)
    parts: list[str | ClassOrColumn] = ["columns " if len(columns) > 1 else "column "]
    for position, column in enumerate(columns[:_MAX_NAMED_COLUMNS]):
        if position > 0:
            parts.append(", ")
        parts.append(ClassOrColumn("column", int(column) if names is None else names[column]))
    if len(columns) > _MAX_NAMED_COLUMNS:
        parts.append(f" and {len(columns) - _MAX_NAMED_COLUMNS} more")
    return Message(*parts)


def _as_floats(estimator: BaseEstimator, X: MatrixLike, reset: bool) -> Matrix:
    """Return X as an array or CSR matrix of floats, checking its shape but not its values.

    With `reset`, the estimator records the number and names of the columns.
    """
    # scikit-learn's own refusal of NaN and infinity would not say where they are.
    return validate_data(
        estimator, X, reset=reset, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False
    )


def _first_outside(
    estimator: BaseEstimator, matrix: Matrix, lowest: float, limit: float
) -> tuple[float, str] | None:
    """Return the first value that is not from `lowest` to below `limit`, and its place in words.

    Returns None if all are in that range, and raises `InputError` if that value is not finite.
    """
    values = np.asarray(matrix.data) if sparse.issparse(matrix) else matrix
    if not values.size or (values.min() >= lowest and values.max() < limit):
        return None
    cells = sparse.coo_matrix(matrix)
    is_in_range = (cells.data >= lowest) & (cells.data < limit)
    first = np.flatnonzero(~is_in_range)[0]
    value = cells.data[first]
    place = f"row {cells.row[first]}, {name_columns(estimator, [cells.col[first]])}"
    if np.isnan(value):
        raise InputError(f"X contains NaN in {place}.")
    if np.isinf(value):
        raise InputError(f"X contains infinity in {place}.")
    return value, place
