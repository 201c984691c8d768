import numpy as np
import pytest
from scipy.special import logit, softmax

from tnb.learning.log_odds import log_odds_against_rest


@pytest.mark.parametrize("n_classes", [2, 3, 7])
def test_log_odds_are_the_logits_of_the_probabilities(n_classes):
    scores = np.random.default_rng(0).normal(size=(20, n_classes))
    np.testing.assert_allclose(log_odds_against_rest(scores), logit(softmax(scores, axis=1)))


def test_log_odds_stay_finite_where_probabilities_saturate():
    log_odds = log_odds_against_rest(np.array([[0.0, 5000.0, 1000.0]]))
    np.testing.assert_allclose(log_odds, [[-5000, 4000, -4000]])
