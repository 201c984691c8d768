"""The benchmark's first page, typeset from the committed tables and from changed ones."""

import pytest
from paths import ROOT
from pypdf import PdfReader

from tnb.study import BENCHMARK, is_of_the_benchmark
from tnb.study.analysis.results import Published, read_csv
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.details import run_details
from tnb.study.workflow.facts import gather_facts
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.report import typeset

PLAN = Plan(read_yaml(ROOT / "config/config.yaml"), ROOT)
TABLES = {
    path.stem.removeprefix("benchmark."): read_csv(path)
    for path in ROOT.glob("reports/tables/*.csv")
    if is_of_the_benchmark(path.name, PLAN.benchmark_names)
}
DIFFERENCES = TABLES["differences"]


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
    tables, published = TABLES | {"differences": differences}, ROOT / "data/published"
    facts = gather_facts(tables, Published.load(published), run_details(PLAN, BENCHMARK))
    figures = sorted(ROOT.glob("reports/figures/benchmark.*.svg"))
    typeset(ROOT / "workflow/report", facts, figures, {"pdf": tmp_path / "report.pdf"})
    page = " ".join(PdfReader(tmp_path / "report.pdf").pages[0].extract_text().split())
    assert "Every method on every corpus" in page
    assert finding in page
