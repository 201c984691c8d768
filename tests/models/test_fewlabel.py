import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from made_up_counts import made_up
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from tnb import FewLabelClassifier, breakeven
from tnb.core.errors import InputError
from tnb.learning.fewlabel import blend, ensemble, features


@pytest.mark.parametrize(("n_rows", "most_sampled"), [(300, 1000), (300, 100), (20, 1000)])
def test_the_estimator_gives_the_scores_of_classify(monkeypatch, n_rows, most_sampled):
    monkeypatch.setattr(features, "MOST_SAMPLED_ROWS", most_sampled)
    monkeypatch.setattr(ensemble, "_ROWS_PER_BLOCK", 64)
    X, _, y = made_up([0.6, 0.4], 6, n_rows)
    scores, shares = ensemble.classify_pool(
        ensemble.prepare_word_pool(X[y < 0]), X[y >= 0], y[y >= 0], 2
    )
    model = FewLabelClassifier().fit(X, y)
    np.testing.assert_array_equal(model.decision_function(X[y < 0]), scores[:, 1] - scores[:, 0])
    np.testing.assert_array_equal(model.class_shares_, shares)
    np.testing.assert_array_equal(model.transduction_[y < 0], model.predict(X[y < 0]))


@pytest.mark.parametrize("shares", [[0.95, 0.05], [0.5, 0.5], [0.2, 0.8], [0.7, 0.2, 0.1]])
def test_balanced_labels_still_give_the_true_shares_and_classes(shares):
    X, truth, y = made_up(shares, 12, n_rows=1200)
    model = FewLabelClassifier().fit(X[:900], y[:900])
    np.testing.assert_allclose(model.class_shares_, shares, atol=0.12)
    np.testing.assert_allclose(model.class_shares_, shares, rtol=0.6)
    assert np.mean(model.predict(X[900:]) == truth[900:]) > 0.96


@pytest.mark.filterwarnings("ignore:The number of unique classes")
@pytest.mark.parametrize("per_class", [1, 3, [1] * 5 + [4] * 25])
def test_many_classes_do_as_well_as_an_svm(monkeypatch, per_class):
    monkeypatch.setattr(blend, "MOST_POOL_SCORES", 30 * 500)
    X, truth, y = made_up(np.full(30, 1 / 30), per_class, n_rows=900)
    rows = TfidfTransformer(sublinear_tf=True).fit_transform(X)
    svm = LinearSVC().fit(rows[y >= 0], y[y >= 0])
    assert FewLabelClassifier().fit(X, y).score(X, truth) > svm.score(rows, truth)


def test_one_example_of_a_class_keeps_the_shares_of_the_labels():
    X, truth, y = made_up([0.8, 0.2], [9, 1])
    model = FewLabelClassifier().fit(X, y)
    np.testing.assert_allclose(model.class_shares_, [0.9, 0.1])
    assert breakeven(truth, model.decision_function(X)) > 0.9


def test_with_no_unlabelled_row_the_shares_are_those_of_the_labels():
    X, truth, _ = made_up([0.7, 0.3], 0, n_rows=300)
    model = FewLabelClassifier().fit(X[:100], truth[:100])
    np.testing.assert_allclose(model.class_shares_, np.bincount(truth[:100]) / 100, atol=0.01)
    assert model.score(X[100:], truth[100:]) > 0.95


def test_an_empty_or_unseen_document_gets_the_shares():
    X, _, y = made_up([0.8, 0.2], 5, n_rows=200)
    model = FewLabelClassifier().fit(sparse.hstack([X, np.zeros((200, 1))]), y)
    rows = np.zeros((2, 401))
    rows[1, 400] = 3
    np.testing.assert_allclose(model.predict_proba(rows), [model.class_shares_] * 2)


def test_stored_zeros_change_nothing_and_the_input_is_untouched():
    X, _, y = made_up([0.5, 0.5], 5, n_rows=150)
    X.data[::7] = 0
    stored, clean = X.copy(), X.copy()
    clean.eliminate_zeros()
    scores = FewLabelClassifier().fit(X, y).decision_function(X)
    np.testing.assert_allclose(scores, FewLabelClassifier().fit(clean, y).decision_function(clean))
    np.testing.assert_array_equal(X.data, stored.data)


@given(
    arrays(float, (7, 4), elements=st.sampled_from([0, 0, 1e-9, 0.3, 1, 5, 1e9])),
    st.lists(st.integers(-1, 2), min_size=5, max_size=5),
    st.sampled_from([1, 12]),
)
def test_degenerate_counts_give_finite_probabilities(rows, labels, copies):
    X = np.tile(rows, (copies, 1))
    model = FewLabelClassifier().fit(X, [0, 1, *labels] + [-1] * (len(X) - 7))
    assert np.isfinite(model.decision_function(X)).all()
    assert model.class_shares_.sum() == pytest.approx(1)


def test_a_warm_start_reuses_the_clusters_and_changes_no_score():
    X, _, y = made_up([0.5, 0.5], 6, n_rows=200)
    model = FewLabelClassifier(warm_start=True).fit(X, y)
    table, relabelled = model.cluster_log_prob_, np.where(y < 0, -1, np.arange(200) % 3)
    assert model.fit(X, relabelled).cluster_log_prob_ is table
    cold = FewLabelClassifier().fit(X, relabelled)
    np.testing.assert_array_equal(model.decision_function(X), cold.decision_function(X))
    with pytest.raises(InputError, match="400 columns of the previous fit"):
        model.fit(X[:, :50], y)
