"""The few-label classifier's kernels, against plain references and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from tnb.core.arrays import SparseRows
from tnb.kernels.fewlabel import mixture_steps
from tnb.kernels.fewlabel.machines import apply_machines, fit_machines
from tnb.learning.fewlabel import blend, clusters, features, views


@pytest.fixture(scope="module")
def subjects():
    """Counts of four subjects that share no word, and each row's subject."""
    rng = np.random.default_rng(0)
    subject = np.arange(600) % 4
    rates = 0.8 * (np.arange(80) // 20 == subject[:, None])
    return sparse.csr_matrix(rng.poisson(rates).astype(float)), subject


@pytest.fixture(scope="module")
def encoder(subjects):
    return features.fit_encoder(subjects[0])


@pytest.mark.parametrize("n_machines", [3, 19])
def test_each_machine_is_liblinears_svm(n_machines):
    rng = np.random.default_rng(0)
    X = rng.poisson(0.5, (40, 12)) / 2
    signs = rng.choice([-1, 1], (40, n_machines)).astype(np.float32)
    costs = rng.choice([0, 1, 3], (40, n_machines)).astype(np.float32)
    variances = rng.uniform(0.1, 1, (12, n_machines)).astype(np.float32)
    rows = SparseRows.from_csr(sparse.csr_matrix(X))
    weights = fit_machines(rows, signs, costs, variances, rng.permutation(40 * 500) % 40)
    for machine in range(n_machines):
        scale, kept = np.sqrt(variances[:, machine]), costs[:, machine] > 0
        oracle = LinearSVC(C=0.5, tol=1e-10, dual=False)
        oracle.fit(X[kept] * scale, signs[kept, machine], costs[kept, machine])
        np.testing.assert_allclose(weights[:, machine], oracle.coef_[0] * scale, atol=1e-3)


def test_applying_machines_is_a_product_with_some_columns(subjects):
    columns, weights = np.array([3, 20, 79]), np.arange(33.0).reshape(3, 11)
    expected = subjects[0].toarray()[:, columns] @ weights
    np.testing.assert_array_equal(apply_machines(subjects[0].tocsc(), columns, weights), expected)


def test_memberships_are_tempered_posteriors(subjects, encoder):
    words, table, bounds = encoder.clusterings
    present = subjects[0][:, words].toarray() > 0
    discount = np.maximum(present.sum(axis=1, keepdims=True) / 6, 1) ** -0.7
    scores = np.split(present @ table.astype(float) * discount, bounds[1:-1], axis=1)
    expected = np.hstack([softmax(part, axis=1) for part in scores])
    found = clusters.memberships(encoder.clusterings, subjects[0]).toarray()
    np.testing.assert_allclose(found[found > 0], expected[found > 0], rtol=0.03)
    assert expected[found == 0].max() <= mixture_steps.LEAST_MEMBERSHIP + 1e-4
    np.testing.assert_allclose(np.exp(table).sum(axis=0), 1, rtol=1e-4)


@given(st.integers(1, 70), st.integers(0, 60), st.integers(0, 5), st.integers(0, 99))
def test_a_round_of_em_follows_its_formulas_at_any_width(n_clusters, n_rows, n_ignored, seed):
    rng = np.random.default_rng(seed)
    has_word = rng.random((n_rows, 12)) < 0.4
    present, table = (
        SparseRows.from_csr(sparse.csr_matrix(has_word)),
        np.empty((12, n_clusters), "f4"),
    )
    scale, logs = rng.random(n_rows, "f4"), -9 * rng.random(table.shape, "f4")
    scores = mixture_steps.summed_rows(present, logs, scale)
    np.testing.assert_allclose(scores, has_word @ logs * scale[:, None], rtol=1e-5)

    bounds = np.unique([0, rng.integers(n_clusters), n_clusters])
    members = mixture_steps.soften(scores, bounds)
    parts = np.split(scores.astype(float), bounds[1:-1], axis=1)
    near = (np.where(part > part.max(1, keepdims=True) - 8, part, -np.inf) for part in parts)
    shares = np.hstack([softmax(part, axis=1) for part in near])
    shares[shares <= mixture_steps.LEAST_MEMBERSHIP] = 0
    np.testing.assert_allclose(members.to_csr().toarray(), shares, rtol=1e-9)

    prior = 0.1 + rng.random(12, "f4")
    mixture_steps.estimate(present, members, prior, n_ignored, table)
    totals = (prior[:, None] + has_word.T @ shares)[n_ignored:]
    np.testing.assert_allclose(table[n_ignored:], np.log(totals / totals.sum(axis=0)), atol=1e-5)
    assert not table[:n_ignored].any()


def test_cosines_are_scikit_learns(subjects):
    unit = normalize(subjects[0])
    expected = 3 * cosine_similarity(subjects[0], subjects[0][:7])
    np.testing.assert_allclose(mixture_steps.cosines(unit, unit[:7], 3.0), expected, rtol=1e-6)


def test_a_clustering_recovers_separate_subjects(subjects, encoder):
    counts, subject = subjects
    found = clusters.memberships(encoder.clusterings, counts).toarray()
    clusterings = np.split(found, encoder.clusterings.bounds[1:-1], axis=1)
    assert max(adjusted_rand_score(subject, part.argmax(axis=1)) for part in clusterings) > 0.7
    for part in clusterings[-clusters.RESTARTS :]:
        assert len(set(zip(part.argmax(axis=1), subject, strict=True))) == len(set(part.argmax(1)))


def test_word_features_follow_their_formula(subjects, encoder):
    X = subjects[0].toarray()
    documents, lengths = (X > 0).sum(axis=0), X.sum(axis=1, keepdims=True)
    idf = 1 + np.log((1 + len(X)) / (1 + documents))
    weights = idf * np.sqrt((1 + X.sum(axis=0)) / (1 + documents))
    expected = weights * X / (X + 1.6 * (0.25 + 0.75 * lengths / lengths.mean()))
    np.testing.assert_allclose(features.encode(encoder, subjects[0])[:, :80].toarray(), expected)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_held_out_scores_do_not_flatter_random_labels(n_classes):
    rng = np.random.default_rng(0)
    rows = sparse.csr_matrix(rng.poisson(0.1, (400, 600)).astype(float))
    codes = np.arange(120) % n_classes
    pool, view = rows[120:].tocsc(), views.View(slice(0, 600), 2)
    task = views.Examples(
        np.arange(600), rows[:120], codes, [view], pool, pool.toarray().mean(axis=0)
    )
    rules, held_out = views.cross_validate(task)
    trained = rows[:120] @ rules.weights[:, 0] + rules.intercepts[0]
    assert np.mean(trained.argmax(axis=1) == codes) > 0.95
    assert np.mean(held_out[:, 0].argmax(axis=1) == codes) < 1 / n_classes + 0.15
    np.testing.assert_allclose(rules.pool.mean(axis=0), 0, atol=1e-9)
    assert rules.pool.std() == pytest.approx(0.5 if n_classes == 2 else 1)


@pytest.mark.parametrize("n_pool", [0, 30])
def test_the_blend_loss_matches_its_formula_and_its_gradient(n_pool):
    rng = np.random.default_rng(0)
    codes, counts = np.array([0, 0, 1, 1, 1, 2, 2]), np.array([2, 3, 2])
    scores = rng.normal(size=(7 + n_pool, 2, 3))

    def plain(parameters):
        weights, offsets, shares = parameters[:2], parameters[2:5], softmax(parameters[5:])
        ratios = np.exp(np.einsum("rvk,v->rk", scores, weights) + offsets)
        ratios /= (ratios @ shares)[:, None]
        likelihood = np.log(ratios[np.arange(7), codes]).sum()
        likelihood -= np.log(n_pool + ratios @ counts).sum()
        prior = counts / np.cbrt(12) @ np.log(shares) - 0.02 * offsets @ offsets
        return -(likelihood + prior - 1.5 * ((weights - 1) ** 2).sum())

    point = rng.normal(size=8)
    value, gradient = blend.blend_loss(point, scores, codes, counts)
    assert value == pytest.approx(plain(point))
    np.testing.assert_allclose(gradient, approx_fprime(point, plain), atol=1e-4)


@pytest.mark.parametrize("share", [0.05, 0.5, 0.8])
def test_the_blend_finds_the_share_and_the_informative_view(share):
    rng = np.random.default_rng(0)

    def scores(positive):
        half = (rng.normal(size=(len(positive), 2)) + np.outer(3 * positive - 1.5, [1, 0])) / 2
        return np.stack([-half, half], axis=-1)

    codes, truth = np.arange(3000) % 2, rng.random(5000) < share
    pool = scores(truth)
    weights, offsets, shares = blend.fit_blend(scores(codes), codes, pool)
    assert shares[1] == pytest.approx(share, rel=0.2)
    np.testing.assert_allclose(weights, [3, 0], atol=0.5)
    log_odds = np.diff(np.einsum("rvk,v->rk", pool, weights) + offsets + np.log(shares))
    assert expit(log_odds).mean() == pytest.approx(shares[1], rel=0.02)
