"""The benchmark's first pages, typeset from the committed tables and from changed ones."""

import re

import pytest
from paths import ROOT
from pypdf import PdfReader

from tnb.study import BENCHMARK, belongs_to_the_benchmark
from tnb.study.analysis.gains import summary_table
from tnb.study.analysis.results import Published
from tnb.study.analysis.tables import read_table_files
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.details import run_details
from tnb.study.workflow.facts import gather_facts
from tnb.study.workflow.figure_plan import planned_figures
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.report import typeset

PLAN = Plan(read_yaml(ROOT / "config/config.yaml"), ROOT)
TABLES = read_table_files(
    path
    for path in ROOT.glob("reports/tables/*.csv")
    if belongs_to_the_benchmark(path.name, PLAN.workspace.benchmark_corpora)
)
DIFFERENCES = TABLES["differences"]


def first_pages(folder, tables, count):
    published = Published.load(ROOT / "data/published")
    facts = gather_facts(tables, published, run_details(PLAN, BENCHMARK), {})
    # The figures across corpora, which are published under the names that they have in the build.
    planned = [path for path in planned_figures(PLAN, BENCHMARK) if path.startswith("benchmark/")]
    figures = [ROOT / f"reports/figures/{path.partition('/')[2]}.svg" for path in planned]
    typeset(ROOT / "workflow/report", facts, figures, {"pdf": folder / "report.pdf"})
    pages = PdfReader(folder / "report.pdf").pages[:count]
    return " ".join(word for page in pages for word in page.extract_text().split())


def test_each_fewlabel_is_introduced_with_its_class(tmp_path):
    text = first_pages(tmp_path, TABLES, 3)
    assert re.findall(r"class (\w+), called (\w+) in configs", text) == [
        ("FewLabelClassifier", "fewlabel"),
        ("TextClassifier", "fewlabel_text"),
        ("TextClassifier", "fewlabel_embed"),
    ]
    assert text.count("--method fewlabel") == 3


@pytest.mark.parametrize(
    ("differences", "finding"),
    [
        (DIFFERENCES, "TextClassifier + MiniLM loses to a rival on CR,"),
        (
            DIFFERENCES.assign(ci_low=-1.0, ci_high=1.0),
            "no rival is shown to beat TextClassifier + MiniLM",
        ),
        (DIFFERENCES.assign(trials=4), "too few trials to say where TextClassifier loses"),
    ],
    ids=["committed", "wide intervals", "few trials"],
)
def test_the_first_page_has_the_figure_and_says_what_the_tables_do(tmp_path, differences, finding):
    page = first_pages(tmp_path, TABLES | {"differences": differences}, 1)
    assert "Every method on every corpus" in page
    assert finding in page


GAINS = TABLES["benchmark.gains"]


@pytest.mark.parametrize(
    ("tasks", "finding"),
    [
        (GAINS, "The hypothesis fails. On the test corpora the rule foretells 0 of 6 gains"),
        (GAINS.assign(cluster_match=(GAINS["mean"] > 0) * 1.0), "The hypothesis holds."),
        (GAINS[GAINS["group"] == "(screening)"], "The test is inconclusive."),
        (GAINS[GAINS["role"] == "development"], "This run has no test corpus"),
        (GAINS[:0], "Simulated reviews begin"),
    ],
    ids=["committed", "a perfect rule", "no gain", "no test corpus", "no task"],
)
def test_the_section_on_gains_says_what_the_tasks_do(tmp_path, tasks, finding):
    tables = TABLES | {"benchmark.gains": tasks, "benchmark.gain_summary": summary_table(tasks)}
    text = first_pages(tmp_path, tables, 15)
    assert finding in text
    assert ("When does transduction gain?" in text) == (not tasks.empty)


@pytest.mark.parametrize("name", ["gains", "searches", "stops", "real_stops", "sortings", "counts"])
def test_a_corpus_may_have_the_name_of_one_of_the_benchmarks_tables(tmp_path, name):
    TABLES["sms_spam"].assign(corpus=name).to_csv(tmp_path / f"{name}.csv", index=False)
    ours = [ROOT / f"reports/tables/benchmark.{table}.csv" for table in (name, "corpora")]
    tables = read_table_files([*ours, tmp_path / f"{name}.csv"])
    tables["differences"] = DIFFERENCES.head(1)
    details = run_details(PLAN, BENCHMARK) | {"comparisons": []}
    facts = gather_facts(tables, Published.load(ROOT / "data/published"), details, {})
    assert f"{name}/topics" in facts["means"]
    assert len(facts["tables"][name]) == len(TABLES[f"benchmark.{name}"])
