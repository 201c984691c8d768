"""What release 0.1.0 stored and printed. fixtures/README.md says how it was recorded."""

import json
import pickle
import re
import shlex

import pandas as pd
import pytest
import yaml
from cli_support import tnb as command
from paths import EXAMPLES, FIXTURES
from scipy import sparse

import tnb

CASES = yaml.safe_load((FIXTURES / "commands/cases.yaml").read_text())
ANSWERS = json.loads((FIXTURES / "estimators/answers.json").read_text())


def unpickled(name):
    return pickle.loads((FIXTURES / f"estimators/{name}.pkl").read_bytes())


def answer(name):
    """What a stored estimator says about the first rows of the examples."""
    estimator = unpickled(name)
    tickets, beans = (pd.read_csv(EXAMPLES / f"{file}.csv") for file in ("tickets", "beans"))
    counts = unpickled("TextVectorizer").transform(tickets["message"][:3])
    if name == "LabeledKFold":
        return [test.tolist() for _, test in estimator.split(tickets, tickets["topic"])]
    if name == "TextVectorizer":
        return [list(map(float, part)) for part in sparse.find(counts)]
    X = (
        beans[estimator.feature_names_in_][:3]
        if hasattr(estimator, "feature_names_in_")
        else counts
    )
    method = estimator.transform if name == "NearZeroVariance" else estimator.decision_function
    return method(X).tolist()


@pytest.mark.parametrize("name", ANSWERS)
def test_a_pickled_estimator_opens_and_answers_as_it_did(name):
    assert type(unpickled(name)) is getattr(tnb, name)
    assert answer(name) == [pytest.approx(row, rel=1e-6) for row in ANSWERS[name]]


@pytest.mark.parametrize("name", CASES)
def test_a_command_gives_what_it_gave(name, tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    outcome = command(*shlex.split(CASES[name]), "-o", tmp_path / "out.csv")
    assert outcome.status == 0, outcome.err
    written, recorded = map(pd.read_csv, [tmp_path / "out.csv", FIXTURES / f"commands/{name}.csv"])
    report = outcome.out or "".join(re.findall(r"^  .*\n", outcome.err, re.MULTILINE))
    reports = [report, (FIXTURES / f"commands/{name}.txt").read_text()]
    if name == "classify_fewlabel":  # a new fit of it may answer otherwise
        assert list(written) == list(recorded)
        assert (written["predicted"] == written["answer"]).mean() > 0.85
        return
    if "method" in recorded:
        # `--method all` also runs the methods that later releases add.
        written = written[written["method"].isin(recorded["method"])].reset_index(drop=True)
        kept = set(recorded["method"]) - {"fewlabel"}
        for table in (written, recorded):
            table.loc[table["method"] == "fewlabel", ["mean", "ci_low", "ci_high"]] = 0
        if "fewlabel" in set(recorded["method"]):  # the advice then changes with it
            rows = rf"^ *\d+ +(?:{'|'.join(kept)}) .*"
            reports = [re.findall(rows, text, re.MULTILINE) for text in reports]
    pd.testing.assert_frame_equal(written, recorded, rtol=1e-4, atol=1e-6)
    assert reports[0] == reports[1]
    assert reports[0]
