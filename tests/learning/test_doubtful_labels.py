import numpy as np
from scipy import sparse

from tnb.learning.doubtful_labels import CheckedLabel, rank_by_doubt, ridge_held_out_scores
from tnb.learning.ridge import Features


def test_disputed_labels_come_first_and_those_of_tiny_classes_after_the_others():
    codes = np.array([0, 0, 0, 0, 2, 2, 5])
    scores = np.array(
        [[2.0, 0, 0], [-1, 1, 0], [-3, 0, 2], [1, 1, 0], [4, -9, 0], [0, 3, 0], [9, 0, -9]]
    )
    checked = rank_by_doubt(np.arange(10, 17), codes, scores)
    assert [label.row for label in checked] == [12, 11, 14, 13, 10, 15]
    assert [label.is_disputed for label in checked] == [True] * 3 + [False] * 3
    assert checked[0] == CheckedLabel(row=12, label=0, guess=5, score=-3)


def test_a_label_cannot_vouch_for_itself():
    """Every row has a feature of its own, by which a fit that saw its label would recall that."""
    truth = np.arange(30) % 2
    codes = 3 * truth
    codes[4] = 3
    features = Features(
        sparse.identity(30, np.float32, "csr") * 3, np.eye(2, dtype=np.float32)[truth] * 3
    )
    checked = rank_by_doubt(np.arange(30), codes, ridge_held_out_scores(features, codes))
    assert [(label.row, label.guess) for label in checked if label.is_disputed] == [(4, 0)]
