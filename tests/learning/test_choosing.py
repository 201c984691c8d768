import numpy as np
from scipy import sparse

from tnb.learning.choosing import best_rows, uncertain_rows


def test_the_best_rows_are_unlabelled_and_ties_keep_their_order():
    assert best_rows(np.array([9.0, 1, 5, 5]), np.array([False, True, True, True]), 2) == [2, 3]


def test_copies_and_empty_texts_are_left_out_and_near_copies_come_last():
    words = [[0], [0], [], [1, 2, 3], [1, 2, 3], [1, 2, 4], [5], [6]]
    counts = sparse.csr_matrix([np.isin(np.arange(7), row).astype(float) for row in words])
    margins = np.arange(8.0)
    is_unlabelled = margins > 0
    assert uncertain_rows(counts, margins, is_unlabelled, 3) == [3, 6, 7]
    assert uncertain_rows(counts, margins, is_unlabelled, 9) == [3, 5, 6, 7]
