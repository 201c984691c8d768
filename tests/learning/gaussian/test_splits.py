import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tnb import LDA, QDA, GaussianNB
from tnb.core.errors import InputError
from tnb.learning.gaussian.splits import joint_log_densities


def score_splits(*arguments, **options):
    """For each model and split, the log-odds of class 1 over class 0."""
    joint = joint_log_densities(*arguments, **options)
    return {name: [rows[:, 1] - rows[:, 0] for rows in joint[name]] for name in joint}


pytestmark = pytest.mark.filterwarnings("ignore:(Dropped|Regularised) column")


def problem(seed=0, n_classes=2):
    rng = np.random.default_rng(seed)
    codes = np.arange(150) % n_classes
    X = rng.normal(size=(150, 6)) + rng.normal(size=(n_classes, 6))[codes]
    return X, codes, rng.random((4, 150)) < 0.2


def assert_equal_to_refitting(X, codes, tests, kept=None, min_variance=1e-6, tolerance=1e-9):
    scores = score_splits(X, codes, tests, column_masks=kept, min_variance=min_variance)
    models = {"lda": LDA(), "qda": QDA(min_variance), "gnb": GaussianNB(min_variance)}
    for name, model in models.items():
        for split, test in enumerate(tests):
            table = X if kept is None else X[:, kept[split]]
            expected = model.fit(table[~test], codes[~test]).decision_function(table[test])
            np.testing.assert_allclose(scores[name][split], expected, tolerance, tolerance)


@given(st.integers(0, 10_000))
def test_subtracting_equals_refitting_with_any_columns(seed):
    kept = np.random.default_rng(seed).random((4, 6)) < 0.6
    kept[:, seed % 6] = True
    assert_equal_to_refitting(*problem(seed), kept)


@pytest.mark.parametrize("size", [30, 1e3, 1e6, 1e12])
def test_an_outlier_in_the_test_set_leaves_no_trace(size):
    X, codes, tests = problem()
    X[0, 2] = size
    tests[:, 0] = [True, True, False, False]
    assert_equal_to_refitting(X, codes, tests)


def test_a_row_that_is_an_outlier_in_several_columns():
    X, codes, tests = problem()
    X[0, [0, 2, 5]] = 1e12, -1e7, 1e3
    tests[:, 0] = True
    assert_equal_to_refitting(X, codes, tests)


@pytest.mark.parametrize("min_variance", [0, 1e-6])
@pytest.mark.parametrize("rows", [slice(None), slice(None, None, 2)], ids=["all", "one class"])
def test_a_column_that_becomes_constant(min_variance, rows):
    X, codes, tests = problem()
    X[rows, 2] = 0.1
    X[0, 2] = 123.4
    tests[:, 0] = [True, True, False, False]
    assert_equal_to_refitting(X, codes, tests, min_variance=min_variance)


def test_a_large_offset_costs_no_more_digits_than_it_took():
    X, codes, tests = problem()
    moved, plain = score_splits(X + 1e9, codes, tests), score_splits(X, codes, tests)
    for name in plain:
        np.testing.assert_allclose(np.hstack(moved[name]), np.hstack(plain[name]), atol=1e-5)


def test_spambase_splits_equal_refitting(real_data):
    table = np.loadtxt(real_data("spambase/spambase.data"), delimiter=",")
    X, codes = table[:, :-1], table[:, -1].astype(int)
    tests = np.random.default_rng(0).random((3, len(X))) < 0.1
    # Hold out every spam message that has the word which is rarest in spam.
    rarest = (X[codes == 1] > 0).sum(axis=0).argmin()
    tests[0] |= (codes == 1) & (X[:, rarest] > 0)
    assert_equal_to_refitting(X, codes, tests, tolerance=1e-8)


def test_joint_densities_for_three_classes():
    X, codes, tests = problem(n_classes=3)
    joint = joint_log_densities(X, codes, tests, ["gnb", "qda"])
    for name, model in {"gnb": GaussianNB(), "qda": QDA()}.items():
        model.fit(X[~tests[1]], codes[~tests[1]])
        np.testing.assert_allclose(joint[name][1], model.predict_joint_log_proba(X[tests[1]]))


def test_no_test_rows_give_no_scores_and_no_columns_give_the_prior():
    X, codes, _ = problem()
    tests = np.array([np.zeros(150, dtype=bool), np.arange(150) == 0])
    for empty, one in score_splits(X, codes, tests, column_masks=np.zeros((2, 6))).values():
        assert empty.shape == (0,)
        np.testing.assert_allclose(one, [np.log(75 / 74)])


def test_bad_arguments_are_named():
    X, codes, tests = problem()
    with pytest.raises(InputError, match="class 1 with no training row"):
        score_splits(X, codes, [codes == 1])
    with pytest.raises(InputError, match="Did you mean 'qda'"):
        score_splits(X, codes, tests, ["QDA"])
    with pytest.raises(InputError, match="each row of X"):
        score_splits(X, codes, tests[:, 1:])
    with pytest.raises(InputError, match="each split and column"):
        score_splits(X, codes, tests, column_masks=np.ones(6))
    with pytest.raises(InputError, match="must be 0, 1, 2"):
        score_splits(X, 2 * codes - 1, tests)
    X[3, 4] = np.nan
    with pytest.raises(InputError, match="row 3, column 4"):
        score_splits(X, codes, tests)
