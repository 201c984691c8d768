"""A second method on raw text runs as itself wherever the default does."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator

import tnb
from tnb.models.method import Method
from tnb.models.registry import METHODS

# Only the capitals tell the classes apart, and every method of ours reads in lower case.
WORDS = ["red", "green", "blue", "pink", "grey"]
TEXTS = [f"{WORDS[n % 5]} {'hey' if n < 30 else 'HEY'} {WORDS[n // 5 % 3]}" for n in range(60)]
TRUTH = ["calm"] * 30 + ["loud"] * 30
ROWS = pd.DataFrame({"text": TEXTS, "label": TRUTH})
PARTLY_LABELLED = ROWS.assign(label=ROWS["label"].where(ROWS.index % 6 == 0))
OPTIONS = {"text": "text", "method": "capitals"}


def capitals(texts):
    assert type(texts) is list
    return np.array([sum(map(str.isupper, text)) for text in texts], float)


class CapitalCounter(BaseEstimator):
    def fit(self, X, y):
        self.means_ = np.array([np.median(capitals(X)[y == code]) for code in np.unique(y)])
        return self

    def decision_function(self, X):
        return -np.abs(capitals(X)[:, None] - self.means_)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    method = Method("capitals", "Capitals", f"{__name__}:CapitalCounter", input="text")
    monkeypatch.setitem(METHODS, method.name, method)


@pytest.fixture
def saved(tmp_path):
    def save(rows):
        rows.to_csv(tmp_path / "rows.csv", index=False)
        return tmp_path / "rows.csv"

    return save


def test_it_classifies_and_explains(classify, saved):
    path = saved(PARTLY_LABELLED)
    seen = classify(path, **OPTIONS, explain=True)
    assert seen.column("predicted") == TRUTH
    assert set(map(float, seen.column("score"))) == {0}
    assert seen.column("deciding_words") == [""] * 30 + ["HEY"] * 30
    assert "Classified with capitals:" in seen.summary
    assert "TextClassifier" not in seen.summary
    assert classify(path, text="text").column("predicted") != TRUTH


@pytest.mark.parametrize("sizes", [None, 6, 40])
def test_it_is_evaluated_beside_the_default(sizes):
    rows = ROWS if sizes else PARTLY_LABELLED
    table = tnb.evaluate(rows, text="text", method="capitals,fewlabel", sizes=sizes, trials=2).table
    accuracy = table[table["metric"] == "accuracy"].set_index("method")["mean"]
    assert accuracy["capitals"] == 1
    assert accuracy["fewlabel"] < 0.8


def test_it_finds_the_suspects(classify, saved):
    rows = ROWS.copy()
    rows.loc[7, "label"] = "loud"
    seen = classify(saved(rows), **OPTIONS, suspects=2)
    assert seen.column("input_row")[0] == "9"
    assert seen.column("predicted")[0] == "calm"
    assert list(map(float, seen.column("score"))) == [-3, 0]


def test_it_is_saved_and_applied(classify, saved, tmp_path):
    model = tmp_path / "capitals.tnb"
    assert not classify(saved(PARTLY_LABELLED), **OPTIONS, save_model=model).error
    seen = classify(saved(pd.DataFrame({"text": ["WHO goes", "who goes"]})), model=model)
    assert seen.column("predicted") == ["loud", "calm"]
    assert "Classified with capitals:" in seen.summary


def test_it_is_not_credited_with_allowing_for_chosen_labels():
    result = tnb.classify(PARTLY_LABELLED, **OPTIONS, chosen=True)
    assert "capitals takes them for a random sample" in result.notes[-1]
    assert "chosen_by" not in result.table


@pytest.mark.parametrize(
    "option", [{"embed": True}, {"describe": "calm=hey"}, {"language": "french"}]
)
def test_options_that_it_does_not_declare_are_refused(option):
    with pytest.raises(tnb.InputError, match=r"works with .*fewlabel"):
        tnb.classify(PARTLY_LABELLED, **OPTIONS, **option)


def test_it_is_refused_for_numbers():
    with pytest.raises(tnb.InputError, match="capitals is for text"):
        tnb.classify(pd.DataFrame({"x": [1, 2], "label": ["a", "b"]}), method="capitals")


@pytest.mark.parametrize(
    ("rows", "options", "ran"),
    [
        (ROWS, {"text": "text"}, "TextClassifier"),
        (ROWS.assign(text=ROWS.index), {}, "FewLabelClassifier"),
    ],
)
def test_every_output_says_which_fewlabel_ran(tmp_path, rows, options, ran):
    options = options | {"method": "fewlabel"}
    trained = tnb.classify(rows, **options, save_model=tmp_path / "m.tnb")
    applied = tnb.classify(rows, model=tmp_path / "m.tnb")
    compared = tnb.evaluate(rows, **options, sizes=10, trials=2, plot=tmp_path / "plot.svg")
    for result in (trained, applied, compared):
        assert f"Here fewlabel is {ran}" in result.summary
    assert f"fewlabel ({ran})" in (tmp_path / "plot.svg").read_text()
