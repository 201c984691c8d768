from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, f1_score
from toy_study import CORPUS, documents, rows_of, run

from tnb.models.fitting import FittedMethod
from tnb.models.registry import METHODS, offered
from tnb.study.corpora.counting import count_corpus
from tnb.study.experiments import running
from tnb.study.experiments.adapters import Outcome
from tnb.study.experiments.design import Cell
from tnb.study.experiments.measures import Truth, measure_classes
from tnb.study.experiments.sampling import ClassSampler

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
CODES = CORPUS.membership.argmax(axis=0)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30))
def test_the_measures_are_scikit_learns(pairs):
    truth, answers = np.array(pairs).T
    found = measure_classes(Outcome(None, 0, None, answers[None]), Truth(truth, None))
    assert found["accuracy"] == pytest.approx([accuracy_score(truth, answers)])
    assert found["macro_f1"] == pytest.approx([f1_score(truth, answers, average="macro")])


@pytest.mark.parametrize("topics", [None, ["blue", "red"]])
@pytest.mark.parametrize("method", offered("counts"))
def test_the_estimator_repeats_a_trial_from_its_recorded_ids(method, topics):
    for result, draw in zip(*run([method], topics=topics, labels_per_class=4), strict=True):
        train, test = rows_of(draw)
        X, codes = CORPUS.counts.to_csr(), np.r_[CODES[train], [-1] * len(test)]
        model = FittedMethod.fit(METHODS[method], X[np.r_[train, test]], codes).estimator
        predicted = model.transduction_[len(train) :]
        assert result["accuracy"] == pytest.approx(accuracy_score(CODES[test], predicted))
        assert result["macro_f1"] == pytest.approx(
            f1_score(CODES[test], predicted, average="macro")
        )


@pytest.mark.parametrize("method", [name for name, m in METHODS.items() if m.features == "counts"])
def test_test_labels_reach_oracles_and_no_other_method(method, monkeypatch):
    seen = []

    def spy(outcome, truth):
        seen.append(outcome.scores)
        return measure_classes(outcome, truth)

    monkeypatch.setattr(running, "measure_classes", spy)
    rotated = np.where(CORPUS.is_test, np.roll(CORPUS.membership, 1, axis=0), CORPUS.membership)
    for corpus in (CORPUS, replace(CORPUS, membership=rotated)):
        run([method], corpus, trials=range(1), labels_per_class=4)
    assert np.array_equal(*seen) != METHODS[method].is_oracle


def test_lsa_is_the_pipeline_that_scikit_learn_would_make():
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    X = CORPUS.counts.to_csr()
    steps = TfidfTransformer(sublinear_tf=True), TruncatedSVD(X.shape[1]), Normalizer()
    vectors = make_pipeline(*steps).fit(X[CORPUS.is_test]).transform(X)
    for result, draw in zip(*run(["lsa_logistic"], labels_per_class=4), strict=True):
        train, test = rows_of(draw)
        model = LogisticRegression(C=10).fit(vectors[train], CODES[train])
        assert result["accuracy"] == pytest.approx(model.score(vectors[test], CODES[test]))


@pytest.mark.parametrize(
    ("k", "mix", "counts"),
    [(4, "equal", [4, 4, 4]), (10, "natural", [18, 9, 3]), (1, "natural", [1, 1, 1])],
)
def test_labels_come_from_the_training_part_in_the_mix_asked_for(k, mix, counts):
    draws = run(["nb"], labels_per_class=k, class_mix=mix)[1]
    first, second = (rows_of(draw)[0] for draw in draws)
    assert np.bincount(CODES[np.unique(first)]).tolist() == counts
    assert not CORPUS.is_test[first].any()
    assert first.tolist() != second.tolist()


@given(st.lists(st.integers(1, 60), min_size=2, max_size=6), st.integers(1, 8))
def test_natural_shares_keep_the_total_and_give_each_class_a_label(available, k):
    sampler = ClassSampler(CORPUS, "toy", CORPUS.topics, 0)
    sampler.strata, sampler.classes = [range(n) for n in available], available
    k = min(k, sum(available) // len(available))
    counts = np.array(sampler.sizes(Cell(labels_per_class=k, class_mix="natural")).labels)
    due = k * len(available) * np.array(available) / sum(available)
    assert counts.sum() == k * len(available)
    assert np.all((counts >= 1) & (counts <= np.ceil(due)))


def test_a_class_with_too_few_rows_skips_the_setting_by_name():
    results, _ = run(["nb"], trials=range(1), labels_per_class=[11, 4])
    assert [row.get("skipped") for row in results] == [
        "needs 11 of 'red' to train on, has 10",
        None,
    ]


def test_documents_with_several_of_the_classes_are_left_out():
    both = [d._replace(topics=d.topics | {"red"}) if d.id <= 20 else d for d in documents()]
    corpus = count_corpus(both, "stems")
    for draw in run(["nb"], corpus, labels_per_class=10)[1]:
        train, test = rows_of(draw, corpus)
        assert (min(train) >= 20, min(test), len(test)) == (True, 21, 90)


def test_results_depend_on_neither_threads_nor_how_trials_are_split():
    options = {"methods": ["tnb", "svm", "fewlabel"], "labels_per_class": [2, 5]}
    whole = run(trials=range(10), **options)
    assert run(trials=range(10), threads=3, **options) == whole
    assert run(trials=range(7, 10), **options)[0] == [r for r in whole[0] if r["trial"] >= 7]
