"""What a user's estimator is given, and what is made of its answers."""

import re
import sys
import types
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from toy_study import CORPUS, rows_of, run

import tnb
from tnb.core.errors import InputError
from tnb.study.experiments.draws import exported_documents

PROTOCOLS = [{"topics": ["green"]}, {"labels_per_class": 4}]


@pytest.fixture
def entry(monkeypatch):
    """A config's `methods` for a class that a test defines."""
    module = types.ModuleType("of_a_test")
    monkeypatch.setitem(sys.modules, module.__name__, module)

    def make(estimator, **keys):
        module.Estimator = estimator
        return {"mine": {"estimator": "of_a_test.Estimator", **keys}}

    return make


@pytest.fixture
def spy():
    class Spy:
        calls = []  # noqa: RUF012

        def note(self, *arguments):
            plain = [a.toarray() if sparse.issparse(a) else a for a in arguments]
            self.calls.append([np.asarray(argument).tolist() for argument in plain])
            return np.zeros(len(plain[0]), int)

        fit = predict = decision_function = note

    return Spy


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("unlabeled", [False, True])
@pytest.mark.parametrize("kind", ["counts", "tfidf", "text"])
def test_no_test_label_reaches_it(entry, spy, kind, unlabeled, protocol):
    methods = entry(spy, input=kind, unlabeled=unlabeled)
    run(methods, **protocol)
    honest, spy.calls = spy.calls, []
    rotated = np.where(CORPUS.is_test, np.roll(CORPUS.membership, 1, axis=0), CORPUS.membership)
    run(methods, replace(CORPUS, membership=rotated), **protocol)
    assert spy.calls == honest
    X, y = honest[0]
    n_labels = 17 if "topics" in protocol else 12
    assert len(X) == len(y)
    assert min(y[:n_labels]) == 0
    assert y[n_labels:] == [-1] * 100 * unlabeled


def test_the_order_of_the_test_rows_is_the_exported_one_and_hides_a_sorted_files_classes(
    entry, spy
):
    run(entry(spy, input="text"), labels_per_class=4)
    exported = [row for row in exported_documents(CORPUS) if row["part"] == "test"]
    assert spy.calls[1] == [[row["text"] for row in exported]]
    changes = np.diff([CORPUS.topics.index(row["label"]) for row in exported])
    assert np.count_nonzero(changes) > 40  # the corpus's own order has 2


@pytest.mark.parametrize("test_size", ["all", 40])
def test_a_random_estimator_scores_what_it_scores_by_hand(test_size):
    methods = {"sgd": {"estimator": "sklearn.linear_model.SGDClassifier", "input": "tfidf"}}
    texts, positive = np.array(CORPUS.texts), CORPUS.positive("green")
    results, draws = run(methods, topics=["green"], trials=range(3, 6), test_size=test_size)
    for result, draw in zip(results, draws, strict=True):
        train, test = rows_of(draw)
        words = tnb.TextVectorizer(), TfidfTransformer(sublinear_tf=True)
        model = make_pipeline(*words, SGDClassifier(random_state=draw["trial"]))
        scores = model.fit(texts[train], positive[train]).decision_function(texts[test])
        assert result["breakeven:exact"] == pytest.approx(tnb.breakeven(positive[test], scores))
        assert result["accuracy"] == pytest.approx(model.score(texts[test], positive[test]))


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_scikit_learns_naive_bayes_gets_the_numbers_of_ours(protocol):
    theirs, _ = run({"mine": {"estimator": "sklearn.naive_bayes.MultinomialNB"}}, **protocol)
    assert [row | {"method": "nb"} for row in theirs] == run(["nb"], **protocol)[0]


@pytest.mark.parametrize(
    "path",
    [
        "sklearn.naive_bayes.GaussianNB",  # takes no sparse matrix
        "sklearn.neighbors.KNeighborsClassifier",  # has probabilities alone
        "sklearn.ensemble.RandomForestClassifier",  # has probabilities of 0
        "sklearn.semi_supervised.LabelSpreading",
    ],
)
def test_estimators_of_other_shapes_learn_too(path):
    methods = {"mine": {"estimator": path, "input": "tfidf", "unlabeled": "semi" in path}}
    results, _ = run(methods, topics=["green"], labels=40, train_positives=20)
    assert np.mean([row["breakeven:exact"] for row in results]) > 0.45  # chance is 0.3


class Sound:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros(X.shape[0])


def test_an_estimator_with_no_scores_is_ranked_by_its_answers(entry):
    assert run(entry(Sound), topics=["green"])[0][0]["breakeven:exact"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("name", "behaviour", "cause"),
    [
        ("fit", lambda self, X, y: 1 / 0, "ZeroDivisionError: division by zero"),
        ("fit", lambda self, X, y: sys.exit(0), "SystemExit: 0"),
        ("predict", lambda self, X: [0], "predict gave the shape (1,) for 100 test rows"),
        ("predict", lambda self, X: [-1] * 100, "took the mark of unlabelled rows for a class"),
        ("predict", lambda self, X: ["a"] * 100, "predict gave 'a', which is no class"),
        ("decision_function", lambda self, X: [np.nan] * 100, "gave NaN for 100 test rows"),
    ],
)
def test_a_failure_names_the_method_the_topic_and_the_trial(entry, name, behaviour, cause):
    place = "The method mine failed on the topic 'green' of toy, in trial 7 of the experiment x"
    with pytest.raises(InputError, match=f"{place}.*{re.escape(cause)}"):
        run(
            entry(type("Faulty", (Sound,), {name: behaviour})), topics=["green"], trials=range(7, 9)
        )


def test_a_plain_class_is_seeded_too(entry):
    seeds = []

    class Plain(Sound):
        random_state = None

        def fit(self, X, y):
            seeds.append(self.random_state)

    run(entry(Plain), topics=["green"], trials=range(4, 6))
    assert seeds == [4, 5]
