import re

import pytest
from paths import ROOT
from plans import DEFAULT, corpus, grid, plan

from tnb.core.errors import InputError
from tnb.learning.fewlabel.ensemble import PARTS
from tnb.study.corpora.public_formats import FORMATS
from tnb.study.experiments.design import RANKINGS, Cell
from tnb.study.workflow.config import read_yaml

SCHEMA = read_yaml(ROOT / "workflow/schemas/config.schema.yaml")["$defs"]


def test_the_schema_and_the_code_know_the_same_names():
    experiment = SCHEMA["experiment"]["properties"]
    assert set(Cell._fields) == {name for name, rule in experiment.items() if "if" in rule}
    assert tuple(SCHEMA["rankings"]["items"]["enum"]) == RANKINGS
    assert SCHEMA["corpus"]["properties"]["format"]["enum"] == list(FORMATS)
    assert set(SCHEMA["part"]["enum"]) == {"nothing", *PARTS}


ADDRESS = {"url": "https://example.org/a.csv", "sha256": "a" * 64}


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"trails": 3}, "unknown key 'trails'. Did you mean 'trials'"),
        ({"trials": 0}, "trials: 0 is not a whole number from 1 up"),
        ({"trials": 2.0}, "trials: 2.0 is not"),
        ({"topics": ["ern"]}, "Did you mean 'earn'"),
        ({"topics": ["earn", "earn"]}, "different values"),
        ({"splits": {"test_share": 1}}, "between 0 and 1"),
        (grid(round=[1]), "experiments.weights: unknown key 'round'. Did you mean 'rounds'"),
        (grid(train_weight=[0, -1]), "train_weight.1: -1 is not a number from 0 up"),
        (grid(train_weight=float("nan")), "nan is not a number"),
        (grid(rounds=[]), "one or more"),
        (grid(methods=["tbn"]), "Did you mean 'tnb'"),
        (grid(methods=["lda"]), "'lda' is unknown"),
        ({"splits": {"models": ["qdaa"]}}, "Did you mean 'qda'"),
        (grid(labels=[8, 17]), "8 train_positives among 8 labels leave no negative"),
        (grid(methods=["svm"]), "train_weight is varied, but none of svm reads it"),
        (grid(extends="topic"), "Did you mean 'topics'"),
        (grid(extends="topics"), "nb is already run by topics"),
        ({"experiments": {"topics_svm": {"labels": 40}}}, "must share the draws of 'topics'"),
        (
            {"experiments": {name: {"enabled": False} for name in DEFAULT["experiments"]}},
            "at least",
        ),
        ({"tables": {"corpora": {"path": "x", "label": 1}}}, "the study has a table of that name"),
        ({"corpora": {"claims": {"path": "x"}}}, "the study has a table of that name"),
        ({"corpora": {"a/b": {"path": "x"}}}, "is not a name"),
        ({"corpora": {"mine": {"path": "nowhere.csv"}}}, "corpora.mine.path: 'nowhere.csv'"),
        (corpus(test_path="nowhere.csv"), "corpora.mine.test_path: 'nowhere.csv'"),
        (corpus(split="part", test_fraction=0.2), "split and test_fraction each set the split"),
        (corpus(path="https://example.org/a.csv"), "written as {url: ..., sha256: ...}"),
        (corpus(path={"url": "https://example.org/a.csv"}), "'sha256' is a required property"),
        (corpus(path=ADDRESS | {"file": "../a.csv"}), "is not a plain relative path"),
        (corpus(path=ADDRESS | {"url": "file:///a.csv"}), "is not a web address"),
        (grid(labels_per_class=5, labels=20), "labels is for one topic against the rest"),
        (grid(class_mix="natural"), "class_mix needs labels_per_class"),
        (
            {"experiments": {"x": {"methods": ["svm"], "labels_per_class": [0, 1]}}},
            "labels_per_class: 0 is for fewlabel_text",
        ),
    ],
)
def test_a_bad_config_is_refused_with_its_cause(overrides, message):
    with pytest.raises(InputError, match=re.escape(message)):
        plan(**overrides)
