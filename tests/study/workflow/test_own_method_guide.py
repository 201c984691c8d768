"""The guide's files and commands, as written, in an empty folder, on made-up data."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
from paths import EXAMPLES, ROOT
from pdflatex import compiled_text
from pypdf import PdfReader

from tnb.study.analysis.results import read_csv, select

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("guide")]
GUIDE = (ROOT / "docs/own-method.md").read_text()
PROGRAMS = {"tnb": [sys.executable, "-m", "tnb"], "python": [sys.executable]}
OWN = "tnb reproduce study own --configfile mine.yaml"
BUILD = "study/data/build-own"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)\n```", GUIDE, re.DOTALL)


def run(folder, line, succeeds=True):
    program, *arguments = shlex.split(line)
    if program == "tnb":
        arguments += ["--config", "synthetic=true"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    done = subprocess.run(
        [*PROGRAMS[program], *arguments], cwd=folder, env=environment, timeout=600, **options
    )
    assert (done.returncode == 0) == succeeds, done.stdout[-5000:]
    return done.stdout


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The folder, and what each command printed."""
    folder = tmp_path_factory.mktemp("guide") / "a space"
    folder.mkdir()
    shutil.copy(EXAMPLES / "tickets.csv", folder)
    files = re.findall(r"`(\w+\.(?:py|yaml))`[^`]*```(?:python|yaml)\n(.*?)```", GUIDE, re.DOTALL)
    assert [name for name, _ in files] == ["centroids.py", "mine.yaml", "by_hand.py"]
    for name, text in files:
        (folder / name).write_text(text)
    commands = blocks("sh")
    assert commands[0] == OWN
    return folder, [run(folder, line) for line in commands]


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
    return read_csv(folder / f"{BUILD}/tables/{name}.csv")


def stale(folder):
    plan = run(folder, f"{OWN} --dry-run")
    return set(re.findall(r"^    output: data/results/(\S+)\.csv", plan, re.MULTILINE))


def test_the_estimator_and_the_config_are_short():
    assert len([line for line in blocks("python")[0].splitlines() if line]) <= 20
    assert len(blocks("yaml")[0].splitlines()) <= 20


def test_the_console_shows_the_results_that_the_guide_quotes_and_little_else(finished):
    printed = finished[1][0].splitlines()
    assert set(blocks("text")[0].splitlines()) <= set(printed)
    assert any(line.startswith("centroids on reuters") for line in printed)
    assert len([line for line in printed if not line.startswith("Running")]) < 15


def test_the_tuned_score_is_the_one_that_a_fit_by_hand_gets(finished):
    folder, printed = finished
    where = {"method": "centroids", "setting": "labels_per_class=5", "metric": "accuracy"}
    assert select(table(folder, "tickets"), **where)["mean"].tolist() == [float(printed[-1])]
    assert f"It prints `{printed[-1].strip()}`" in GUIDE


def test_the_method_is_tuned_and_compared_on_both_corpora(folder):
    pairs = select(table(folder, "differences"), method="centroids")
    assert pairs.groupby(["corpus", "experiment"])["baseline"].agg(set).to_dict() == {
        ("reuters", "topics"): {"nb", "svm", "fewlabel"},
        ("tickets", "topics"): {"nb", "svm", "fewlabel"},
        ("tickets", "all_classes"): {"nb", "svm", "fewlabel_text"},
    }
    grids = select(table(folder, "tuning"), experiment="topics").groupby(["method", "corpus"])
    assert grids["chosen"].sum().tolist() == [1] * 4
    assert grids.size().tolist() == [4, 4, 3, 3]


def test_the_report_is_about_the_method(folder):
    pages = PdfReader(folder / BUILD / "report.pdf").pages
    report = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "centroids: a comparison" in report[:100]
    sections = ("Learning curves", "Ranks over corpora", "Tuning used extra labels", "CPU time")
    assert [words for words in (*sections, "Code of centroids") if words not in report] == []
    assert [words for words in ("not run", "Spambase") if words in report] == []


def test_every_file_that_the_guide_names_is_there(folder):
    names = re.findall(r"`((?:report\.|latex/|figures/|tables/)[\w./]+)`", GUIDE)
    assert len(names) > 5
    assert [name for name in names if not (folder / BUILD / name).is_file()] == []


def test_the_table_compiles(folder, tmp_path):
    (path,) = re.findall(r"\\input\{(.*)\}", blocks("latex")[0])
    shutil.copy(folder / path, tmp_path)
    shutil.copy(folder / BUILD / "latex/standings.tickets.all_classes.centroids.tex", tmp_path)
    text = compiled_text(tmp_path)
    assert text.count("with further labels:") == 2
    assert re.search(r"0\.844 NB .0\.013 ?\[.0\.022, ?.0\.004\] behind", text)


def test_the_archive_has_the_code_and_the_tables_but_no_text(folder):
    with zipfile.ZipFile(folder / BUILD / "archive.zip") as archive:
        names = archive.namelist()
    wanted = ["ro-crate-metadata.json", "study/centroids.py", "results/latex/reuters.topics.tex"]
    assert set(wanted) <= set(names)
    assert [name for name in names if "documents.csv" in name or name == "study/tickets.csv"] == []


def test_the_exported_draws_are_those_that_the_jobs_recorded(folder):
    for corpus in ("reuters", "tickets"):
        exported = read_csv(folder / BUILD / f"draws/{corpus}.draws.csv")
        recorded = [read_csv(path) for path in folder.glob(f"study/data/draws/{corpus}/*/*.csv")]
        rows = {row for part in recorded for row in part.itertuples(index=False, name=None)}
        assert set(exported[list(recorded[0])].itertuples(index=False, name=None)) == rows


def test_a_renamed_folder_has_nothing_to_do(folder):
    renamed = folder.rename(folder.with_name("another name"))
    (renamed / "study").rename(renamed / "final")
    try:
        command = OWN.replace("study own", "final own_archive")
        assert "Nothing to be done" in run(renamed, f"{command} --dry-run")
    finally:
        (renamed / "final").rename(renamed / "study")
        renamed.rename(folder)


def test_an_edit_to_the_module_or_its_entry_reruns_its_jobs_and_no_others(folder, edit):
    its_jobs = {
        f"{place}/every-topic.centroids"
        for place in ("reuters/topics", "tickets/topics", "tickets/all_classes")
    }
    edit("mine.yaml", "    input:", "    title: Mine\n    input:")
    assert stale(folder) == set()
    edit("centroids.py", "rounds=1", "rounds=2")
    assert stale(folder) == its_jobs
    edit("centroids.py", "rounds=2", "rounds=1")
    edit("mine.yaml", "rounds: [1, 3]", "rounds: [1, 4]")
    assert stale(folder) == its_jobs


def test_a_wrong_parameter_stops_before_any_job(folder, edit):
    edit("mine.yaml", "rounds: [1, 3]", "round: [1, 3]")
    output = run(folder, OWN, succeeds=False)
    assert "methods.centroids.tune" in output
    assert "Traceback" not in output
    assert "rule " not in output


def test_a_failed_fit_names_its_place_and_logs_its_traceback(folder, edit):
    edit("mine.yaml", "tune: {rounds: [1, 3], pull: [0.3, 1]}", "parameters: {rounds: many}")
    job = "tickets/topics/every-topic.centroids"
    output = run(folder, OWN.replace(" own ", f" data/results/{job}.csv "), succeeds=False)
    assert "centroids failed on the topic 'billing' of tickets, in trial 0" in output
    assert "Traceback" not in output
    assert (
        'centroids.py", line' in (folder / f"study/data/logs/run_experiment/{job}.log").read_text()
    )
