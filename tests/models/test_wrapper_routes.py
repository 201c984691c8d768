"""The routes that docs/library.md gives around wrappers that take -1 for a class."""

import re

import numpy as np
import pandas as pd
import pytest
from paths import EXAMPLES, ROOT
from sklearn.metrics import log_loss

import tnb

TICKETS = pd.read_csv(EXAMPLES / "tickets.csv")
TRUTH = pd.factorize(TICKETS["answer"])[0]


@pytest.fixture(scope="module")
def example():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.DOTALL)
    (code,) = (block for block in blocks if "FrozenEstimator" in block)
    names = {name: getattr(tnb, name) for name in tnb.__all__} | {"pd": pd, "tickets": TICKETS}
    exec(code, names)
    return names


def test_a_frozen_model_is_calibrated_for_the_real_classes(example):
    calibrated, hidden = example["calibrated"], example["y"] == -1
    X, truth = example["X"][hidden], TRUTH[hidden]
    assert calibrated.classes_.tolist() == [0, 1, 2]
    assert calibrated.score(X, truth) > 0.8
    assert log_loss(truth, calibrated.predict_proba(X)) < np.log(3) / 2


def test_each_column_gets_a_model_of_its_class_against_the_rest(example):
    model, hidden = example["one_vs_rest"], example["y"] == -1
    assert [classes.tolist() for classes in model.classes_] == [[0, 1]] * 3
    assert (model.predict(example["X"][hidden]) == np.eye(3)[TRUTH[hidden]]).mean() > 0.85


def test_every_labelled_row_and_no_other_is_predicted_out_of_fold(example):
    predicted, labelled = example["out_of_fold"], example["y"] != -1
    assert np.isnan(predicted[~labelled]).all()
    np.testing.assert_allclose(predicted[labelled].sum(axis=1), 1)
    assert (predicted[labelled].argmax(axis=1) == TRUTH[labelled]).mean() > 0.8
