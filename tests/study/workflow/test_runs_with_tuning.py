"""A spying estimator is tuned by the workflow, on a CSV file and on made-up Reuters files."""

import csv
import json

import pytest
from pypdf import PdfReader
from toy_study import sorted_documents
from workflow_runs import Project

from tnb.study.analysis.results import read_csv
from tnb.study.corpora.corpus import Corpus

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("tuning")]
SPY = '''
import json, sys

class Spy:
    """Records all that it is given, and ranks by a word of the topic if it is `sighted`."""

    def __init__(self, sighted=False):
        self.sighted = sighted

    def record(self, texts, labels):
        call = {"tuning": "tune_method" in sys.argv[0], "sighted": self.sighted}
        with open("seen.jsonl", "a") as file:
            print(json.dumps(call | {"texts": texts, "labels": labels}), file=file)

    def fit(self, X, y):
        self.record(X, y.tolist())
        self.words = {word for text, code in zip(X, y) if code == 1 for word in text.split()}
        self.words -= {word for text, code in zip(X, y) if code == 0 for word in text.split()}

    def predict(self, X):
        self.record(X, [-1] * len(X))
        return [int(self.sighted and bool(self.words & set(text.split()))) for text in X]
'''
TOPICS = {"notes": "green", "reuters": "earn"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("tuning") / "clone")
    (project.root / "spy.py").write_text(SPY)
    with (project.root / "notes.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label", "part"])
        for row in sorted_documents():
            part = "test" if row.is_test else "dev" if row.id % 8 == 1 else "train"
            writer.writerow([row.text, *row.topics, part])
            if row.id in (2, 4):  # which are test rows
                writer.writerow([row.text, *row.topics, "dev" if row.id == 2 else "train"])
    notes = {"path": "notes.csv", "text": "text", "label": "label", "split": "part"}
    spy = {"estimator": "spy.Spy", "input": "text", "unlabeled": True}
    project.set_published_config(
        synthetic=True,
        trials=2,
        topics=["earn"],
        experiments={"topics": {"methods": ["nb", "spy"], "rankings": ["exact"]}},
        corpora={"notes": notes | {"classes": ["green"]}},
        methods={
            "spy": spy | {"tune": {"sighted": [False, True]}},
            "nb": {"tune": {"smoothing": [1, 0.1]}},
        },
    )
    project.run("own", "data/tuning/reuters/topics/spy.csv", cores=1)
    return project


def calls(project, tuning):
    lines = (project.root / "seen.jsonl").read_text().splitlines()
    return [call for call in map(json.loads, lines) if call["tuning"] == tuning]


@pytest.mark.parametrize("name", TOPICS)
def test_no_test_text_or_label_reaches_the_choice(project, name):
    corpus = Corpus.load(project.root / f"data/processed/{name}.stems.npz")
    rows = list(zip(corpus.texts, corpus.positive(TOPICS[name]), corpus.is_test, strict=True))
    test_texts = {text for text, _, is_test in rows if is_test}
    training = {(text, int(code)) for text, code, is_test in rows if not is_test}
    of_corpus = [call for call in calls(project, True) if call["texts"][0] in corpus.texts]
    labelled = {
        pair for call in of_corpus for pair in zip(call["texts"], call["labels"], strict=True)
    }
    labelled = {(text, code) for text, code in labelled if code != -1}
    assert len(labelled) > 17
    assert labelled <= training
    assert test_texts.isdisjoint(text for call in calls(project, True) for text in call["texts"])


def test_the_test_rows_are_scored_once_a_trial_with_the_choice(project):
    on_test_rows = calls(project, False)
    assert [call["sighted"] for call in on_test_rows] == [True] * 4  # two fits, two predictions
    table = read_csv(project.root / "data/build-own/tables/tuning.csv")
    assert list(table["method"]) == ["nb", "nb", "spy", "spy"]
    assert list(table["chosen"][2:]) == [False, True]
    assert set(zip(table["source"], table["development_rows"], strict=True)) == {("own", 25)}


def test_the_report_shows_the_grid_and_the_extra_labels(project):
    pages = PdfReader(project.root / "data/build-own/report.pdf").pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    for words in ("Tuning used extra labels", "25 development rows", "sighted: true"):
        assert words in text
    assert "It left out 2 rows that repeated a test row." in text


def test_more_trials_repeat_no_tuning(project):
    planned = project.run("--dry-run", "own", "--config", "trials=3")
    assert "rule run_experiment" in planned
    assert "tune_method" not in planned
