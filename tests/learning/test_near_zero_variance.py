from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from tnb.core.errors import InputError
from tnb.learning.near_zero_variance import kept_columns


def is_kept(column, freq_cut, unique_cut):
    counts = sorted(Counter(column.tolist()).values(), reverse=True)
    if len(counts) == 1:
        return False
    return not (counts[0] > freq_cut * counts[1] and 100 * len(counts) <= unique_cut * len(column))


@given(st.integers(0, 10_000), st.sampled_from([1, 3, 19]), st.sampled_from([0, 10, 100]))
def test_each_split_agrees_with_counting_its_training_rows(seed, freq_cut, unique_cut):
    rng = np.random.default_rng(seed)
    unusual = rng.random((80, 12)) < rng.random(12) ** 3
    X = np.where(unusual, rng.integers(-6, 6, (80, 12)) / 2, rng.integers(-1, 2, 12))
    tests = rng.random((3, 80)) < 0.3
    expected = [[is_kept(column, freq_cut, unique_cut) for column in X[~test].T] for test in tests]
    assert kept_columns(X, tests, freq_cut, unique_cut).tolist() == expected


def test_stored_zeros_are_zeros_and_are_left_in_place():
    X = sparse.csc_matrix(np.ones((40, 1)))
    X.data[:20] = 0
    X.data[20:] = -0.0
    assert not kept_columns(X, np.zeros((1, 40))).any()
    assert X.nnz == 40


def test_bad_masks_are_refused():
    with pytest.raises(InputError, match="one value for each row"):
        kept_columns(np.eye(3), np.zeros((1, 2)))
    with pytest.raises(InputError, match="no training row"):
        kept_columns(np.eye(3), np.ones((1, 3)))
