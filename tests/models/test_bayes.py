import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from paths import REFERENCE
from plain_bayes import figure_2, made_up_task, pooled, stacked
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import MultinomialNB

from tnb import TextVectorizer, TransductiveNB

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
seeds = st.integers(0, 10_000)


def decisive(log_posteriors):
    """An exact tie may go either way by rounding, after which two correct loops part."""
    ordered = np.sort(log_posteriors, axis=1)
    return (ordered[:, -1] - ordered[:, -2]).min() > 1e-9


@pytest.mark.parametrize(("column", "n_iter"), [("nb", 0), ("tnb", 1)])
def test_posteriors_match_rainbow(column, n_iter):
    rainbow = json.loads((REFERENCE / "rainbow_posteriors.json").read_text())
    train, test = rainbow["train"], rainbow["test"]
    X = TextVectorizer(stem=False).fit_transform([row["text"] for row in train + test])
    model = TransductiveNB(n_iter).fit(X, [row["label"] for row in train] + [None] * len(test))
    ours = model.predict_proba(X[len(train) :])[:, 1]
    np.testing.assert_allclose(ours, [row[column] for row in test], atol=1e-7, rtol=0)


@given(seeds, st.integers(2, 4))
def test_plain_naive_bayes_matches_scikit_learn_on_the_known_words(seed, n_classes):
    train, codes, pool = made_up_task(seed, n_classes)
    known = train.sum(axis=0) > 0
    expected = MultinomialNB().fit(train[:, known], codes).predict_log_proba(pool[:, known])
    model = TransductiveNB(0).fit(*stacked(train, codes, pool))
    np.testing.assert_allclose(model.predict_log_proba(pool), expected, atol=1e-9)


@given(
    seeds,
    st.sampled_from([2, 3, 11]),
    st.integers(0, 5),
    st.sampled_from([0.0, 0.1, 4.0]),
    st.sampled_from([0.1, 1.0]),
    st.sampled_from([1.0, 0.37, 500.0]),
)
def test_the_loop_matches_the_plain_reference(seed, n_classes, rounds, weight, alpha, scale):
    train, codes, pool = made_up_task(seed, n_classes, n_labelled=23, n_pool=70)
    train, pool = train * scale, pool * scale
    steps = [figure_2(train, codes, pool, step, weight, alpha) for step in range(rounds + 1)]
    assume(all(map(decisive, steps)))
    model = TransductiveNB(rounds, weight, alpha=alpha).fit(*stacked(train, codes, pool))
    np.testing.assert_allclose(model.predict_log_proba(pool), steps[-1], atol=1e-7)
    assert model.transduction_.tolist() == [*codes, *steps[-1].argmax(axis=1)]


@given(seeds, st.integers(2, 4), st.sampled_from([0.5, 1.0, 10.0]), st.booleans())
def test_pooled_and_em_match_the_plain_reference(seed, n_classes, weight, soft):
    train, codes, pool = made_up_task(seed, n_classes)
    assume(decisive(figure_2(train, codes, pool, 0)))
    model = TransductiveNB(3, combine="em" if soft else "pooled", labeled_weight=weight)
    model.fit(*stacked(train, codes, pool))
    expected = pooled(train, codes, pool, 3, weight, soft)
    np.testing.assert_allclose(model.predict_log_proba(pool), expected, atol=1e-8)


@pytest.mark.parametrize("weight", [0.0, 1.0])
def test_an_empty_class_keeps_the_previous_model_and_says_so(weight):
    X, y = np.array([[5, 0], [0, 5], [3, 0], [4, 1]]), ["a", "b", None, None]
    with pytest.warns(ConvergenceWarning, match="class 'b'"):
        model = TransductiveNB(3, weight).fit(X, y)
    assert (model.n_rounds_, model.stopped_early_) == (0, True)
    plain = TransductiveNB(0).fit(X, y)
    np.testing.assert_allclose(model.decision_function(X), plain.decision_function(X))


@pytest.mark.parametrize("n_classes", [2, 3])
def test_log_odds_keep_their_order_where_posteriors_saturate(n_classes):
    X = np.vstack([np.eye(n_classes)] * 2) * 9
    model = TransductiveNB(2, 0.5).fit(X, [*range(n_classes), *[-1] * n_classes])
    long_documents = np.outer([1e3, 1e4, 1e5], np.eye(n_classes)[-1])
    assert (model.predict_proba(long_documents)[:, -1] == 1).all()
    scores = model.decision_function(long_documents).reshape(3, -1)[:, -1]
    assert np.isfinite(scores).all()
    assert (np.diff(scores) > 0).all()


def test_counts_beyond_32_bits_do_not_overflow():
    train, codes, pool = made_up_task(3)
    train, pool = train * 2**31, pool * 2**31
    X, y = stacked(train, codes, pool)
    model = TransductiveNB(2).fit(sparse.csr_matrix(X.astype(np.int64)), y)
    expected = figure_2(train, codes, pool, 2)
    np.testing.assert_allclose(model.decision_function(pool), expected[:, 1] - expected[:, 0])


def test_stored_zeros_do_not_enter_the_vocabulary():
    X, y = stacked(*made_up_task(4, n_words=150))
    padded = sparse.csr_matrix(X + 1)
    padded.data -= 1
    np.testing.assert_allclose(
        TransductiveNB().fit(padded, y).coef_, TransductiveNB().fit(X, y).coef_
    )


def test_documents_without_any_word_get_the_prior():
    model = TransductiveNB().fit(np.zeros((4, 3)), [0, 1, 1, -1])
    np.testing.assert_allclose(model.predict_proba([[1, 2, 3]]), [[1 / 3, 2 / 3]])


@pytest.mark.parametrize(
    "bad",
    [{"n_iter": -1}, {"n_iter": 1.5}, {"train_weight": np.nan}, {"alpha": 0}, {"combine": "x"}],
)
def test_impossible_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        TransductiveNB(**bad).fit(*stacked(*made_up_task(0)))
