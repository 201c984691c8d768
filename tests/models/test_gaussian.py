import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from paths import REFERENCE
from scipy import sparse, stats
from scipy.special import softmax
from sklearn import naive_bayes
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline

from tnb import LDA, QDA, GaussianNB, NearZeroVariance
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.kernels.gaussian import fitting, scoring

# A warning that a test does not expect is a failure.
pytestmark = pytest.mark.filterwarnings("error")
every_model = pytest.mark.parametrize("Model", [LDA, QDA, GaussianNB])
seeds = st.integers(0, 10_000)


def blobs(seed=0, n_classes=2, n_columns=4, n_rows=300):
    rng = np.random.default_rng(seed)
    y = rng.choice(n_classes, n_rows, p=softmax(np.arange(n_classes) / 3))
    mixing = np.eye(n_columns) + rng.normal(size=(n_classes, n_columns, n_columns)) / 2 / n_columns
    noise = np.einsum("ij,ijk->ik", rng.normal(size=(n_rows, n_columns)), mixing[y])
    return noise + rng.normal(size=(n_classes, n_columns))[y], y


def textbook_joint(Model, X, y):
    groups = [X[y == code] for code in np.unique(y)]
    own = [np.atleast_2d(np.cov(rows.T)) for rows in groups]
    pooled = sum((len(rows) - 1) * cov for rows, cov in zip(groups, own, strict=True))
    joint = []
    for rows, cov in zip(groups, own, strict=True):
        cov = {LDA: pooled / (len(X) - len(groups)), QDA: cov, GaussianNB: np.diag(cov)}[Model]
        density = stats.multivariate_normal(rows.mean(axis=0), cov)
        joint.append(density.logpdf(X) + np.log(len(rows) / len(X)))
    return np.column_stack(joint)


def log_odds(Model, X, y):
    return Model().fit(X, y).decision_function(X)


@every_model
@given(seeds, st.integers(2, 4), st.integers(1, 11))
def test_agrees_with_the_textbook(Model, seed, n_classes, n_columns):
    X, y = blobs(seed, n_classes, n_columns)
    model, joint = Model().fit(X, y), textbook_joint(Model, X, y)
    np.testing.assert_allclose(model.predict_proba(X), softmax(joint, axis=1), atol=1e-10)
    if Model is not LDA:
        np.testing.assert_allclose(model.predict_joint_log_proba(X), joint, atol=1e-9)


@pytest.mark.parametrize(
    ("column", "model"),
    [
        ("lda", LDA()),
        ("qda", QDA()),
        ("qda_nzv", make_pipeline(NearZeroVariance(), QDA())),
        ("nb_nzv", make_pipeline(NearZeroVariance(), GaussianNB())),
    ],
)
def test_posteriors_match_caret(real_data, column, model):
    table = np.loadtxt(real_data("spambase/spambase.data"), delimiter=",")
    reference = pd.read_csv(REFERENCE / "caret_posteriors.csv")
    train, test = np.delete(table, reference["row"], axis=0), table[reference["row"]]
    spam = model.fit(train[:, :-1], train[:, -1]).predict_proba(test[:, :-1])[:, 1]
    np.testing.assert_allclose(spam, reference[column], rtol=0, atol=1e-8)


def test_qda_fits_all_of_spambase(real_data):
    table = np.loadtxt(real_data("spambase/spambase.data"), delimiter=",")
    X, y = table[:, :-1], table[:, -1]
    assert QDA().fit(X, y).score(X, y) > 0.8


def test_parameters_are_scikit_learns_but_for_the_divisor():
    X, y = blobs()
    slope = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y).coef_
    np.testing.assert_allclose(LDA().fit(X, y).coef_, slope * (len(y) - 2) / len(y))
    variances, counts = naive_bayes.GaussianNB(var_smoothing=0).fit(X, y).var_, np.bincount(y)
    expected = variances * (counts / (counts - 1))[:, None]
    np.testing.assert_allclose(GaussianNB().fit(X, y).var_, expected)


def test_lda_coefficients_give_its_scores():
    X, y = blobs()
    model = LDA().fit(X, y)
    np.testing.assert_allclose(X @ model.coef_[0] + model.intercept_, model.decision_function(X))
    X, y = blobs(n_classes=3)
    linear = X @ model.fit(X, y).coef_.T + model.intercept_
    np.testing.assert_allclose(softmax(linear, axis=1), model.predict_proba(X))


@every_model
def test_classes_with_no_spread_are_separated(Model):
    with pytest.warns(UserWarning, match="Regularised column 0"):
        model = Model().fit([[2], [5], [5]], [0, 1, 1])
    assert model.predict([[2], [5]]).tolist() == [0, 1]
    assert np.isfinite(model.decision_function([[2], [3.5], [5]])).all()


@every_model
def test_one_row_in_each_class_gives_the_nearer_one(Model):
    with pytest.warns(UserWarning, match="Regularised columns 0, 1"):
        model = Model().fit([[0, 0], [4, 1]], ["a", "b"])
    assert model.predict([[1, 0.4], [3, 0.6]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_a_duplicated_column_is_named_and_changes_nothing(Model):
    X, y = blobs()
    frame = pd.DataFrame(X, columns=list("abcd")).assign(copy=3 * X[:, 1])
    with pytest.warns(UserWarning, match="Regularised column 'copy'"):
        scores = log_odds(Model, frame, y)
    np.testing.assert_allclose(scores, log_odds(Model, X, y), atol=1e-3)


def test_a_class_on_a_line():
    X, y = blobs(n_columns=2)
    X[y == 1, 1] = 2 * X[y == 1, 0] + 1
    with pytest.warns(UserWarning, match="Regularised column 1"):
        model = QDA().fit(X, y)
    assert np.isfinite(model.decision_function(X)).all()
    assert model.score(X, y) > 0.98


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_more_columns_than_rows_in_any_order(Model):
    X, y = blobs(n_columns=40)
    with pytest.warns(UserWarning, match=r"Regularised columns .* and \d+ more"):
        forward, backward = Model().fit(X[:12], y[:12]), Model().fit(X[:12, ::-1], y[:12])
    assert forward.score(X, y) > 0.9
    scores = backward.decision_function(X[:, ::-1])
    np.testing.assert_allclose(forward.decision_function(X), scores, rtol=1e-5)


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_a_table_of_several_panels_agrees_with_the_textbook(Model):
    X, y = blobs(n_columns=2 * fitting.PANEL + 7, n_rows=900)
    expected = np.diff(textbook_joint(Model, X, y))[:, 0]
    np.testing.assert_allclose(log_odds(Model, X, y), expected, rtol=1e-8)
    constant, copy = fitting.PANEL - 1, 2 * fitting.PANEL + 3
    X[:, constant], X[:, copy] = 5, X[:, 2] - X[:, fitting.PANEL + 2]
    with pytest.warns(UserWarning, match="Dropped|Regularised"):
        model = Model().fit(X, y)
    assert [*model.dropped_columns_, *model.regularized_columns_] == [constant, copy]


def test_a_wide_table_gets_the_ridge_solution():
    X, y = np.random.default_rng(0).normal(size=(20, 700)), np.arange(20) % 2
    with pytest.warns(UserWarning, match="Regularised columns 18, 19"):
        model = LDA().fit(X, y)
    pooled = (np.cov(X[y == 0].T) + np.cov(X[y == 1].T)) / 2
    ridged = pooled + fitting.RIDGE * np.diag(np.diag(pooled))
    slope = np.linalg.solve(ridged, X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
    np.testing.assert_allclose(model.coef_[0], slope, atol=1e-6 * abs(slope).max())


@every_model
@pytest.mark.parametrize("unit", [1e-2, 1e-5, 1e-30])
@pytest.mark.parametrize(("wide_unit", "wide_offset"), [(1e9, 0), (1e8, 1e9), (1, 1e9)])
def test_units_and_offsets_change_nothing(Model, unit, wide_unit, wide_offset):
    X, y = blobs(n_columns=2)
    moved = X * [wide_unit, unit] + [wide_offset, 0]
    np.testing.assert_allclose(log_odds(Model, moved, y), log_odds(Model, X, y), atol=1e-5)


def test_a_wide_column_leaves_a_narrow_ones_variance_alone():
    X, y = blobs(n_columns=2)
    X *= [1e9, 0.01]
    expected = [X[y == code, 1].var(ddof=1) for code in (0, 1)]
    np.testing.assert_allclose(GaussianNB().fit(X, y).var_[:, 1], expected, rtol=1e-12)


@pytest.mark.parametrize("Model", [QDA, GaussianNB])
def test_min_variance_is_the_absolute_rule_in_either_class(Model):
    X, y = blobs()
    X[y == 0, 3] *= 1e-4
    with pytest.warns(UserWarning, match="Dropped column 3: variance below 1e-06"):
        model = Model(min_variance=1e-6).fit(X, y)
    expected = textbook_joint(Model, X[:, :3], y)
    np.testing.assert_allclose(model.predict_joint_log_proba(X), expected)
    with pytest.raises(InputError, match="min_variance must be"):
        Model(min_variance=-1).fit(X, y)


@every_model
@pytest.mark.parametrize("values", [[0.0], [0.1], [1e9 + 0.1], [0.3, 0.1 + 0.2]])
def test_a_constant_column_is_dropped(Model, values):
    X, y = blobs()
    with pytest.warns(UserWarning, match="Dropped column 1: constant"):
        model = Model().fit(np.insert(X, 1, np.resize(values, len(X)), axis=1), y)
    scores = model.decision_function(np.insert(X, 1, -7.0, axis=1))
    np.testing.assert_allclose(scores, log_odds(Model, X, y))


@every_model
def test_every_column_constant_gives_the_prior(Model):
    with pytest.warns(UserWarning, match="columns 0, 1.*the prior"):
        model = Model().fit(np.full((4, 2), 0.1), [0, 1, 1, 1])
    np.testing.assert_allclose(model.predict_proba([[0.1, 0.1], [9, -9]]), [[0.25, 0.75]] * 2)


@every_model
def test_minus_one_is_a_class_and_a_missing_label_is_an_error(Model):
    X, y = blobs()
    assert Model().fit(X, 2 * y - 1).classes_.tolist() == [-1, 1]
    for labels in (["yes", "no", None, None], [0, 1, np.nan, 1], pd.array([0, 1, None, 1])):
        with pytest.raises(InputError, match="label of row 2 is missing"):
            Model().fit(X[:4], labels)
    with pytest.raises(InputError, match="Only one class"):
        Model().fit(X[:3], ["yes"] * 3)
    with pytest.raises(InputError, match="300 rows, but y has 299"):
        Model().fit(X, y[1:])


@every_model
@pytest.mark.parametrize("form", [np.array, np.asfortranarray, sparse.csc_matrix])
@pytest.mark.parametrize("value", [np.nan, -np.inf, 1e200])
def test_a_bad_cell_is_located(Model, form, value):
    X, y = blobs()
    model = Model().fit(X, y)
    X[7, 2] = value
    with pytest.raises(InputError, match="row 7, column 2"):
        model.predict(form(X))
    with pytest.raises(InputError, match="row 7, column 2"):
        model.fit(form(X), y)


@every_model
def test_huge_sparse_input_is_refused_with_advice(Model):
    with pytest.raises(InputError, match=r"dense copy.*0\.8 GB.*TruncatedSVD"):
        Model().fit(sparse.eye(100_000, 1000), np.arange(100_000) % 2)


@pytest.mark.parametrize("Model", [LDA, QDA])
def test_a_huge_covariance_is_refused_with_advice(Model):
    with pytest.raises(InputError, match=r"20,000 columns.*at most.*TruncatedSVD") as refusal:
        Model().fit(sparse.eye(4, 20_000), [0, 0, 1, 1])
    assert "GaussianNB" in refusal.value.message
    assert Option("method", "gnb") in refusal.value.message.parts


def test_a_failed_refit_leaves_no_stale_model():
    X, y = blobs()
    model = QDA().fit(X, y)
    with pytest.raises(InputError):
        model.fit(X[:, :2], y[1:])
    with pytest.raises(NotFittedError):
        model.predict(X[:, :2])


@every_model
def test_a_rows_score_does_not_depend_on_the_rows_beside_it(Model):
    X, y = blobs(n_columns=30, n_rows=5000)
    model = Model().fit(X, y)
    some = [0, 63, 64, 2500, 4999]
    np.testing.assert_array_equal(
        model.decision_function(X)[some], model.decision_function(X[some])
    )


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@every_model
@pytest.mark.parametrize("form", [sparse.coo_array, pd.DataFrame, np.asfortranarray, read_only])
def test_every_form_of_table_gives_the_same_model_with_no_more_compiling(Model, form):
    X, y = blobs(n_classes=3)
    table = form(X.copy())
    model = pickle.loads(pickle.dumps(Model().fit(table, np.array(["a", "b", "c"])[y])))
    for name, value in vars(model).items():
        if isinstance(value, np.ndarray):
            setattr(model, name, read_only(value))
    np.testing.assert_allclose(model.decision_function(table), log_odds(Model, X, y))
    members = vars(fitting) | vars(scoring)
    kernels = [value for value in members.values() if hasattr(value, "signatures")]
    assert max(len(kernel.signatures) for kernel in kernels) == 1


def test_grid_search_picks_qda_when_only_the_covariances_differ():
    rng = np.random.default_rng(0)
    y = np.arange(300) % 2
    x = rng.normal(size=300)
    X = np.column_stack([x, (2 * y - 1) * x + rng.normal(size=300) / 5])
    pipeline = Pipeline([("filter", NearZeroVariance()), ("model", LDA())])
    search = GridSearchCV(pipeline, {"model": [LDA(), QDA(), GaussianNB()]}).fit(X, y)
    assert isinstance(search.best_params_["model"], QDA)
