import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from tnb.core.arrays import SparseRows
from tnb.learning.tfidf import inverse_document_frequency, tfidf


def rows(matrix):
    return SparseRows.from_csr(sparse.csr_matrix(matrix, dtype=float))


@given(arrays(np.int64, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 5)))
def test_agrees_with_scikit_learn_when_idf_comes_from_other_rows(counts):
    pool = counts[len(counts) // 2 :]
    expected = TfidfTransformer(sublinear_tf=True).fit(pool).transform(counts)
    weighted = tfidf(rows(counts), inverse_document_frequency(rows(pool)))
    np.testing.assert_allclose(weighted.to_csr().toarray(), expected.toarray(), atol=1e-14)


def test_fractional_counts_get_positive_weights_in_the_same_order():
    counts = np.array([[1e-6, 0.1, 0.36, 0.999, 1.0, 1.001, 7.0]])
    weights = tfidf(rows(counts), np.ones(7)).data
    assert weights[0] > 0
    assert (np.diff(weights) > 0).all()


def test_a_stored_zero_is_an_absent_word():
    counts = rows([[1, 0], [0, 1], [0, 0]])
    counts.data[1] = 0
    idf = inverse_document_frequency(counts)
    np.testing.assert_allclose(idf, [1 + np.log(2), 1 + np.log(4)])
    np.testing.assert_array_equal(tfidf(counts, idf).data, [1, 0])


def test_the_counts_are_left_alone():
    counts = rows([[3, 4]])
    tfidf(counts, np.ones(2))
    np.testing.assert_array_equal(counts.data, [3, 4])
