"""A linear SVM on columns that are weighted by how far apart they set the two classes."""

import numpy as np

from tnb.core.arrays import Bools, Floats, SparseRows
from tnb.learning.svm import fit_svm


def fit_gap_svm(labelled: SparseRows, positive: Bools, C: float = 1.0) -> Floats:
    """Fit an SVM to columns scaled by their gaps, and return its weights and then its intercept.

    A column's gap is the distance between its means in the two classes. The gaps are scaled so
    that the weighted rows have a root mean square length of 1, whatever the vocabulary's size.
    The weights that are returned apply to the unscaled columns.
    """
    gaps = _class_gaps(labelled, positive)
    weighted_values = labelled.data * gaps[labelled.indices]
    typical_length = np.sqrt(np.sum(weighted_values**2) / len(positive)) or 1.0
    weights = fit_svm(labelled._replace(data=weighted_values / typical_length), positive, C)
    weights[:-1] *= gaps / typical_length
    return weights


def _class_gaps(labelled: SparseRows, positive: Bools) -> Floats:
    """Return the distance between each column's mean in the positive rows and in the others."""
    row_weights = np.where(positive, 1 / np.sum(positive), -1 / np.sum(~positive))
    entry_weights = np.repeat(row_weights, np.diff(labelled.indptr))
    differences = np.bincount(
        labelled.indices, weights=labelled.data * entry_weights, minlength=labelled.n_columns
    )
    return np.abs(differences)
