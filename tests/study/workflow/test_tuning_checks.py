"""Which grids and lists a config may have, and the jobs that a grid calls for."""

import re
import sys

import pytest
from plans import TICKETS, plan
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from tnb.core.errors import InputError
from tnb.study import FULL, OWN
from tnb.study.experiments.parameter_grid import method_at

LOGISTIC = {"estimator": "sklearn.linear_model.LogisticRegression"}
QUICK = {"estimator": f"{__name__}.Quick"}
PIPELINE = {"estimator": f"{__name__}.pipeline", "input": "text"}
CORPORA = {"tickets": TICKETS | {"text": "message", "experiments": ["topics", "all_classes"]}}


class Quick:
    def __init__(
        self,
        alpha=1.0,
        rate: "float | None" = None,
        sizes: int | list[int] = 1,
        words=None,
        shape=(1, 2),
    ):
        self.alpha = alpha

    fit = predict = MultinomialNB.fit


def pipeline():
    return make_pipeline(TfidfVectorizer(), LinearSVC())


def needs_alpha(alpha):
    return MultinomialNB(alpha=alpha)


@pytest.fixture(autouse=True)
def keep_the_interpreter_as_it_is(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    # Following this module's imports would hash all the tests' helpers.
    monkeypatch.setattr("tnb.study.workflow.workspace.own_code_hash", repr)


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"mine": LOGISTIC | {"tune": {"c": [1]}}}, "unexpected keyword argument 'c'"),
        ({"mine": QUICK | {"tune": {"alfa": [1]}}}, '{"alfa": 1}, from methods.mine.tune'),
        ({"mine": LOGISTIC | {"tune": {"C": [1, -1]}}}, "The 'C' parameter of Logistic"),
        ({"mine": LOGISTIC | {"tune": {"C": []}}}, "tune.C: [] is not a list of one or more"),
        ({"mine": LOGISTIC | {"tune": {"C": 1}}}, "tune.C: 1 is not a list"),
        ({"mine": LOGISTIC | {"tune": {}}}, "is not a mapping of parameters to lists"),
        ({"mine": LOGISTIC | {"tune": {"C": [1]}, "parameters": {"C": 1}}}, "`parameters` too"),
        ({"mine": QUICK | {"tune": {key: [*range(10)] for key in "abc"}}}, "has 1,000 points"),
        ({"mine": PIPELINE | {"tune": {"svc__C": [1]}}}, "Invalid parameter 'svc'"),
        ({"mine": PIPELINE | {"tune": {"linearsvc__C": [-1]}}}, "The 'C' parameter of LinearSVC"),
        ({"mine": {"tune": {"C": [1]}}}, "has no `estimator`, and is no method of the study"),
        ({"svm": {"tune": {"tol": [1]}}}, "svm has no 'tol' to tune. It has C."),
        ({"svm": {"tune": {"C": [0]}}}, "0 is not a number above 0"),
        ({"nb": {"tune": {"rounds": [1]}}}, "It has vocabulary, smoothing."),
        ({"self_training": {"tune": {"C": [1]}}}, "has nothing to tune"),
        ({"tsvm_oracle": {"tune": {"C": [1]}}}, "has nothing to tune"),
    ],
)
def test_a_grid_that_cannot_run_is_refused(methods, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(methods=methods)


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        (LOGISTIC, "C"),
        ({"estimator": "sklearn.naive_bayes.MultinomialNB"}, "alpha"),
        ({"estimator": "tnb.TransductiveNB"}, "alpha"),
        (QUICK, "alpha"),
        (QUICK, "rate"),
        (PIPELINE, "linearsvc__C"),
    ],
)
def test_a_list_for_one_value_is_refused_with_a_pointer_to_tune(entry, name):
    with pytest.raises(InputError, match=re.escape(f"`tune: {{{name}: [0.1, 1]}}`")):
        plan(methods={"mine": entry | {"parameters": {name: [0.1, 1]}}})


def test_so_is_one_for_an_estimator_within_another():
    inner = {"estimator": LOGISTIC | {"parameters": {"C": [1, 2]}}}
    entry = {"estimator": "sklearn.ensemble.BaggingClassifier", "parameters": inner}
    with pytest.raises(InputError, match=re.escape("`tune: {estimator__C: [1, 2]}`")):
        plan(methods={"mine": entry})


def test_the_pointer_names_a_step_of_a_pipeline_as_tune_takes_it():
    def entry(parameters):
        steps = [["model", LOGISTIC | {"parameters": parameters}]]
        return {"estimator": "sklearn.pipeline.Pipeline", "parameters": {"steps": steps}}

    with pytest.raises(InputError, match=re.escape("`tune: {model__C: [1, 2]}`")):
        plan(methods={"mine": entry({"C": [1, 2]})})
    method = plan(methods={"mine": entry({}) | {"tune": {"model__C": [1, 2]}}}).workspace.methods
    assert method_at(method["mine"], {"model__C": 2}).build()[0].C == 2


def test_lists_that_are_taken_pass():
    layers = {"hidden_layer_sizes": [4, 2]}
    methods = {
        "a": QUICK | {"parameters": {"sizes": [1, 2], "words": ["a"], "shape": [3, 4]}},
        "b": {"estimator": "sklearn.neural_network.MLPClassifier", "parameters": layers},
        "c": {"estimator": "sklearn.linear_model.LogisticRegressionCV", "parameters": {"Cs": [1]}},
        "d": PIPELINE | {"parameters": {"tfidfvectorizer__stop_words": ["a"]}},
        "e": {"estimator": f"{__name__}.needs_alpha", "tune": {"alpha": [1, 2]}},
    }
    assert list(plan(methods=methods).workspace.own_code_hashes) == list(methods)


def test_a_nested_name_reaches_into_a_pipeline():
    method = plan(methods={"mine": PIPELINE}).workspace.methods["mine"]
    point = {"linearsvc__C": 0.01, "tfidfvectorizer__ngram_range": [1, 2]}
    words, svm = method_at(method, point).build()
    assert (words.ngram_range, svm.C) == ((1, 2), 0.01)


def test_an_exponent_that_yaml_reads_as_text_is_a_number():
    mine = QUICK | {"parameters": {"alpha": "1e-3", "words": "e3"}, "tune": {"rate": ["1e2", 1]}}
    study = plan(methods={"mine": mine, "svm": {"tune": {"C": ["1e-2", ".5e1"]}}})
    assert study.workspace.methods["mine"].build().alpha == 0.001
    assert study.workspace.methods["mine"].parameters["words"] == "e3"
    assert study.config["methods"]["mine"]["tune"] == {"rate": [100, 1]}
    assert study.config["methods"]["svm"]["tune"] == {"C": [0.01, 5]}


def test_tuning_a_rival_changes_no_job_and_leaves_a_varied_axis_alone():
    study = plan(methods={"tnb": {"tune": {"rounds": [1, 2]}}})
    assert study.grids.jobs == plan().grids.jobs
    assert not study.has_article(FULL)
    tuned = {job.experiment: job for job in study.grids.tuning.jobs.values() if job.topics}
    assert tuned["topics"].topics == study.config["topics"]
    assert "iterations" not in tuned


def test_a_rival_that_the_target_does_not_run_is_refused_unless_disabled():
    entry = {"tune": {"C": [1, 2]}}
    with pytest.raises(InputError, match=r"methods\.tsvm would be tuned in no experiment"):
        plan(methods={"tsvm": entry}, corpora=CORPORA).check(OWN)
    disabled = plan(methods={"tsvm": entry | {"enabled": False}})
    assert disabled.grids.jobs == plan().grids.jobs
    assert disabled.grids.tuning.jobs == {}
