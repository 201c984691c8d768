import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from paths import EXAMPLES
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.utils import estimator_checks
from stand_ins import Encoder, first_labels, topical_texts
from threadpoolctl import threadpool_limits

import tnb
from tnb import InputError, TextClassifier

TEXTS, TRUTH = topical_texts([300, 150, 50])
LABELS = first_labels(TRUTH, 5)
OPEN = np.equal(LABELS, None)
NAMES = {"bird": "bird1 bird2", "fish": "fish1 fish2", "tree": "tree1 tree2"}
both_ways = pytest.mark.parametrize("embedder", [None, Encoder()], ids=["words", "embedded"])


def accuracy(model, truth=TRUTH):
    return np.mean(model.transduction_ == truth)


@both_ways
def test_it_learns_and_scores_new_rows_as_it_does_the_pool(embedder):
    model, (new, truth) = TextClassifier(embedder).fit(TEXTS, LABELS), topical_texts([30] * 3, 1)
    assert min(accuracy(model), model.score(new, truth)) > 0.95
    assert model.class_shares_ == pytest.approx([0.6, 0.3, 0.1], abs=0.12)
    assert np.array_equal(model.predict(TEXTS)[OPEN], model.transduction_[OPEN])
    scores, copy = model.decision_function(new), pickle.loads(pickle.dumps(model))
    assert copy.decision_function(new[:1]) == pytest.approx(scores[:1], abs=1e-3)
    assert np.array_equal(clone(model).fit(TEXTS, LABELS).decision_function(new), scores)
    assert model.predict([]).shape == (0,)


@both_ways
def test_the_scores_are_the_same_for_any_number_of_threads(embedder, monkeypatch):
    (texts, truth), scores = topical_texts([1100, 600, 500]), []
    for threads in (1, 3):
        monkeypatch.setenv("OMP_NUM_THREADS", str(threads))
        with threadpool_limits(threads):
            model = TextClassifier(embedder).fit(texts, first_labels(truth, 40))
            scores.append(model.decision_function(texts))
    assert np.array_equal(*scores)


def test_an_embedding_helps_where_texts_share_no_word():
    texts, truth = topical_texts([200, 200, 200], own_words=400, per_text=1)
    labels = first_labels(truth, 5)
    assert accuracy(TextClassifier().fit(texts, labels), truth) <= 0.6
    assert accuracy(TextClassifier(Encoder()).fit(texts, labels), truth) > 0.95


def test_an_embedding_of_noise_does_little_harm():
    noise = np.random.default_rng(0).normal(size=(len(TEXTS), 24))
    assert accuracy(TextClassifier(noise).fit(TEXTS, LABELS)) > 0.88


def test_a_folder_an_object_and_a_matrix_give_one_result(model_folder):
    ways = model_folder, Encoder(), Encoder().encode(TEXTS)
    models = [TextClassifier(way).fit(TEXTS, LABELS) for way in ways]
    first, *others = (model.predict_proba(TEXTS[:20]) for model in models)
    assert others == [pytest.approx(first, abs=0.01)] * 2
    with pytest.raises(InputError, match="ready matrix has no row for 'new'"):
        models[2].predict(["new"])


@both_ways
def test_descriptions_need_no_labels(embedder):
    model = TextClassifier(embedder, descriptions=NAMES).fit(TEXTS)
    assert model.classes_.tolist() == list(NAMES)
    assert accuracy(model) > 0.9


@both_ways
def test_an_empty_description_stands_for_the_rest(embedder):
    model = TextClassifier(embedder, descriptions={1: "tree1 tree2", 0: ""}).fit(TEXTS)
    assert tnb.breakeven(TRUTH == "tree", model.decision_function(TEXTS)) > 0.9


@both_ways
def test_wrong_descriptions_fade_as_labels_come(embedder):
    model = TextClassifier(embedder, descriptions={"bird": NAMES["fish"], "fish": NAMES["bird"]})
    texts, truth = topical_texts([200, 200])
    none, many = (accuracy(model.fit(texts, first_labels(truth, n)), truth) for n in (0, 10))
    assert none < 0.1 < 0.95 < many


def test_a_described_class_joins_labelled_ones():
    labels = [None if name == "tree" else name for name in first_labels(TRUTH, 20)]
    model = TextClassifier(descriptions={"tree": NAMES["tree"]}).fit(TEXTS, labels)
    assert accuracy(model) > 0.9
    assert np.mean(model.transduction_[TRUTH == "tree"] == "tree") > 0.8


@pytest.mark.parametrize("sizes", [(16, 16), (30, 10), (15, 15, 15), (45, 45)])
def test_plain_topics_in_a_small_collection_are_all_told_apart(sizes):
    texts, truth = topical_texts(sizes, own_words=6, per_text=6)
    assert accuracy(TextClassifier().fit(texts, first_labels(truth, 4)), truth) == 1


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from([*TEXTS[:4], "", None, "?"]), st.integers(-1, 2)), max_size=9
    ),
    st.sampled_from([None, Encoder()]),
    st.sampled_from([None, {0: "bird1", 3: ""}]),
)
def test_any_small_collection_gets_finite_scores(rows, embedder, descriptions):
    texts, labels = zip(("bird1", 0), ("fish1", 1), *rows, strict=True)
    model = TextClassifier(embedder, descriptions=descriptions).fit(texts, labels)
    assert model.predict_proba([*texts, "unseen"]).sum(axis=1) == pytest.approx(1)
    assert all(label in (-1, own) for label, own in zip(labels, model.transduction_, strict=True))


@pytest.mark.parametrize(
    ("options", "X", "y", "message"),
    [
        ({}, TEXTS, None, "requires y"),
        ({}, TEXTS, LABELS[1:], "499"),
        ({}, "one text", ["a"], "one string"),
        ({}, np.eye(2), [0, 1], "not text"),
        ({"descriptions": {"a": "x"}}, TEXTS, None, "Only one class"),
        ({"descriptions": {"a": "", "b": " "}}, TEXTS, None, "one class can have an empty"),
        ({"descriptions": {-1: "x", 0: "y", 1: "z"}}, TEXTS, None, "marks unlabelled rows"),
        ({"descriptions": ["a", "b"]}, TEXTS, None, "dict from classes"),
    ],
)
def test_bad_input_is_refused(options, X, y, message):
    with pytest.raises(InputError, match=message):
        TextClassifier(**options).fit(X, y)


def test_it_follows_scikit_learns_conventions():
    for check in ("get_params_invariance", "set_params", "no_attributes_set_in_init"):
        getattr(estimator_checks, f"check_{check}")("TextClassifier", TextClassifier())
    search = GridSearchCV(TextClassifier(), {"stem": [True, False]}, cv=tnb.LabeledKFold(2))
    assert search.fit(TEXTS, LABELS).best_score_ > 0.8


def test_the_commands_fewlabel_is_this_estimator():
    frame = pd.DataFrame({"text": TEXTS, "label": LABELS})
    result = tnb.classify(frame, text="text", embed=Encoder(), positive="fish")
    model = TextClassifier(Encoder()).fit(frame[["text"]], frame["label"])
    assert result.table["score"].to_numpy() == pytest.approx(model.decision_function(TEXTS)[:, 1])


def test_the_real_model_sorts_the_tickets_from_three_descriptions(real_model):
    tickets = pd.read_csv(EXAMPLES / "tickets.csv")
    names = {"billing": "payments", "delivery": "parcels", "login": "passwords"}
    model = TextClassifier(True, descriptions=names).fit(tickets["message"])
    assert accuracy(model, tickets["answer"]) > 0.85
