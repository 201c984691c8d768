import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tnb import LabeledKFold, TransductiveSVM
from tnb.core.arrays import SparseRows
from tnb.core.errors import InputError
from tnb.learning import svm
from tnb.learning.svm import fit_svm, fit_tsvm, margins

seeds = st.integers(0, 10_000)


def documents(seed, n_rows=120, n_classes=2, n_words=60, contrast=0.6):
    """Word counts and classes; the classes take turns."""
    rng = np.random.default_rng(seed)
    rates = 0.3 * np.exp(contrast * rng.normal(size=(n_classes, n_words)))
    classes = np.arange(n_rows) % n_classes
    return rng.poisson(rates[classes]), classes


def weighted(seed, **options):
    counts, classes = documents(seed, **options)
    return TfidfTransformer().fit_transform(counts).toarray(), 2.0 * classes - 1


def rows(matrix):
    return SparseRows.from_csr(sparse.csr_matrix(matrix))


def first_labels(classes, n_labels):
    return np.where(np.arange(len(classes)) < n_labels, classes, -1)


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
    signs[svm._pairs_to_switch(scores, signs)] *= -1
    assert loss(signs) == least
    assert svm._pairs_to_switch(scores, signs).size == 0


def test_unlabelled_rows_help_when_they_form_clusters():
    gains = []
    for seed in range(10):
        counts, classes = documents(seed, n_rows=400)
        y = first_labels(classes, 6)
        full, plain = (TransductiveSVM(unlabeled_weight=w).fit(counts, y) for w in (1, 0))
        gains.append(full.score(counts, classes) - plain.score(counts, classes))
    assert np.mean(gains) > 0.03


def test_threads_and_read_only_rows_give_the_same_fit_with_no_more_compiling():
    X, signs = weighted(2)
    labelled, pool = rows(X[:8]), rows(X[8:])
    expected = fit_tsvm(labelled, signs[:8], pool, 0.3)
    for array in (*labelled[:3], *pool[:3]):
        array.flags.writeable = False
    with ThreadPoolExecutor(4) as threads:
        for fit in threads.map(lambda _: fit_tsvm(labelled, signs[:8] > 0, pool, 0.3, 1), range(8)):
            np.testing.assert_array_equal(fit.weights, expected.weights)
    assert len(svm._descend.signatures) == len(svm._score_rows.signatures) == 1


def test_functions_refuse_arguments_that_do_not_fit():
    X, signs = weighted(0)
    with pytest.raises(InputError, match="120 rows, but 3 signs"):
        fit_svm(rows(X), signs[:3])
    with pytest.raises(InputError, match="60 columns"):
        margins(rows(X), np.zeros(5))
    with pytest.raises(InputError, match="from 0 to 1"):
        fit_tsvm(rows(X), signs, rows(X), 1.5)


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize(("n_labels", "idf_from"), [(120, 0), (100, 0), (20, 20)])
def test_supervised_estimator_is_linear_svc_on_tfidf(n_classes, n_labels, idf_from):
    counts, classes = documents(3, n_classes=n_classes)
    X = TfidfTransformer(sublinear_tf=True).fit(counts[idf_from:]).transform(counts)
    peer = LinearSVC(tol=1e-9, random_state=0).fit(X[:n_labels], classes[:n_labels])
    model = TransductiveSVM(unlabeled_weight=float(n_labels == 120))
    model.fit(counts, first_labels(classes, n_labels))
    np.testing.assert_allclose(
        model.decision_function(counts), peer.decision_function(X), atol=1e-5
    )
    np.testing.assert_array_equal(model.transduction_[n_labels:], peer.predict(X)[n_labels:])


def test_weighting_can_be_skipped():
    X, signs = weighted(4)
    model = TransductiveSVM(tfidf=False, unlabeled=None).fit(2 * X, signs)
    peer = LinearSVC(tol=1e-9, random_state=0).fit(2 * X, signs)
    np.testing.assert_allclose(model.coef_, peer.coef_, atol=1e-5)
    with pytest.raises(InputError, match="Rescale"):
        model.fit(1e200 * X, signs)


@pytest.mark.parametrize(("share", "expected"), [(None, 46), (0.2, 23), (0, 0), (1, 115)])
def test_estimator_keeps_the_share_and_the_given_labels(share, expected):
    counts, classes = documents(5)
    y = ["no", "yes", "no", "yes", "no"] + [None] * (len(classes) - 5)
    model = TransductiveSVM(positive_share=share).fit(counts, y)
    assert model.transduction_[:5].tolist() == y[:5]
    assert (model.transduction_[5:] == "yes").sum() == expected


def test_three_classes_are_learnt_from_two_labels_each():
    counts, classes = documents(6, n_rows=300, n_classes=3, contrast=1.0)
    model = TransductiveSVM().fit(counts, first_labels(classes, 6))
    assert (model.transduction_ == classes).mean() > 0.9
    assert len(model.objective_path_) == 3


def test_empty_documents_score_the_intercept():
    counts, classes = documents(7)
    counts[[0, 50, -1]] = 0
    model = TransductiveSVM().fit(counts, first_labels(classes, 10))
    assert model.converged_
    assert model.decision_function(counts[:1]) == model.intercept_


def test_stopping_early_is_reported():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = TransductiveSVM(max_iter=2).fit(*documents(8))
    assert (model.converged_, model.n_iter_) == (False, 2)


@pytest.mark.parametrize("form", [sparse.csc_array, pd.DataFrame, np.asfortranarray])
def test_every_form_of_table_gives_the_same_model_which_pickles(form):
    counts, classes = documents(9)
    y = first_labels(classes, 10)
    model = pickle.loads(pickle.dumps(TransductiveSVM().fit(form(counts), y)))
    expected = TransductiveSVM().fit(counts, y).decision_function(counts)
    np.testing.assert_array_equal(model.decision_function(form(counts)), expected)


def test_grid_search_over_a_pipeline():
    counts, classes = documents(10, contrast=1.0)
    pipeline = make_pipeline(TfidfTransformer(), TransductiveSVM(tfidf=False))
    grid = {"transductivesvm__unlabeled_weight": [0, 1]}
    search = GridSearchCV(pipeline, grid, cv=LabeledKFold(3), error_score="raise")
    assert search.fit(counts, first_labels(classes, 18)).best_score_ > 0.8


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("C", 0),
        ("unlabeled_weight", -1),
        ("positive_share", 1.1),
        ("positive_share", np.nan),
        ("tfidf", "no"),
        ("tol", 0),
        ("max_iter", 2.5),
    ],
)
def test_bad_parameters_are_named(name, value):
    with pytest.raises(InputError, match=f"{name} must be"):
        TransductiveSVM(**{name: value}).fit(*documents(0))


def test_a_share_needs_two_classes():
    with pytest.raises(InputError, match="needs two classes"):
        TransductiveSVM(positive_share=0.5).fit(*documents(0, n_classes=3))
