"""A linear SVM on columns that are weighted by how far apart they set the two classes."""

import numpy as np

from tnb.core.arrays import Floats, SparseRows
from tnb.core.metrics import Bools
from tnb.learning.svm import fit_svm


def fit_gap_svm(labelled: SparseRows, positive: Bools, C: float = 1.0) -> Floats:
    """Weights for the unscaled columns, then the intercept.

    A column's gap is the distance between its means in the two classes. The gaps are scaled so
    that the weighted rows have a root mean square length of 1, whatever the vocabulary's size.
    """
    parts = np.where(positive, 1 / np.sum(positive), -1 / np.sum(~positive))
    signed = labelled.data * np.repeat(parts, np.diff(labelled.indptr))
    gaps = np.abs(np.bincount(labelled.indices, signed, labelled.n_columns))
    weighted = labelled.data * gaps[labelled.indices]
    length = np.sqrt(np.sum(weighted**2) / len(positive)) or 1.0
    weights = fit_svm(labelled._replace(data=weighted / length), positive, C)
    weights[:-1] *= gaps / length
    return weights
