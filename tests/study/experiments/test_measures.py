import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score

from tnb.study.experiments.adapters import Outcome
from tnb.study.experiments.measures import (
    Truth,
    calibration_error,
    closest_recall,
    measure_classes,
    posteriors,
    round_as_printed,
)


@pytest.mark.parametrize("digits", [6, 10])
def test_printed_posteriors_tie_exactly_where_printf_makes_them_tie(digits):
    probabilities = posteriors(np.random.default_rng(1).normal(0, 25, 3000))
    expected = np.array([float(f"{value:.{digits}g}") for value in probabilities])
    ours = round_as_printed(probabilities, digits)
    np.testing.assert_allclose(ours, expected, rtol=1e-14)
    assert len(np.unique(ours)) == len(np.unique(expected)) < 2900


def test_closest_recall_takes_a_tied_group_whole():
    y = np.array([1, 1, 1, 0, 0, 0, 0, 1, 0, 0], bool)
    assert closest_recall(y, np.array([1] * 7 + [0] * 3)) == 0.75


def test_calibration_error_is_zero_only_when_frequencies_match():
    y = np.array([1, 0, 0, 0, 1, 1, 1, 0], bool)
    assert calibration_error(y, np.repeat([0.25, 0.75], 4)) == 0
    assert calibration_error(y, np.repeat([0.0, 1.0], 4)) == 0.25


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30))
def test_accuracy_and_macro_f1_are_scikit_learns(pairs):
    truth, answers = np.array(pairs).T
    outcome = Outcome(request=None, first_index=0, scores=None, predicted=answers[None])
    measures = measure_classes(outcome, Truth(codes=truth, lengths=None))
    assert measures["accuracy"] == pytest.approx([accuracy_score(truth, answers)])
    assert measures["macro_f1"] == pytest.approx([f1_score(truth, answers, average="macro")])
