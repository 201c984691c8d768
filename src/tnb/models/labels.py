"""Labels as users give them, to class codes with -1 for unlabelled rows.

The commands need this module, so scikit-learn is loaded only for labels that it has to check.
"""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Ints
from tnb.core.errors import InputError

UNLABELED = -1


def is_missing(value: Any) -> bool:
    """True for None, NaN and pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:
        return True


def split_labels(y: Any, marker: Any) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Which rows are labelled, and the labels of those rows."""
    if y is None:
        raise InputError("This estimator requires y to be passed, but the target y is None.")
    # Left to itself, NumPy would turn ["yes", -1, nan] into three strings.
    values = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if values.ndim != 1:
        from sklearn.utils.validation import column_or_1d

        values = column_or_1d(values, warn=True)
    if values.dtype.kind in "OUS":
        markers = [""] if marker is None else ["", marker, str(marker)]
        if values.dtype.kind == "U":
            markers.append("nan")  # what NaN becomes in an array of strings
        labelled = np.array(
            [not is_missing(value) and value not in markers for value in values.tolist()], bool
        )
        return labelled, _of_one_type(values[labelled])
    labelled = values == values
    if isinstance(marker, Real):
        labelled &= values != marker
    return labelled, values[labelled]


def encode_labels(y: Any, marker: Any) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's index into them or UNLABELED."""
    labelled, labels = split_labels(y, marker)
    if not len(labels):
        raise InputError("No row is labelled. Label at least one row of each of two classes.")
    if labels.dtype.kind not in "biuU":
        from sklearn.utils.multiclass import check_classification_targets

        if labels.dtype.kind in "fc" and np.isinf(labels).any():
            raise InputError("Input y contains infinity, which cannot be a class.")
        check_classification_targets(labels)
    classes, inverse = np.unique(labels, return_inverse=True)
    if len(classes) < 2:
        only = classes.tolist()[0]
        message = f"Only one class is labelled ({only!r}). Label at least one row of another class."
        if split_labels(y, None)[0].sum() > len(labels):
            message += (
                f" Note that {marker!r} marks unlabelled rows; if it is a class, pass "
                "unlabeled=None."
            )
        raise InputError(message)
    codes = np.full(len(labelled), UNLABELED, dtype=np.int64)
    codes[labelled] = inverse
    return classes, codes


def _of_one_type(labels: NDArray[Any]) -> NDArray[Any]:
    items = labels.tolist()
    if len({isinstance(item, str) for item in items}) > 1:
        number = next(item for item in items if not isinstance(item, str))
        raise InputError(
            f"The labels mix text with other values, such as {number!r}; use one kind."
        )
    return np.array(items)
