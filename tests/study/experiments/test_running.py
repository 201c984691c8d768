from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
import toy_study
from sklearn.linear_model import RidgeClassifier
from toy_study import INTERLEAVED_CORPUS, rows_of

import tnb
from tnb.models.fitting import FittedMethod
from tnb.models.method import Method
from tnb.models.registry import METHODS, offered_names
from tnb.study.experiments import setting_groups
from tnb.study.experiments.design import RANKINGS

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.fixture
def corpus():
    return INTERLEAVED_CORPUS


def run(corpus, methods=("nb", "tnb"), trials=range(10), rankings=RANKINGS, **options):
    return toy_study.run(methods, corpus, ["red"], trials, rankings=rankings, **options)


@pytest.mark.parametrize("method", offered_names("counts"))
def test_the_estimator_repeats_a_trial_from_its_recorded_ids(corpus, method):
    grid = {"methods": [method], "rounds": 2, "train_weight": 0.5, "test_size": 100}
    results, draws = run(corpus, trials=range(3), **grid)
    entry = METHODS[method]
    varied = {"rounds": ("n_iter", 2), "train_weight": ("train_weight", 0.5)}
    settings = dict(varied[axis] for axis in entry.axes if axis in varied)
    for result, draw in zip(results, draws, strict=True):
        train, test = rows_of(draw, corpus)
        X, positive = corpus.counts.to_csr(), corpus.positive("red")
        codes = np.array([*positive[train] * 1, *[-1] * 100])
        model = FittedMethod.fit(entry, X[np.r_[train, test]], codes, **settings).estimator
        ours = tnb.breakeven(positive[test], model.decision_function(X[test]))
        assert result["breakeven:exact"] == pytest.approx(ours)
        predicted = model.transduction_[len(train) :] if entry.fast_path else model.predict(X[test])
        assert result["accuracy"] == pytest.approx(np.mean(predicted == positive[test]))


@pytest.mark.parametrize("method", ["nb", "tnb5", "em", "svm"])
def test_an_entry_with_no_fast_path_gives_the_numbers_of_the_fast_path(corpus, method):
    slow = {method: replace(METHODS[method], fast_path=None, axes=())}
    grid = {
        "methods": [method],
        "trials": range(3),
        "test_size": [60, "all"],
        "rankings": ["exact"],
    }
    assert run(corpus, registry=slow, **grid) == run(corpus, **grid)


@pytest.mark.parametrize("method", ["svm", "svm_gap"])
def test_an_svms_fast_path_follows_its_entry_and_not_its_name(corpus, method):
    registry = {"other": replace(METHODS[method], name="other")}
    renamed, _ = run(corpus, methods=["other"], registry=registry)
    assert [row | {"method": method} for row in renamed] == run(corpus, methods=[method])[0]


def test_the_flips_of_a_trial_are_those_that_the_estimator_counts(corpus):
    results, draws = run(corpus, trials=range(3), methods=["tnb_errmin_logloss"])
    X = corpus.counts.to_csr()
    for result, draw in zip(results, draws, strict=True):
        train, test = rows_of(draw, corpus)
        codes = np.r_[corpus.positive("red")[train] * 1, [-1] * len(test)]
        model = tnb.ErrorMinimizingNB(error="logloss").fit(X[np.r_[train, test]], codes)
        assert result["flips"] == np.sum(model.n_flips_) > 0
        assert result["any_flip"] == 1


def test_a_supervised_estimator_gets_the_labelled_rows_alone(corpus):
    fits = []

    def spy(self, X, y):
        fits.append((self.alpha, X.shape[0], sorted(set(y))))
        return fit(self, X, y)

    fit, path = RidgeClassifier.fit, "sklearn.linear_model:RidgeClassifier"
    registry = {"ridge": Method("ridge", "Ridge", path, {"alpha": 3})}
    with mock.patch.object(RidgeClassifier, "fit", spy):
        results, _ = run(corpus, trials=range(2), methods=["ridge"], registry=registry)
    assert fits == [(3, 17, [0, 1])] * 2
    assert np.mean([result["breakeven:exact"] for result in results]) > 0.4  # chance is 0.25


BY_TOPIC = [
    name for name, m in METHODS.items() if m.features == "counts" and name != "minilm_names"
]


@pytest.mark.parametrize("method", BY_TOPIC)
def test_test_labels_reach_oracles_and_no_other_method(corpus, method, monkeypatch):
    seen, measure = [], setting_groups.measure_topic

    def spy(outcome, *rest):
        seen.append(outcome.scores)
        return measure(outcome, *rest)

    monkeypatch.setattr(setting_groups, "measure_topic", spy)
    inverted = replace(corpus, membership=corpus.membership ^ corpus.is_test)
    for version in (corpus, inverted):
        run(version, trials=range(1), methods=[method])
    assert np.array_equal(*seen) != METHODS[method].is_oracle


def test_results_depend_on_neither_threads_nor_how_trials_are_split(corpus):
    grid = {"methods": ["nb", "tnb", "svm", "fewlabel"], "test_size": [60, "all"], "rounds": [0, 3]}
    whole = run(corpus, **grid)
    assert run(corpus, threads=3, **grid) == whole
    part = run(corpus, trials=range(7, 10), **grid)[0]
    assert part == [row for row in whole[0] if row["trial"] >= 7]


def test_a_setting_gives_the_same_numbers_in_any_grid(corpus):
    def numbers(rows):
        return [(row["method"], row["breakeven:exact"], row["f1"]) for row in rows]

    crossed = run(corpus, rounds=[3, 1, 0], labels=[30, 17])[0]
    inside = [row for row in crossed if row["setting"] == "labels=17;rounds=1"]
    assert numbers(inside) == numbers(run(corpus)[0]) != numbers(run(corpus, seed=2)[0])


def test_a_setting_that_the_corpus_cannot_fill_is_skipped_with_the_reason(corpus):
    results, _ = run(corpus, trials=range(1), test_size=[60, 500], methods=["nb"])
    assert [row.get("skipped") for row in results] == ["needs 500 test documents, has 120", None]
