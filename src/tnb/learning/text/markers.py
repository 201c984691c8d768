"""The view that a class is the rows with one *marker* word, such as "wheat".

Which word that is, is uncertain. So a row's score is a mean over all words, each weighted by the
probability that it is the class's marker.
"""

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints

ODDS_OF_WORD = 4.0  # that an example was drawn from the rows with the word, and not from all
PRESENCE_FLOOR = 0.002  # is added to a word's mean presence, which bounds a rare word's evidence
EFFECTIVE_EXAMPLES = 2.4  # a class's examples count as this many, however many they are


def fit_markers(presence: sparse.csr_matrix, codes: Ints, means: Floats) -> tuple[Floats, Floats]:
    """Weigh each word as a marker of each class, and score each row by weights that never saw it.

    A word weighs most if all of a class's examples have it and few other rows do.

    Parameters
    ----------
    presence : sparse matrix (labelled rows, words)
        How far each row has each word, from 0 to 1.
    codes : array (labelled rows,)
    means : array (words,)
        The mean presence of each word in the collection.

    Returns
    -------
    weights : array (words, classes)
        Those of a class add up to 1.
    held_out : array (labelled rows, classes)
        Centred on the collection's mean score.
    """
    class_sizes = np.bincount(codes)
    # The next four have an item for each stored entry of `presence`.
    rows = np.repeat(np.arange(len(codes)), np.diff(presence.indptr))
    words = presence.indices
    classes = codes[rows]
    evidence = np.log1p(ODDS_OF_WORD * presence.data / (means[words] + PRESENCE_FLOOR))

    shape = (len(means), len(class_sizes))
    total_evidence = sparse.coo_matrix((evidence, (words, classes)), shape).toarray()
    weights = np.exp(EFFECTIVE_EXAMPLES * total_evidence / class_sizes)
    weights /= weights.sum(axis=0)
    held_out = presence @ weights - means @ weights

    # Leaving a row out changes only its own class. So start from the raw weights of classes that
    # are one row smaller but have all their evidence, and correct those of the row's own words.
    weight_of_example = EFFECTIVE_EXAMPLES / np.maximum(class_sizes - 1, 1)
    raw_weights = np.exp(weight_of_example * total_evidence)
    with_row = raw_weights[words, classes]
    without_row = with_row * np.exp(-weight_of_example[classes] * evidence)

    def sum_by_row(values: Floats) -> Floats:
        """Add up values, one for each stored entry, within each labelled row."""
        return np.asarray(np.bincount(rows, values, len(codes)), np.float64)

    weight_sums = raw_weights.sum(axis=0)[codes] - sum_by_row(with_row) + sum_by_row(without_row)
    mean_scores = (
        (means @ raw_weights)[codes]
        - sum_by_row(with_row * means[words])
        + sum_by_row(without_row * means[words])
    )
    centred_scores = sum_by_row(without_row * presence.data) - mean_scores
    held_out[np.arange(len(codes)), codes] = centred_scores / np.maximum(weight_sums, 1)
    return weights, held_out
