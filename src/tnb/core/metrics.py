"""Breakeven, precision, recall, F1 and accuracy, for one set of scores or a stack of them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tnb.core.errors import InputError, check_choice

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


class Breakevens(NamedTuple):
    """The breakeven point under each way of ordering tied scores."""

    expected: Floats
    best: Floats
    worst: Floats


def breakeven(y_true: ArrayLike, scores: ArrayLike, ties: str = "expected") -> float:
    """The precision of the k top-scoring rows, where k is the number of positives.

    `y_true` holds booleans, 0 and 1, or -1 and 1. Rows tied at the cut count for their
    `"expected"` value over all orders. `"best"` puts the positives first and `"worst"` last;
    both use the true labels, so they are bounds and not measurements.

    >>> breakeven([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.1])
    0.75
    """
    check_choice("ties", ties, Breakevens._fields)
    truth, values = np.asarray(y_true), np.asarray(scores, dtype=np.float64)
    if truth.ndim != 1 or truth.shape != values.shape:
        raise InputError(
            "y_true and scores must be one-dimensional and equally long, "
            f"but have shapes {truth.shape} and {values.shape}."
        )
    seen = set(truth.tolist())
    if not (seen <= {0, 1} or seen <= {-1, 1}):
        raise InputError("y_true must hold booleans, 0 and 1, or -1 and 1: pass `y == positive`.")
    if 1 not in seen:
        raise InputError("y_true has no positive row, so there is no breakeven point.")
    if np.isnan(values).any():
        raise InputError(f"The score in row {np.flatnonzero(np.isnan(values))[0]} is NaN.")
    return float(getattr(breakevens(truth == 1, values), ties))


def breakevens(positive: Bools, scores: Floats) -> Breakevens:
    """Breakeven points along the last axis of scores, unchecked."""
    k = np.count_nonzero(positive)
    cut = np.partition(scores, -k, axis=-1)[..., -k, None]
    of_positives = scores.compress(positive, axis=-1)
    places = k - _count(scores > cut)
    tied = _count(scores == cut)
    hits = _count(of_positives > cut)
    tied_positives = _count(of_positives == cut)
    return Breakevens(
        expected=(hits + places * tied_positives / tied) / k,
        best=(hits + np.minimum(places, tied_positives)) / k,
        worst=(hits + np.maximum(0, places - (tied - tied_positives))) / k,
    )


def label_metrics(positive: Bools, predicted: Bools) -> dict[str, Floats]:
    """Precision, recall, F1 and accuracy along the last axis. An empty ratio counts as 0."""
    hits = _count(predicted & positive)
    called, actual = _count(predicted), _count(positive)
    return {
        "precision": hits / np.maximum(called, 1),
        "recall": hits / np.maximum(actual, 1),
        "f1": 2 * hits / np.maximum(called + actual, 1),
        "accuracy": 1 - (called + actual - 2 * hits) / positive.shape[-1],
    }


def _count(flags: Bools) -> NDArray[np.int64]:
    """Several times faster than NumPy's own count along an axis."""
    if flags.size == flags.shape[-1]:
        return np.array(np.count_nonzero(flags), ndmin=flags.ndim - 1)
    return np.bitwise_count(np.packbits(flags, axis=-1)).sum(axis=-1, dtype=np.int64)
