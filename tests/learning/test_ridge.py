from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.svm import LinearSVC

from tnb.core.arrays import SparseRows
from tnb.features.counting import count_spaced_and_pairs
from tnb.learning import ridge as least_squares
from tnb.learning.class_counts import class_sizes, sizes_by_strata
from tnb.learning.ridge import Features, LeastSquares
from tnb.learning.svm import fit_weighted_svm

RANDOM = np.random.default_rng(0)
WORDS = sparse.random(60, 25, 0.2, "csr", np.float32, random_state=0)
FEATURES = Features(WORDS, RANDOM.normal(size=(60, 4)).astype(np.float32))
WHOLE = np.hstack([WORDS.toarray(), FEATURES.dense]).astype(float)
CODES, WEIGHTS = RANDOM.integers(3, size=60), RANDOM.uniform(0.3, 2, 60)


def plain_scores(rows):
    X = np.c_[WHOLE, np.full(60, least_squares.INTERCEPT_VARIANCE**0.5)]
    ridge = Ridge(0.5, fit_intercept=False).fit(X[rows], np.eye(3)[CODES[rows]], WEIGHTS[rows])
    return ridge.predict(X)


def test_ridge_is_scikit_learns_whatever_it_fitted_before():
    solver = LeastSquares(FEATURES, 0.5)
    for rows in (np.arange(20), np.arange(30), np.arange(10), np.r_[0:5, 40:60]):
        rule = solver.fit(rows, CODES[rows], 3, WEIGHTS[rows])
        assert rule.scores(FEATURES) == pytest.approx(plain_scores(rows), abs=1e-4)


@pytest.mark.parametrize("n_parts", [1, 3])
def test_held_out_scores_are_those_of_a_fit_without_the_row(monkeypatch, n_parts):
    monkeypatch.setattr(least_squares, "MOST_ROWS", 30 // n_parts)
    rows = np.arange(30)
    _, held_out = LeastSquares(FEATURES, 0.5).fit_holding_out(rows, CODES[:30], 3, WEIGHTS[:30])
    for row in rows:
        parts = (np.setdiff1d(rows[start::n_parts], row) for start in range(n_parts))
        expected = np.mean([plain_scores(part)[row] for part in parts], axis=0)
        assert held_out[row] == pytest.approx(expected, abs=1e-4)


def test_the_weighted_svm_is_scikit_learns():
    ours = fit_weighted_svm(SparseRows.from_csr(WORDS), FEATURES.dense, CODES == 0, WEIGHTS)
    theirs = LinearSVC(tol=1e-10, dual=False).fit(WHOLE, CODES == 0, WEIGHTS)
    assert ours == pytest.approx(np.r_[theirs.coef_[0], theirs.intercept_], abs=1e-4)


@given(st.lists(st.lists(st.sampled_from("abcx"), max_size=6), min_size=1, max_size=5))
def test_pairs_are_of_neighbours_within_a_document(documents):
    spaced = (" ".join(words).encode() for words in documents)
    _, pairs, _ = count_spaced_and_pairs(spaced, lambda w: w.decode().strip("x"), np.ones_like)
    plain = [Counter(pair for pair in pairwise(words) if "x" not in pair) for words in documents]
    expected = [[sum(n * b[pair] for pair, n in a.items()) for b in plain] for a in plain]
    rows = pairs.to_csr()[:, np.unique(pairs.indices)]
    assert (rows @ rows.T).toarray().tolist() == expected


@pytest.mark.parametrize("lift", [0, 2, 4], ids=["useless", "fair", "good"])
def test_intervals_cover_common_and_rare_classes_and_a_good_model_narrows_them(lift):
    random, true = np.random.default_rng(lift), np.array([2000, 800, 170, 30])
    codes, covers, widths = np.repeat(np.arange(4), true), [], []
    scores = np.log(true) + max(lift, 1) * (random.normal(size=(3000, 4)) + lift * np.eye(4)[codes])
    for _ in range(200):
        sample, rest = np.split(random.permutation(3000), [200])
        estimate, low, high = sizes_by_strata(scores[sample], codes[sample], scores[rest])
        among_rest = np.bincount(codes[rest])
        covers.append((low <= among_rest) & (among_rest <= high))
        widths.append((high - low)[1])
        assert (low <= estimate).all()
        assert (estimate <= high).all()
    assert np.mean(covers) >= 0.93
    assert np.mean(covers, axis=0).min() >= 0.9
    unaided = 2 * 1.96 * np.sqrt(800 * 2200 / 200)
    assert np.mean(widths) / unaided < {0: 1.1, 2: 0.85, 4: 0.5}[lift]


@pytest.mark.parametrize("n_kinds", [1, 3])
def test_intervals_cover_where_rows_are_alike_and_say_nothing_of_their_class(n_kinds):
    random, codes, covers = np.random.default_rng(0), np.repeat([0, 1], [300, 700]), []
    dense = np.eye(n_kinds, dtype=np.float32)[random.integers(n_kinds, size=1000)]
    features = Features(sparse.csr_matrix((1000, 0), dtype=np.float32), dense)
    for _ in range(100):
        sample, rest = np.split(random.permutation(1000), [80])
        _, low, high = class_sizes(features, sample, codes[sample], 80, rest, 2)
        covers.append(low[0] <= 300 <= high[0] < low[0] + 400)
    assert np.mean(covers) >= 0.9
