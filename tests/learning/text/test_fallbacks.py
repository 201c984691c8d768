import numpy as np
import pytest

from tnb.learning.text.fallbacks import blend_with_fallbacks
from tnb.learning.text.views import ViewScores


def made_up_scores(strengths, n_pool=2000, share=0.2):
    """Two classes, whose means in each view are so many standard deviations apart."""
    random, codes = np.random.default_rng(0), np.arange(40) % 2

    def scores(classes):
        lead = np.outer(classes - share, strengths) + random.normal(size=(len(classes), 3))
        lead /= np.sqrt(1 + np.square(strengths) * share * (1 - share))
        return np.stack([-lead, lead], axis=-1) / 2

    held_out = scores(codes)
    return ViewScores(held_out, held_out, scores(random.random(n_pool) < share)), codes


def test_the_blend_trusts_the_view_that_the_labels_bear_out():
    blend, reliance = blend_with_fallbacks(*made_up_scores([0, 5, 0]), np.array([1.0, 0]))
    assert blend.weights[1] > 2 * max(blend.weights[[0, 2]])
    assert (reliance, blend.shares[1]) == pytest.approx((1, 0.2), abs=0.05)


def test_where_no_view_is_borne_out_it_falls_back_on_the_embedding_and_the_labels_shares():
    blend, reliance = blend_with_fallbacks(*made_up_scores([0, 0, 0.3]), np.array([1.0, 0]))
    assert blend.weights[2] > 3 * max(blend.weights[:2])
    assert (reliance, blend.shares[1]) == pytest.approx((0.1, 0.5), abs=0.06)
