"""The guide's files and commands, as written, in an empty folder."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from paths import EXAMPLES, ROOT
from pypdf import PdfReader

from tnb.study.analysis.results import read_csv, select

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("guide")]
GUIDE = (ROOT / "docs/own-method.md").read_text()
PROGRAMS = {"tnb": [sys.executable, "-m", "tnb"], "python": [sys.executable]}
OWN = "tnb reproduce study own --configfile mine.yaml"


def run(folder, line, succeeds=True):
    program, *arguments = shlex.split(line)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    done = subprocess.run(
        [*PROGRAMS[program], *arguments], cwd=folder, env=environment, timeout=600, **options
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-5000:]
    return done.stdout


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The folder, and what the last command printed."""
    folder = tmp_path_factory.mktemp("guide") / "a space"
    folder.mkdir()
    shutil.copy(EXAMPLES / "tickets.csv", folder)
    files = re.findall(r"`(\w+\.(?:py|yaml))`[^`]*```(?:python|yaml)\n(.*?)```", GUIDE, re.DOTALL)
    assert [name for name, _ in files] == ["centroids.py", "mine.yaml", "by_hand.py"]
    for name, text in files:
        (folder / name).write_text(text)
    commands = re.findall(r"```sh\n(.*?)\n```", GUIDE, re.DOTALL)
    assert commands[0] == OWN
    return folder, [run(folder, line) for line in commands][-1]


@pytest.fixture
def folder(finished):
    return finished[0]


@pytest.fixture
def edit(folder):
    """Change a file for one test, and put it back with its time."""
    originals = {}

    def change(name, old, new):
        path = folder / name
        originals.setdefault(path, (path.read_text(), path.stat().st_mtime_ns))
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    yield change
    for path, (text, time) in originals.items():
        path.write_text(text)
        os.utime(path, ns=(time, time))


def table(folder, name):
    return read_csv(folder / f"study/data/build-own/tables/{name}.csv")


def stale(folder):
    plan = run(folder, f"{OWN} --dry-run")
    return set(re.findall(r"^    output: data/results/tickets/(\S+)\.csv", plan, re.MULTILINE))


def test_the_score_is_the_one_that_a_fit_by_hand_gets(finished):
    folder, printed = finished
    where = {"method": "centroids", "setting": "labels_per_class=5", "metric": "accuracy"}
    assert select(table(folder, "tickets"), **where)["mean"].tolist() == [float(printed)]


def test_the_method_is_in_the_tables_the_figures_and_the_report(folder):
    pairs = select(table(folder, "differences"), method="centroids").groupby("experiment")
    assert pairs["baseline"].agg(set).to_dict() == {
        "topics": {"nb", "tnb", "svm", "svm_gap", "fewlabel"},
        "all_classes": {
            "nb",
            "tnb",
            "svm",
            "svm_gap",
            "fewlabel",
            "self_training",
            "lsa_logistic",
            "svm_all_words",
            "fewlabel_text",
        },
    }
    build = folder / "study/data/build-own"
    for experiment in ("topics", "all_classes"):
        figure = build / f"figures/tickets/tickets.{experiment}.comparison.svg"
        assert "centroids" in figure.read_text()
    assert (
        "centroids" in (build / "figures/tickets/tickets.topics.centroids.by_topic.svg").read_text()
    )
    report = " ".join(page.extract_text() for page in PdfReader(build / "report.pdf").pages)
    assert report.count("Lead of centroids") == 2
    assert all(words in report for words in ("centroids.MovingCentroids", "Code of centroids"))


def test_nothing_of_ours_is_fetched_or_reported(folder):
    made = {path.name for path in (folder / "study/data").iterdir()}
    assert made == {"build-own", "compiled", "draws", "logs", "processed", "results"}
    assert set(table(folder, "corpora")["corpus"]) == {"tickets"}
    assert "Reuters" not in (folder / "study/data/build-own/report.html").read_text()


def test_the_exported_draws_are_those_that_the_jobs_recorded(folder):
    exported = read_csv(folder / "study/data/build-own/draws/tickets.draws.csv")
    recorded = [read_csv(path) for path in folder.glob("study/data/draws/tickets/*/*.csv")]
    assert len(recorded) == 6
    rows = {row for part in recorded for row in part.itertuples(index=False, name=None)}
    assert set(exported[list(recorded[0])].itertuples(index=False, name=None)) == rows


def test_an_edit_to_the_module_or_its_entry_reruns_its_jobs_and_no_others(folder, edit):
    its_jobs = {"topics/every-topic.centroids", "all_classes/every-topic.centroids"}
    edit("mine.yaml", "    input:", "    title: Mine\n    input:")
    assert stale(folder) == set()
    edit("centroids.py", "rounds=1", "rounds=2")
    assert stale(folder) == its_jobs
    edit("centroids.py", "rounds=2", "rounds=1")
    edit("mine.yaml", "rounds: 3", "rounds: 4")
    assert stale(folder) == its_jobs


def test_a_wrong_parameter_stops_before_any_job(folder, edit):
    edit("mine.yaml", "rounds: 3", "round: 3")
    output = run(folder, OWN, succeeds=False)
    assert "methods.centroids.parameters" in output
    assert "Traceback" not in output
    assert "rule " not in output


def test_a_failed_fit_names_its_place_and_logs_its_traceback(folder, edit):
    edit("mine.yaml", "rounds: 3", "rounds: many")
    job = "tickets/topics/every-topic.centroids"
    output = run(folder, OWN.replace(" own ", f" data/results/{job}.csv "), succeeds=False)
    assert "centroids failed on the topic 'billing' of tickets, in trial 0" in output
    assert "Traceback" not in output
    assert (
        'centroids.py", line' in (folder / f"study/data/logs/run_experiment/{job}.log").read_text()
    )
