import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import softmax
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from tnb.core.arrays import SparseRows
from tnb.kernels.fewlabel import mixture_steps


@given(st.integers(1, 70), st.integers(0, 60), st.integers(0, 5), st.integers(0, 99))
def test_a_round_of_em_follows_its_formulas_at_any_width(n_clusters, n_rows, n_ignored, seed):
    rng = np.random.default_rng(seed)
    has_word = rng.random((n_rows, 12)) < 0.4
    present, table = (
        SparseRows.from_csr(sparse.csr_matrix(has_word)),
        np.empty((12, n_clusters), "f4"),
    )
    scale, logs = rng.random(n_rows, "f4"), -9 * rng.random(table.shape, "f4")
    scores = mixture_steps.sum_over_words(present, logs, scale)
    np.testing.assert_allclose(scores, has_word @ logs * scale[:, None], rtol=1e-5)

    bounds = np.unique([0, rng.integers(n_clusters), n_clusters])
    members = mixture_steps.sparse_softmax(scores, bounds)
    parts = np.split(scores.astype(float), bounds[1:-1], axis=1)
    near = (np.where(part > part.max(1, keepdims=True) - 8, part, -np.inf) for part in parts)
    shares = np.hstack([softmax(part, axis=1) for part in near])
    shares[shares <= mixture_steps.LEAST_MEMBERSHIP] = 0
    np.testing.assert_allclose(members.to_csr().toarray(), shares, rtol=1e-9)

    prior = 0.1 + rng.random(12, "f4")
    mixture_steps.estimate_log_probabilities(present, members, prior, n_ignored, table)
    totals = (prior[:, None] + has_word.T @ shares)[n_ignored:]
    np.testing.assert_allclose(table[n_ignored:], np.log(totals / totals.sum(axis=0)), atol=1e-5)
    assert not table[:n_ignored].any()


def test_cosines_are_scikit_learns():
    counts = sparse.csr_matrix(np.random.default_rng(0).poisson(0.2, (600, 80)).astype(float))
    unit = normalize(counts)
    expected = 3 * cosine_similarity(counts, counts[:7])
    np.testing.assert_allclose(
        mixture_steps.scaled_cosines(unit, unit[:7], 3.0), expected, rtol=1e-6
    )
