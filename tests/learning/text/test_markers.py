import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import softmax

from tnb.learning.text.markers import fit_markers


def plain_markers(rows, means):
    return softmax(2.4 * np.log1p(4 * rows / (means + 0.002)).mean(axis=0))


@given(st.integers(0, 1000))
def test_markers_are_those_of_a_plain_loop_that_leaves_each_row_out(seed):
    random, codes = np.random.default_rng(seed), np.array([0, 0, 1, 1, 1, 2, 2, 2, 2])
    rows, means = random.random((9, 12)) * (random.random((9, 12)) < 0.4), random.random(12) ** 6
    weights, held_out = fit_markers(sparse.csr_matrix(rows), codes, means)
    for code in range(3):
        assert weights[:, code] == pytest.approx(plain_markers(rows[codes == code], means))
        for row in range(9):
            others = plain_markers(rows[(codes == code) & (np.arange(9) != row)], means)
            assert held_out[row, code] == pytest.approx((rows[row] - means) @ others, abs=1e-6)
