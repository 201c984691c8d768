"""Never stale, never corrupt: the real rules on a small study that stands as the published one."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from importlib.metadata import version
from pathlib import Path

import pytest
from paths import EXAMPLES
from workflow_runs import Project

from tnb.study.analysis.results import read_csv

pytestmark = [pytest.mark.workflow, pytest.mark.xdist_group("workflow")]
TEXT_EXPERIMENTS = {"topics", "iterations", "topics_svm"}
SMALL = {
    "synthetic": True,
    "trials": 5,
    "topics": ["earn", "corn"],
    "experiments": {
        "topics": {"methods": ["nb", "tnb"]},
        "iterations": {"methods": ["tnb"], "rounds": [1, 5], "job_per_topic": False},
        "topics_svm": {"extends": "topics", "methods": ["svm"], "job_per_topic": False},
    },
    "splits": {"count": 5, "test_share": 0.1, "models": ["lda", "gnb"]},
    "corpora": {},
}
EARLIER_FIGURES = [
    f"build/figures/paper/{name}" for name in ("retired.svg", "retired.pdf", "edited.svg")
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A finished run, in a clone whose committed report was newer than every source file."""
    project = Project(tmp_path_factory.mktemp("workflow") / "a space")
    project.config |= SMALL
    project.set_published_config()
    (project.root / "reports/tables").mkdir(parents=True)
    for name in ("CITATION.bib", "CITATION.cff"):
        (project.root / name).write_text("as committed")
    for name in ("report.pdf", "tables/reuters.csv", "tables/retired.csv"):
        (project.root / "reports" / name).write_text("as committed")
    for name in ("logs/build/draw_figures/paper/retired.log", *EARLIER_FIGURES):
        (project.root / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (project.root / "data" / name).touch()
    project.first_output = project.run()
    return project


def test_a_fresh_clone_recomputes_and_publishes_and_then_does_nothing(project):
    reports = project.files("reports")
    assert reports["report.pdf"].startswith(b"%PDF")
    assert reports["tables/reuters.csv"] == project.files("data/build")["tables/reuters.csv"]
    assert "figures/figure5b.svg" in reports
    assert "tables/retired.csv" not in reports
    assert "tables/times.csv" in project.files("data/build").keys() - reports.keys()
    assert {"figures/paper/figure5b.pdf", "latex/reuters.topics.tex", "tables/ranks.csv"} < set(
        project.files("data/build")
    )
    assert [name for name in reports if name.endswith((".pdf", ".tex"))] == ["report.pdf"]
    assert project.stale_experiments() is None


def test_the_console_is_short_and_the_log_has_every_job(project):
    assert "rule " not in project.first_output
    assert re.search(r"^Running \d+ jobs\.\.\. \d+%", project.first_output, re.MULTILINE)
    assert f"The report is {project.root}/reports/report.pdf" in project.first_output
    log = re.search(r"Complete log.*?: (.*)", project.first_output)[1]
    assert "rule run_experiment:" in Path(log).read_text()


def test_a_figure_of_an_earlier_config_goes_and_one_of_the_users_stays(project):
    kept = [name for name in EARLIER_FIGURES if (project.root / "data" / name).exists()]
    assert kept == ["build/figures/paper/edited.svg"]


def test_a_renamed_clone_has_nothing_to_do(project):
    with project.renamed("another name"):
        assert project.stale_experiments() is None


@pytest.mark.parametrize(
    ("file", "stale"),
    [
        ("kernels/bayes/lanes.py", {"topics", "iterations"}),
        ("learning/svm.py", {"topics_svm"}),
        ("learning/gaussian/moments.py", {"spambase"}),
        ("core/metrics.py", {*TEXT_EXPERIMENTS, "spambase"}),
        ("features/words.py", TEXT_EXPERIMENTS),
        ("study/figures/sweeps.py", set()),
        ("study/analysis/claims.py", set()),
    ],
)
def test_an_edit_reruns_exactly_the_experiments_that_use_it(project, file, stale):
    with project.edited(f"src/tnb/{file}"):
        assert project.stale_experiments() == stale


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ('{"unlabeled_weight": 0}', '{"unlabeled_weight": 0, "C": 1}', {"topics_svm"}),
        ('NB", _GAUSSIAN_NB)', 'NB", _GAUSSIAN_NB, preparation="log")', {"spambase"}),
        ('"svm", "SVM"', '"svm", "Another label"', set()),
        ("_ENTRIES = [", '_ENTRIES = [Method("new", "New", _SVM),', set()),
    ],
    ids=["text", "numbers", "label", "new entry"],
)
def test_an_edit_to_the_registry_reruns_only_that_methods_jobs(project, old, new, stale):
    with project.edited("src/tnb/models/registry.py", old, new):
        assert project.stale_experiments() == stale


@pytest.mark.parametrize(
    ("library", "stale"),
    [
        ("pystemmer", TEXT_EXPERIMENTS),
        ("regex", TEXT_EXPERIMENTS),
        ("numba", {*TEXT_EXPERIMENTS, "spambase"}),
        ("scikit-learn", {*TEXT_EXPERIMENTS, "spambase"}),
        ("matplotlib", set()),
        ("typst", set()),
        ("stop-words", None),
    ],
)
def test_an_upgrade_reruns_what_uses_the_library(project, library, stale):
    with project.upgraded(library):
        assert project.stale_experiments() == stale


def test_the_report_prints_the_versions_that_its_job_found(project):
    assert f"numba\u00a0{version('numba')}" in project.files("reports")["report.html"].decode()


def test_the_catalogues_snakefile_is_the_same_workflow(project):
    assert project.stale_experiments("--snakefile", "workflow/Snakefile") is None


def test_null_on_the_command_line_is_null(project):
    with project.edited("config/config.yaml", "trials_per_job: null", "trials_per_job: 2"):
        assert project.stale_experiments() == TEXT_EXPERIMENTS
        assert project.stale_experiments("--config", "trials_per_job=null") == set()


def test_a_figure_that_cannot_be_drawn_fails_the_run(project):
    before = project.files("reports")
    with project.edited(
        "src/tnb/study/figures/sweeps.py", "(table, experiment,", '(table, "lost",'
    ):
        assert "figure5b.svg" in project.run(succeeds=False)
    assert (
        "NotRunError"
        in project.files("data/logs")["build/draw_figures/paper/figure5b.log"].decode()
    )
    assert project.files("reports") == before
    project.run()


def test_changing_one_grid_reruns_only_that_experiment(project):
    assert (
        project.stale_experiments("--config", "experiments={iterations: {enabled: true}}") is None
    )
    assert project.stale_experiments("--config", "splits={count: 6}") == {"spambase"}
    with project.edited("config/config.yaml", "rounds:\n    - 1\n", "rounds:\n    - 2\n"):
        assert project.stale_experiments() == {"iterations"}
    assert project.stale_experiments("--config", "seed=2") == {*TEXT_EXPERIMENTS, "spambase"}


def test_a_bad_config_stops_before_any_job(project):
    output = project.run("--config", "trails=3", succeeds=False)
    assert "unknown key 'trails'. Did you mean 'trials'" in output
    assert "Traceback" not in output
    assert "rule " not in output


def test_the_provenance_page_has_captioned_figures(project):
    project.run("--report", "provenance.html")
    page = (project.root / "provenance.html").read_text()
    assert "The number of rounds varies" in page


def test_a_killed_run_on_one_core_resumes_to_the_same_tables(project):
    """The reference ran on two cores, with all trials of a topic in one job."""
    before = project.files("reports")
    other = ["other/build/tables", "--config", "output=other", "trials_per_job=3"]
    where = {"cwd": project.root, "env": project.environment, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(project.command(*other, cores=1), start_new_session=True, **where) as run:
        while run.poll() is None and len(list(project.root.glob("other/logs/run_*/*/*/*"))) < 2:
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGKILL)
    assert not (project.root / "other/build/tables").exists()
    project.run("--unlock")
    project.run(*other, cores=1)
    tables = project.files("other/build/tables")
    del tables["times.csv"]
    assert tables == project.files("reports/tables")
    assert project.files("reports") == before


def test_a_failed_run_leaves_the_committed_report_whole(project):
    before = project.files("reports")
    with project.edited("workflow/report/report.typ", new="#panic()"):
        project.run(succeeds=False)
    assert project.files("reports") == before
    project.run()
    assert project.files("reports") == before


def test_naming_authors_reruns_only_the_report_and_leaves_the_committed_files_alone(project):
    def committed():
        return {path.name: path.read_bytes() for path in project.root.glob("CITATION.*")}

    before, reports = committed(), project.files("reports")
    assert list(before.values()) == [b"as committed"] * 2, "only the article may replace them"
    (project.root / "mine.yaml").write_text("citation: {authors: [{name: 'A {Lab}'}]}")
    assert project.rules_with_new_params("--configfile", "mine.yaml") == {"compile_report"}
    project.run("--configfile", "mine.yaml")
    built = project.files("data/build")
    assert b"A {Lab}" in built["report.html"]
    assert b"A {Lab}" in built["CITATION.cff"]
    assert (committed(), project.files("reports")) == (before, reports)
    project.run()
    assert (committed(), project.files("reports")) == (before, reports)


def test_only_the_published_config_may_publish(project):
    assert "may replace reports/" in project.run("publish", "--config", "seed=2", succeeds=False)


def test_the_study_and_the_benchmark_leave_each_others_files_alone(project):
    output = project.run("benchmark", succeeds=False)
    assert "The benchmark has no corpus" in output
    assert "Traceback" not in output

    study = project.files("reports")
    shutil.copy(EXAMPLES / "tickets.csv", project.root)
    entry = {"path": "tickets.csv", "text": "message", "label": "answer", "optional": True}
    corpora = {"tickets": entry | {"benchmark": True, "experiments": ["topics"]}}
    with project.edited("config/config.yaml", "corpora: {}", f"corpora: {json.dumps(corpora)}"):
        assert "tickets" not in project.stale_experiments()
        project.run("benchmark")
        both = project.files("reports")
        assert both.items() > study.items()
        assert {"benchmark.pdf", "tables/tickets.csv", "figures/tickets.figure3.svg"} < set(both)
        (project.root / "tickets.csv").unlink()
        assert "may not be published" in project.run("publish_benchmark", succeeds=False)
        project.run("--forcerun", "publish")
        assert project.files("reports").keys() == both.keys()
    for name in both.keys() - study.keys():
        (project.root / "reports" / name).unlink()
    project.run()


def test_an_edited_kernel_runs_as_freshly_compiled_code(project):
    def breakevens():
        project.run(target)
        return read_csv(project.root / target)["breakeven:exact"].tolist()

    target = "data/results/reuters/topics/corn.csv"
    before = breakevens()
    with project.edited(
        "src/tnb/kernels/bayes/multinomial.py", "= log_in_class - ", "= -log_in_class + "
    ):
        assert breakevens() != before
    assert breakevens() == before


def test_without_data_one_message_says_what_to_do(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config()
    output = project.run("fetch", succeeds=False)
    assert "Traceback" not in output
    assert output.count("Could not get reuters21578.tar.gz") == 1
    assert "into data/raw/" in output
    assert "--configfile config/demo.yaml" in output
    assert project.files("data/verified") == {}
