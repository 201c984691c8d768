"""Turn labels as users give them into class codes, with -1 for an unlabelled row.

The commands need this module, so scikit-learn is loaded only for labels that it has to check.
"""

from collections.abc import Sequence
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tnb.core.arrays import UNLABELED, Bools, Ints
from tnb.core.errors import InputError
from tnb.io.argument_types import Label

# A label or a gap for each row, as a list, an array or a column of a data frame.
LabelsLike = ArrayLike | Sequence[Label | None]
# Labels of one type, which is the one that the user gave them.
LabelArray = NDArray[np.generic]


def is_null(value: object) -> bool:
    """Return whether a value is None, NaN or pandas' NA."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # NA is neither true nor false
        return True


def find_labelled(y: LabelsLike | None, marker: Label | None) -> tuple[Bools, LabelArray]:
    """Return a mask of the rows that have a label, and the labels of those rows.

    A row has no label if its value in `y` is missing, an empty string or the `marker`.
    """
    values = _as_vector(y)
    if values.dtype.kind in "OUS":  # Python objects or strings
        is_labelled = _is_labelled_text(values, marker)
        return is_labelled, _of_one_type(values[is_labelled])
    is_labelled = values == values  # false for NaN
    if isinstance(marker, Real):
        is_labelled &= values != marker
    return is_labelled, values[is_labelled]


def encode_labels(y: LabelsLike | None, marker: Label | None) -> tuple[LabelArray, Ints]:
    """Return the sorted classes, and each row's index into them or UNLABELED.

    `marker` is the label that marks an unlabelled row. Fewer than two classes are refused.
    """
    is_labelled, labels = find_labelled(y, marker)
    if not len(labels):
        raise InputError("No row is labelled. Label at least one row of each of two classes.")
    _check_discrete(labels)
    classes, labelled_codes = np.unique(labels, return_inverse=True)
    if len(classes) < 2:
        raise _one_class_error(y, marker, labels)
    codes = np.full(len(is_labelled), UNLABELED, dtype=np.int64)
    codes[is_labelled] = labelled_codes
    return classes, codes


def encode_complete_labels(y: LabelsLike | None, n_rows: int) -> tuple[LabelArray, Ints]:
    """Return the sorted classes and each row's index into them, refusing a row with no label."""
    is_labelled, labels = find_labelled(y, marker=None)
    check_one_label_per_row(n_rows, len(is_labelled))
    if not is_labelled.all():
        raise InputError(
            f"The label of row {is_labelled.argmin()} is missing (None or NaN). This model learns "
            "from labelled rows only: leave the others out of fit, and predict them."
        )
    return encode_labels(labels, marker=None)


def check_one_label_per_row(n_rows: int, n_labels: int) -> None:
    """Refuse an X and a y of different lengths."""
    if n_rows != n_labels:
        raise InputError(f"X has {n_rows} rows, but y has {n_labels} labels.")


def _as_vector(y: LabelsLike | None) -> LabelArray:
    """Return `y` as an array of one dimension, in which a list's items keep their own types.

    None is refused.
    """
    if y is None:
        raise InputError("This estimator requires y to be passed, but the target y is None.")
    # Left to itself, NumPy would turn ["yes", -1, nan] into three strings.
    values = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)
    if values.ndim != 1:
        from sklearn.utils.validation import column_or_1d

        values = column_or_1d(values, warn=True)
    return values


def _is_labelled_text(values: LabelArray, marker: Label | None) -> Bools:
    """Return a mask of the items that are labels, in an array of strings or objects.

    These are not labels: a missing value, "", the `marker` as itself or as text, and "nan" in an
    array of strings.
    """
    blanks: list[Label] = [""]
    if marker is not None:
        blanks += [marker, str(marker)]
    if values.dtype.kind == "U":
        blanks.append("nan")  # what NaN becomes in an array of strings
    is_labelled = [not is_null(value) and value not in blanks for value in values.tolist()]
    return np.array(is_labelled, dtype=bool)


def _of_one_type(labels: LabelArray) -> LabelArray:
    """Return the labels as an array of strings or of numbers, refusing a mix of the two."""
    items = labels.tolist()
    if len({isinstance(item, str) for item in items}) > 1:
        example = next(item for item in items if not isinstance(item, str))
        raise InputError(
            f"The labels mix text with other values, such as {example!r}; use one kind."
        )
    return np.array(items)


def _check_discrete(labels: LabelArray) -> None:
    """Refuse labels that cannot name classes, such as fractions and infinity."""
    if labels.dtype.kind in "biuU":  # booleans, integers and strings always can
        return
    from sklearn.utils.multiclass import check_classification_targets

    if labels.dtype.kind in "fc" and np.isinf(labels).any():
        raise InputError("Input y contains infinity, which cannot be a class.")
    check_classification_targets(labels)


def _one_class_error(y: LabelsLike | None, marker: Label | None, labels: LabelArray) -> InputError:
    """Return the error for `labels` of one class, with a hint if the marker may be the other."""
    only_class = labels.tolist()[0]
    message = (
        f"Only one class is labelled ({only_class!r}). Label at least one row of another class."
    )
    is_filled, _ = find_labelled(y, marker=None)
    if is_filled.sum() > len(labels):
        message += (
            f" Note that {marker!r} marks unlabelled rows; if it is a class, pass unlabeled=None."
        )
    return InputError(message)
