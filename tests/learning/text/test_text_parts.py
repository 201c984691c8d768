"""Each part against a plain loop, and against scikit-learn where that has the same thing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestNeighbors

from tnb.learning.text import kernel_ridge as ridge
from tnb.learning.text import neighbours
from tnb.learning.text.contrast import fit_contrast
from tnb.learning.text.markers import fit_markers
from tnb.learning.text.neighbours import embedding_views, fit_graph, unit_rows
from tnb.learning.text.trust import Scores, trusted_blend

SEEDS = st.integers(0, 1000)


def points(seed, count, size=6):
    return unit_rows(np.random.default_rng(seed).normal(size=(count, size))).astype(np.float32)


def library_ridge(rows, targets, new):
    def kernel(a):
        return rbf_kernel(a.astype(float), rows.astype(float), gamma=0.75) + 10

    return (
        KernelRidge(alpha=0.1, kernel="precomputed").fit(kernel(rows), targets).predict(kernel(new))
    )


@pytest.mark.parametrize("block", [7, 100])
def test_ridge_scores_are_those_of_refitted_library_models(monkeypatch, block):
    monkeypatch.setattr(ridge, "_ROWS_PER_BLOCK", block)
    rows, pool, codes = points(0, 20), points(1, 30), np.arange(20) % 3
    targets, fitted = np.eye(3)[codes] - 1 / 3, ridge.fit_ridge(rows, codes, pool)
    found = ridge.ridge_scores(pool, fitted.landmarks, fitted.weights)
    assert found == pytest.approx(library_ridge(rows, targets, pool), abs=2e-3)
    for row in range(20):
        kept = np.arange(20) != row
        scores = library_ridge(rows[kept], targets[kept], np.vstack([rows[row], pool]))
        assert fitted.held_out[row] == pytest.approx(scores[0] - scores[1:].mean(axis=0), abs=2e-3)


def test_with_more_labels_than_landmarks_all_of_them_are_learnt_from(monkeypatch):
    rows, pool = points(0, 400, 3), points(1, 200, 3)
    codes = (rows[:, 0] * rows[:, 1] > 0).astype(np.int64)
    monkeypatch.setattr(ridge, "MOST_LANDMARKS", 40)
    landmarks, weights, _ = ridge.fit_ridge(np.vstack([rows, rows]), np.r_[codes, codes], pool)
    exact = library_ridge(np.vstack([rows, rows]), np.r_[codes, codes] - 0.5, pool)
    assert len(landmarks) == 40
    assert ridge.ridge_scores(pool, landmarks, weights)[:, 1] == pytest.approx(exact, abs=0.15)


def plain_markers(rows, means):
    return softmax(2.4 * np.log1p(4 * rows / (means + 0.002)).mean(axis=0))


@given(SEEDS)
def test_markers_are_those_of_a_plain_loop_that_leaves_each_row_out(seed):
    random, codes = np.random.default_rng(seed), np.array([0, 0, 1, 1, 1, 2, 2, 2, 2])
    rows, means = random.random((9, 12)) * (random.random((9, 12)) < 0.4), random.random(12) ** 6
    weights, held_out = fit_markers(sparse.csr_matrix(rows), codes, means)
    for code in range(3):
        assert weights[:, code] == pytest.approx(plain_markers(rows[codes == code], means))
        for row in range(9):
            others = plain_markers(rows[(codes == code) & (np.arange(9) != row)], means)
            assert held_out[row, code] == pytest.approx((rows[row] - means) @ others, abs=1e-6)


def test_the_contrast_of_hard_labels_is_a_shrunken_lda():
    rows, codes = points(0, 90), np.arange(90) % 3
    weights, intercepts = fit_contrast(rows, np.eye(3)[codes])

    class Shrunken:
        def fit(self, X):
            self.covariance_ = np.cov(X.T, bias=True) + X.var(axis=0).mean() * np.eye(6)

    library = LinearDiscriminantAnalysis("lsqr", covariance_estimator=Shrunken())
    expected = library.fit(rows.astype(float), codes).decision_function(rows) + np.log(3)
    assert rows @ weights + intercepts == pytest.approx(expected, abs=1e-4)


def test_the_neighbourhood_view_is_three_steps_over_scikit_learns_neighbours():
    vectors = points(0, 80)
    own = unit_rows(vectors - vectors.mean(axis=0))
    distances, nearest = NearestNeighbors(n_neighbors=15, metric="cosine").fit(own).kneighbors()
    links = np.zeros((80, 80))
    np.put_along_axis(links, nearest, softmax(-10 * distances, axis=1), axis=1)
    links /= links.sum(axis=0) + 0.3
    averaged = own
    for _ in range(3):
        averaged = 0.2 * own + 0.8 * links @ averaged / links.sum(axis=1, keepdims=True)
    views = embedding_views(fit_graph(vectors), vectors)
    assert views[:2] == pytest.approx(np.stack([own, unit_rows(averaged)]), abs=1e-4)


def test_the_cluster_view_draws_a_group_together():
    groups = np.arange(1200) % 3
    vectors = (np.eye(40)[groups] + 0.8 * points(0, 1200, 40)).astype(np.float32)
    own, _, clustered = embedding_views(fit_graph(vectors), vectors)[:, groups == 0]
    assert clustered.var(axis=0).sum() < own.var(axis=0).sum() / 5


def test_anchors_are_capped_and_distinct(monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_ANCHORS", 100)
    assert len(fit_graph(points(0, 500)).anchors) == 100
    assert len(fit_graph(np.tile(points(0, 10), (9, 1))).anchors) == 0


def made_up_scores(strengths, n_pool=2000, share=0.2):
    """Two classes, whose means in each view are so many standard deviations apart."""
    random, codes = np.random.default_rng(0), np.arange(40) % 2

    def scores(classes):
        lead = np.outer(classes - share, strengths) + random.normal(size=(len(classes), 3))
        lead /= np.sqrt(1 + np.square(strengths) * share * (1 - share))
        return np.stack([-lead, lead], axis=-1) / 2

    held_out = scores(codes)
    return Scores(held_out, held_out, scores(random.random(n_pool) < share)), codes


def test_the_blend_trusts_the_view_that_the_labels_bear_out():
    blend, trust = trusted_blend(*made_up_scores([0, 5, 0]), np.array([1.0, 0]))
    assert blend.weights[1] > 2 * max(blend.weights[[0, 2]])
    assert (trust, blend.shares[1]) == pytest.approx((1, 0.2), abs=0.05)


def test_where_no_view_is_borne_out_it_falls_back_on_the_embedding_and_the_labels_shares():
    blend, trust = trusted_blend(*made_up_scores([0, 0, 0.3]), np.array([1.0, 0]))
    assert blend.weights[2] > 3 * max(blend.weights[:2])
    assert (trust, blend.shares[1]) == pytest.approx((0.1, 0.5), abs=0.06)
