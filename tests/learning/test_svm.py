from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import minimize
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from tnb.core.arrays import SparseRows
from tnb.core.errors import InputError
from tnb.kernels.svm import _descend, _fill_scores
from tnb.learning.svm import _pairs_to_switch, fit_svm, fit_tsvm, margins

seeds = st.integers(0, 10_000)


def weighted(seed, n_rows=120):
    """Tf-idf rows of 60 words, and their signs; the two classes take turns."""
    rng = np.random.default_rng(seed)
    rates = 0.3 * np.exp(0.6 * rng.normal(size=(2, 60)))
    classes = np.arange(n_rows) % 2
    counts = rng.poisson(rates[classes])
    return TfidfTransformer().fit_transform(counts).toarray(), 2.0 * classes - 1


def rows(matrix):
    return SparseRows.from_csr(sparse.csr_matrix(matrix))


def objective(weights, X, signs, costs):
    slack = np.maximum(0, 1 - signs * (X @ weights[:-1] + weights[-1]))
    return weights @ weights / 2 + (costs * slack**2).sum()


@given(seeds, st.sampled_from([0.05, 1.0, 8.0]), st.integers(2, 200))
def test_plain_svm_agrees_with_scikit_learn(seed, C, n_rows):
    X, signs = weighted(seed, n_rows=n_rows)
    peer = LinearSVC(C=C, dual=True, tol=1e-9, max_iter=10**6, random_state=0).fit(X, signs)
    weights = fit_svm(rows(X), signs, C)
    np.testing.assert_allclose(weights, np.append(peer.coef_, peer.intercept_), atol=1e-4)
    np.testing.assert_allclose(margins(rows(X), weights), peer.decision_function(X), atol=1e-4)


@given(seeds, st.floats(0, 1), st.sampled_from([0.1, 1.0, 20.0]))
def test_objective_falls_and_the_share_holds(seed, share, weight):
    X, signs = weighted(seed)
    fit = fit_tsvm(rows(X[:8]), signs[:8], rows(X[8:]), share, unlabeled_weight=weight)
    assert fit.converged
    assert fit.pool_positive.sum() == round(share * 112)
    assert (fit.pool_weights[0], fit.pool_weights[-1]) == (0, weight)
    same_weight = np.diff(fit.pool_weights) == 0
    assert (np.diff(fit.objectives)[same_weight] < 1e-5 * fit.objectives[-1]).all()
    scores = margins(rows(X[8:]), fit.weights)
    lowest_positive = scores[fit.pool_positive].min(initial=np.inf)
    assert lowest_positive >= scores[~fit.pool_positive].max(initial=-np.inf)


def test_result_is_the_optimum_for_its_labels_and_beats_not_switching():
    X, signs = weighted(1, n_rows=300)
    fit = fit_tsvm(rows(X[:6]), signs[:6], rows(X[6:]), 0.5, C=2.0, unlabeled_weight=3.0)
    costs = np.repeat([2.0, 2.0 * 3.0 * 6 / 294], [6, 294])

    def optimum(pool_positive):
        labels = np.append(signs[:6], np.where(pool_positive, 1, -1))
        return minimize(objective, np.zeros(61), args=(X, labels, costs))

    final = optimum(fit.pool_positive)
    np.testing.assert_allclose(fit.weights, final.x, atol=1e-4)
    assert fit.objectives[-1] == pytest.approx(final.fun)
    plain = margins(rows(X[6:]), fit_svm(rows(X[:6]), signs[:6], 2.0))
    assert fit.n_switches > 0
    assert final.fun < optimum(plain > np.median(plain)).fun - 0.01


@given(st.lists(st.tuples(st.integers(-4, 4), st.booleans()), min_size=1, max_size=8))
def test_switching_finds_the_least_loss_of_all_labellings(pool):
    scores = np.array([score / 2 for score, _ in pool])
    signs = np.array([1.0 if positive else -1.0 for _, positive in pool])

    def loss(labels):
        return (np.maximum(0, 1 - labels * scores) ** 2).sum()

    everyone = np.arange(len(pool))
    choices = combinations(everyone, (signs > 0).sum())
    least = min(loss(np.where(np.isin(everyone, chosen), 1, -1)) for chosen in choices)
    signs[_pairs_to_switch(scores, signs)] *= -1
    assert loss(signs) == least
    assert _pairs_to_switch(scores, signs).size == 0


def test_threads_and_read_only_rows_give_the_same_fit_with_no_more_compiling():
    X, signs = weighted(2)
    labelled, pool = rows(X[:8]), rows(X[8:])
    expected = fit_tsvm(labelled, signs[:8], pool, 0.3)
    for part in (labelled, pool):
        for array in (part.indptr, part.indices, part.data):
            array.flags.writeable = False
    with ThreadPoolExecutor(4) as threads:
        for fit in threads.map(lambda _: fit_tsvm(labelled, signs[:8] > 0, pool, 0.3, 1), range(8)):
            np.testing.assert_array_equal(fit.weights, expected.weights)
    assert len(_descend.signatures) == len(_fill_scores.signatures) == 1


def test_functions_refuse_arguments_that_do_not_fit():
    X, signs = weighted(0)
    with pytest.raises(InputError, match="120 rows, but 3 signs"):
        fit_svm(rows(X), signs[:3])
    with pytest.raises(InputError, match="60 columns"):
        margins(rows(X), np.zeros(5))
    with pytest.raises(InputError, match="from 0 to 1"):
        fit_tsvm(rows(X), signs, rows(X), 1.5)
