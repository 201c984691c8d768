"""What all estimators promise: scikit-learn's conventions, and sense on awkward input."""

import ast
import inspect
import pickle
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from plain_bayes import made_up_task, stacked
from scipy import sparse
from scipy.special import expit
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import tnb

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
TRANSDUCTIVE = [
    "TransductiveNB",
    "ErrorMinimizingNB",
    "TransductiveSVM",
    "GapWeightedSVM",
    "FewLabelClassifier",
]
SUPERVISED = ["LDA", "QDA", "GaussianNB", "NearZeroVariance", "TextVectorizer"]
COUNTS = np.array([[4, 0, 1], [0, 4, 1], [3, 0, 0], [0, 5, 1]])


@pytest.fixture(params=TRANSDUCTIVE)
def model(request):
    return getattr(tnb, request.param)()


@pytest.mark.parametrize("name", TRANSDUCTIVE + SUPERVISED)
def test_scikit_learns_checks_pass(name):
    estimator, allowed = getattr(tnb, name)(), set()
    if name in TRANSDUCTIVE:
        # It uses -1 as a class, which these estimators read as "unlabelled".
        allowed.add("check_classifiers_classes")
        if hasattr(estimator, "predict_proba"):
            # It passes negative values, although the estimator's tags say that X holds counts.
            allowed.add("check_decision_proba_consistency")
    outcomes = check_estimator(estimator, on_fail=None, on_skip=None)
    failed = {row["check_name"]: row["exception"] for row in outcomes if row["status"] == "failed"}
    assert set(failed) == allowed, failed


@pytest.mark.parametrize("name", [*TRANSDUCTIVE, *SUPERVISED, "TextClassifier", "LabeledKFold"])
def test_every_parameter_and_fitted_attribute_is_documented(name):
    Estimator = getattr(tnb, name)
    entries = dict(re.findall(r"^(\w+) : (.*)", inspect.getdoc(Estimator), re.MULTILINE))
    for parameter in inspect.signature(Estimator).parameters.values():
        documented_default = entries[parameter.name].partition("default=")[2]
        assert ast.literal_eval(documented_default) == parameter.default
    estimator = Estimator()
    if hasattr(estimator, "fit"):
        texts = ["wheat crop", "bank loan", "wheat rain", "bank rate"]
        estimator.fit(texts if name.startswith("Text") else COUNTS, [0, 1, 0, 1])
    assert set(vars(estimator)) <= set(entries)


@pytest.mark.parametrize("name", ["TransductiveNB", "ErrorMinimizingNB", "FewLabelClassifier"])
def test_decisions_are_the_log_odds_of_the_probabilities(name):
    X, y = stacked(*made_up_task(0))
    fitted = getattr(tnb, name)().fit(X, y)
    np.testing.assert_allclose(expit(fitted.decision_function(X)), fitted.predict_proba(X)[:, 1])


def test_minus_one_can_be_a_class(model):
    fitted = model.set_params(unlabeled=None).fit(COUNTS, [1, -1, 1, -1])
    assert fitted.predict(COUNTS).tolist() == [1, -1, 1, -1]


@pytest.mark.parametrize(
    "y",
    [
        ["yes", "no", None, None],
        ["yes", "no", -1, np.nan],
        np.array(["yes", "no", -1, np.nan]),
        ["yes", "no", "", ""],
        pd.Series(["yes", "no", None, None], dtype="string"),
        pd.Series(["yes", "no", None, None], dtype="category"),
    ],
)
def test_unlabelled_rows_may_be_marked_in_any_usual_way(model, y):
    model.fit(COUNTS, y)
    assert model.classes_.tolist() == ["no", "yes"]
    assert model.transduction_.tolist() == ["yes", "no", "yes", "no"]


def test_the_marker_can_be_changed(model):
    model.set_params(unlabeled="?").fit(COUNTS, ["a", "b", "?", "?"])
    assert model.transduction_.tolist() == ["a", "b", "a", "b"]


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, -1, 1, -1], "-1 marks unlabelled rows.*unlabeled=None"),
        (["a", "a", None, None], "Label at least one row of another class"),
        ([None] * 4, "No row is labelled"),
        ([0, 1, -1], "4 rows, but y has 3"),
        (["a", 2, None, None], "mix text"),
    ],
)
def test_unusable_labels_say_what_to_do(model, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(COUNTS, y)


@pytest.mark.parametrize("value", [-1, np.nan, np.inf])
@pytest.mark.parametrize("container", [np.array, sparse.csc_matrix])
def test_a_bad_count_is_named_by_row_and_column(model, value, container):
    X = COUNTS.astype(float)
    X[2, 1] = value
    with pytest.raises(ValueError, match="row 2, column 1"):
        model.fit(container(X), [0, 1, -1, -1])


def test_with_no_unlabelled_row_it_is_supervised(model):
    assert model.fit(COUNTS, [0, 1, 0, 1]).predict([[9, 0, 0], [0, 9, 0]]).tolist() == [0, 1]


@pytest.mark.parametrize("name", ["TransductiveNB", "ErrorMinimizingNB"])
def test_an_empty_or_unseen_document_gets_the_prior(name):
    X = np.column_stack([np.vstack([COUNTS, [[0, 6, 0]]]), np.zeros(5)])
    fitted = getattr(tnb, name)().fit(X, [0, 1, -1, -1, -1])
    probabilities = fitted.predict_proba([[0, 0, 0, 0], [0, 0, 0, 9]])
    np.testing.assert_allclose(probabilities, [[1 / 3, 2 / 3]] * 2)


def test_containers_clones_and_pickles_all_give_the_same_scores(model):
    X, y = stacked(*made_up_task(0, n_classes=3))
    expected = model.fit(X, y).decision_function(X)
    assert expected.shape == (len(X), 3)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(model)).decision_function(X), expected)
    for other in (sparse.coo_array(X), pd.DataFrame(X).add_prefix("w"), X.astype(np.uint8)):
        np.testing.assert_allclose(clone(model).fit(other, y).decision_function(other), expected)


def test_score_ignores_unlabelled_rows(model):
    model.fit(COUNTS, [0, 1, -1, -1])
    assert model.score(COUNTS, [0, 0, None, -1]) == 0.5
    with pytest.raises(ValueError, match="4 rows, but y has 2"):
        model.score(COUNTS, [0, 1])


@pytest.mark.parametrize("blank", [None, -1])
def test_grid_search_keeps_the_unlabelled_rows_in_every_training_fold(model, blank):
    texts = ["wheat crop", "bank loan", "crop rain wheat", "loan rate bank"] * 6
    y = ["farm", "money"] * 3 + [blank] * 18
    folds = tnb.LabeledKFold(3)
    for train, test in folds.split(texts, y):
        assert set(range(6, 24)) <= set(train)
        assert sorted(y[row] for row in test) == ["farm", "money"]
    pipeline = make_pipeline(tnb.TextVectorizer(), model)
    search = GridSearchCV(pipeline, {"textvectorizer__stem": [True, False]}, cv=folds).fit(texts, y)
    assert search.best_score_ == 1
    assert search.predict(["rain on the wheat"]).tolist() == ["farm"]


@pytest.mark.parametrize(
    ("modules", "absent"),
    [
        ("tnb, tnb.study.workflow.plan", {"numpy", "numba", "pandas", "sklearn"}),
        (
            "tnb.study.experiments.running, tnb.study.experiments.adapters.bayes",
            {"pandas", "sklearn", "matplotlib"},
        ),
    ],
)
def test_imports_are_lazy(modules, absent):
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not absent & set(loaded.stdout.split())
