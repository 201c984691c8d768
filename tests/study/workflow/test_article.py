"""The article, typeset from the committed tables, and the guards on its words."""

import re
from itertools import islice
from types import SimpleNamespace

import pytest
from paths import ROOT
from pypdf import PdfReader

from tnb.core.errors import InputError
from tnb.models.registry import METHODS
from tnb.study import FULL, belongs_to_the_benchmark
from tnb.study.analysis.results import Published, read_csv
from tnb.study.experiments.design import Cell
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.details import run_details
from tnb.study.workflow.facts import gather_facts
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.quoted import QUOTED_TABLES
from tnb.study.workflow.report import typeset

pytestmark = pytest.mark.xdist_group("article")
CONFIG = read_yaml(ROOT / "config/config.yaml")
PLAN = Plan(CONFIG, ROOT)
TABLES = {
    path.stem: read_csv(path)
    for path in ROOT.glob("reports/tables/*.csv")
    if not belongs_to_the_benchmark(path.name, PLAN.workspace.benchmark_corpora)
}
# The curves are the benchmark's alone.
FIGURES = [path for path in sorted(ROOT.glob("reports/figures/*.svg")) if ".curve" not in path.name]
SECTIONS = ("Related work", "Methods", "Results", "The workflow", "Conclusion", "References")
QUOTED = [str(ROOT / path) for path in QUOTED_TABLES]


def build(folder, tables=TABLES, kinds=("pdf",), **details):
    details = run_details(PLAN, FULL) | details
    facts = gather_facts(tables, Published.load(ROOT / "data/published"), details, {}, QUOTED)
    outputs = {kind: folder / f"report.{kind}" for kind in kinds}
    typeset(ROOT / "workflow/report", facts, FIGURES, outputs)
    # Reading a page takes half a second, so only those that a test asks for are read.
    return (
        re.sub("[ \xa0]+", " ", page.extract_text()) for page in PdfReader(outputs["pdf"]).pages
    )


def changed(name, where, **values):
    table = TABLES[name].copy()
    assert table.eval(where).any()
    for column, value in values.items():
        table.loc[table.eval(where), column] = value
    return TABLES | {name: table}


@pytest.fixture(scope="module")
def article(tmp_path_factory):
    folder = tmp_path_factory.mktemp("article")
    first_pages = list(islice(build(folder, kinds=("pdf", "html")), 13))
    return SimpleNamespace(pages=first_pages, html=(folder / "report.html").read_text())


def test_the_article_has_its_sections_within_twelve_pages_and_names_no_code(article):
    body, appendices, _ = "\n".join(article.pages).partition("The ledger of claims\n")
    assert appendices
    for section in SECTIONS:
        assert re.search(rf"^(\d+ )?{section}$", body, re.MULTILINE), section
    names = [*METHODS, *Cell._fields, *CONFIG["experiments"], *CONFIG["rankings"][2:]]
    assert [name for name in names if re.search("[_-]", name) and name in body] == []
    assert 'role="doc-toc"' in article.html


def test_the_abstract_leads_with_the_leak_and_leaves_our_own_method_out(article):
    abstract = article.pages[0].partition("Abstract")[2].partition("Introduction")[0]
    assert abstract.index("constant") < abstract.index("Branson")
    assert "FewLabel" not in abstract


def test_the_results_open_with_the_concordance_and_keep_the_papers_numbers(article):
    captions = re.findall(r"<figcaption>(Figure|Table)\s(\w+):", article.html)
    figures = [number for kind, number in captions if kind == "Figure"]
    assert figures[:8] == ["1", "2", "3", "4a", "4b", "5a", "5b", "6"]
    assert figures[8:] == [str(number) for number in range(7, len(figures) - 1)]
    results = article.html.partition("The two sources, item by item</h3>")[2]
    assert "Does it agree?" in results.partition("</table>")[0]


def test_the_article_says_which_class_fewlabel_is(article):
    prose = " ".join(re.sub("<[^>]+>", "", article.html).split())
    assert "class FewLabelClassifier, called fewlabel in configs" in prose
    assert "--method fewlabel runs not this class but TextClassifier" in prose


@pytest.mark.parametrize(
    ("name", "where", "values", "section"),
    [
        ("claims", "id == 'tnb-average'", {"verdict": "inconclusive"}, "opening"),
        ("spambase_classes", "rows > 0", {"rows": 5}, "concordance"),
        ("claims", "id == 'gain-over-tsvm'", {"verdict": "fails"}, "paper_table"),
        ("claims", "id == 'shift-rounds'", {"verdict": "holds"}, "paper_sweeps"),
        ("reuters", "metric == 'any_flip'", {"mean": 0.9}, "paper_variants"),
        ("spambase_effects", "model == 'lda_log'", {"ci_low": 0.0}, "post"),
        ("ties", "setting == 'digits=10;rounds=1'", {"mean": 1.0}, "ties"),
        ("reuters", "metric == 'called_share'", {"mean": 0.1}, "when_it_helps"),
        ("differences", "method == 'cnb_tnb'", {"topics_high": 0.1}, "remedies"),
        ("reuters_effects", "effect.str.startswith('too many')", {"topics_high": 0.0}, "label_mix"),
    ],
)
def test_tables_that_contradict_a_sentence_stop_the_build(tmp_path, name, where, values, section):
    with pytest.raises(InputError, match=rf"(?s)tables contradict.*article/{section}\.typ:\d+"):
        build(tmp_path, changed(name, where, **values))


def test_a_number_follows_its_table(tmp_path):
    tables = changed("reuters", "experiment == 'ceilings' and method == 'svm'", mean=0.987)
    assert any("0.987" in page for page in build(tmp_path, tables))


def test_the_plain_report_takes_any_verdict_and_words_no_finding(tmp_path):
    tables = changed("claims", "source == 'paper'", verdict="inconclusive")
    text = " ".join(build(tmp_path, tables, article=False))
    assert text.count("inconclusive") > 14 * 6
    assert "Discussion" not in text


@pytest.mark.parametrize(
    ("methods", "named"),
    [
        (["nb"], []),
        (["fewlabel", "nb"], [("FewLabelClassifier", "fewlabel")]),
        (
            ["fewlabel_embed", "fewlabel_text"],
            [("TextClassifier", "fewlabel_text"), ("TextClassifier", "fewlabel_embed")],
        ),
    ],
)
def test_the_plain_report_names_the_class_of_each_fewlabel_that_ran(tmp_path, methods, named):
    first_page = " ".join(next(build(tmp_path, article=False, methods_run=methods)).split())
    assert re.findall(r"class (\w+), called (\w+) in configs", first_page) == named
    assert ("--method fewlabel" in first_page) == bool(named)
