import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tnb import LabeledKFold, TransductiveSVM
from tnb.core.errors import InputError


def documents(seed, n_rows=120, n_classes=2, n_words=60, contrast=0.6):
    """Word counts and classes; the classes take turns."""
    rng = np.random.default_rng(seed)
    rates = 0.3 * np.exp(contrast * rng.normal(size=(n_classes, n_words)))
    classes = np.arange(n_rows) % n_classes
    return rng.poisson(rates[classes]), classes


def weighted(seed, **options):
    counts, classes = documents(seed, **options)
    return TfidfTransformer().fit_transform(counts).toarray(), 2.0 * classes - 1


def first_labels(classes, n_labels):
    return np.where(np.arange(len(classes)) < n_labels, classes, -1)


def test_unlabelled_rows_help_when_they_form_clusters():
    gains = []
    for seed in range(10):
        counts, classes = documents(seed, n_rows=400)
        y = first_labels(classes, 6)
        full, plain = (TransductiveSVM(unlabeled_weight=w).fit(counts, y) for w in (1, 0))
        gains.append(full.score(counts, classes) - plain.score(counts, classes))
    assert np.mean(gains) > 0.03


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
