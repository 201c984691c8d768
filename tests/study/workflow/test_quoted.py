"""The benchmark's committed results, as the article is given them."""

import shutil
import tomllib

import pytest
from paths import EXAMPLES, ROOT
from plans import plan
from workflow_runs import Project

from tnb.study import AVERAGE, BUILDS, FULL, belongs_to_the_benchmark
from tnb.study.analysis.results import Published, read_csv, select
from tnb.study.analysis.tables import read_table_files
from tnb.study.workflow.details import run_details
from tnb.study.workflow.facts import gather_facts
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.quoted import (
    QUOTED_FIGURES,
    QUOTED_TABLES,
    quoted_files,
    quoted_files_at_risk,
)

QUOTED = [*QUOTED_TABLES, *QUOTED_FIGURES]
OFF = {"enabled": False}


def facts_quoting(root):
    """The facts of a run with few results of its own, which quotes the tables under `root`."""
    tables = read_table_files([ROOT / "reports/tables/differences.csv"])
    tables["differences"] = tables["differences"].head(1)
    details = run_details(plan(), FULL)
    published = Published.load(ROOT / "data/published")
    quoted = [str(root / path) for path in QUOTED_TABLES]
    return gather_facts(tables, published, details, {}, quoted)


@pytest.fixture(scope="module")
def facts():
    return facts_quoting(ROOT)


def test_each_quoted_file_is_committed_and_is_spared_when_the_study_is_published():
    corpora = plan().workspace.benchmark_corpora
    for path in QUOTED:
        assert (ROOT / path).is_file()
        assert belongs_to_the_benchmark((ROOT / path).name, corpora)


def test_the_wheel_carries_the_quoted_files_and_no_other_report():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    included = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    reports = {path: place for path, place in included.items() if path.startswith("reports")}
    assert reports == {path: f"tnb/project/{path}" for path in QUOTED}


def test_only_the_article_needs_them(monkeypatch):
    written_for = (ROOT / "workflow/report/article/written-for.txt").read_text().strip()
    assert quoted_files(plan(seed=2), FULL, QUOTED) == []
    monkeypatch.setattr(Plan, "fingerprint", written_for)
    study = plan()
    assert [build for build in BUILDS if quoted_files(study, build, QUOTED)] == [FULL]


@pytest.mark.parametrize("corpus", ["sms_spam", "banking77_held_out"])
@pytest.mark.parametrize("kind", ["means", "differences"])
def test_quoted_rows_are_the_committed_ones_and_stay_apart_from_the_runs(facts, corpus, kind):
    name = corpus if kind == "means" else "benchmark.differences"
    table = read_csv(ROOT / f"reports/tables/{name}.csv")
    committed = select(table, corpus=corpus, experiment="topics", topic=AVERAGE)
    rows = facts["quoted"][kind][f"{corpus}/topics"][AVERAGE]
    assert [row["mean"] for row in rows] == pytest.approx(committed["mean"].tolist())
    assert f"{corpus}/topics" not in facts[kind]
    assert corpus in {row["corpus"] for row in facts["quoted"]["tables"]["corpora"]}


def test_an_edited_table_changes_the_printed_checksum(facts, tmp_path):
    (tmp_path / "reports/tables").mkdir(parents=True)
    for path in QUOTED_TABLES:
        shutil.copy(ROOT / path, tmp_path / path)
    assert facts_quoting(tmp_path)["checksums"] == facts["checksums"]
    with (tmp_path / "reports/tables/benchmark.corpora.csv").open("a") as file:
        file.write("more,spam,2,1,2,1\n")
    assert facts_quoting(tmp_path)["checksums"] != facts["checksums"]


@pytest.mark.workflow
def test_the_article_reads_them_and_no_rule_makes_them(tmp_path):
    project = Project(tmp_path / "clone")
    project.set_published_config()
    (project.root / "workflow/report/article/written-for.txt").write_text(plan().fingerprint)
    refusal = project.run("-n", succeeds=False)
    assert all(words in refusal for words in (*QUOTED, "`git restore reports`"))
    assert "Traceback" not in refusal

    project.add_quoted_files()
    jobs = project.run("--dry-run")
    inputs = jobs.partition("rule compile_report:")[2].partition("output:")[0]
    assert [path for path in QUOTED if f" {path}" not in inputs] == []
    assert "results/sms_spam" not in jobs
    assert "data/build/CITATION.cff" in jobs.partition("rule publish:")[2].partition("output:")[0]


@pytest.mark.parametrize(
    ("changes", "at_risk"),
    [
        ({"corpora": {"benchmark_trec": OFF}, "reviews": OFF}, []),
        ({"gains": OFF}, [path for path in QUOTED if "gain" in path]),
        ({"corpora": {"sms_spam": OFF}}, ["reports/tables/sms_spam.csv"]),
        ({"corpora": {"banking77_held_out": OFF}}, ["reports/tables/banking77_held_out.csv"]),
    ],
)
def test_a_config_that_leaves_out_a_quoted_result_puts_its_files_at_risk(changes, at_risk):
    assert quoted_files_at_risk(plan(**changes)) == at_risk


@pytest.mark.workflow
def test_neither_target_deletes_a_quoted_file_that_the_config_no_longer_makes(tmp_path):
    project = Project(tmp_path / "clone")
    project.add_quoted_files()
    committed = project.files("reports")
    tickets = {"path": str(EXAMPLES / "tickets.csv"), "text": "message", "label": "answer"}
    project.set_published_config(
        synthetic=True,
        trials=2,
        topics=["corn"],
        experiments={"topics": {"methods": ["svm"]}},
        splits={"count": 5, "test_share": 0.1, "models": ["lda"]},
        corpora={"tickets": tickets | {"benchmark": True}},
    )
    output = project.run("benchmark")
    assert "the benchmark was not copied to reports/" in output
    assert "may not be published" in project.run("publish_benchmark", succeeds=False)
    assert project.files("reports") == committed
    project.run()
    assert project.files("reports").items() > committed.items()
