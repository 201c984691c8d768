import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit, softmax

from tnb.learning.fewlabel import blend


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
