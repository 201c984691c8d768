import numpy as np
import pytest

from tnb.study.experiments.measures import calibration_error, closest_recall, posteriors, printed


@pytest.mark.parametrize("digits", [6, 10])
def test_printed_posteriors_tie_exactly_where_printf_makes_them_tie(digits):
    probabilities = posteriors(np.random.default_rng(1).normal(0, 25, 3000))
    expected = np.array([float(f"{value:.{digits}g}") for value in probabilities])
    ours = printed(probabilities, digits)
    np.testing.assert_allclose(ours, expected, rtol=1e-14)
    assert len(np.unique(ours)) == len(np.unique(expected)) < 2900


def test_closest_recall_takes_a_tied_group_whole():
    y = np.array([1, 1, 1, 0, 0, 0, 0, 1, 0, 0], bool)
    assert closest_recall(y, np.array([1] * 7 + [0] * 3)) == 0.75


def test_calibration_error_is_zero_only_when_frequencies_match():
    y = np.array([1, 0, 0, 0, 1, 1, 1, 0], bool)
    assert calibration_error(y, np.repeat([0.25, 0.75], 4)) == 0
    assert calibration_error(y, np.repeat([0.0, 1.0], 4)) == 0.25
