"""Ranks, curves, LaTeX and PDF figures of a made-up build on five corpora with awkward names."""

import html
import re

import numpy as np
import pandas as pd
import pytest
from paths import ROOT
from pdflatex import compiled_text
from plans import DEFAULT, TICKETS, plan
from pypdf import PdfReader
from toy_results import PUBLISHED

from tnb.models.method import Method
from tnb.models.registry import METHODS
from tnb.study import ALL_CLASSES, BENCHMARK, FULL, OWN, belongs_to_the_benchmark
from tnb.study.analysis.ranks import ranks_table
from tnb.study.analysis.results import Results
from tnb.study.analysis.summaries import differences_table, means_table
from tnb.study.analysis.tables import read_table_files, read_tables, write_tables
from tnb.study.figures.ranks import critical_difference_figure
from tnb.study.figures.sweeps import curve_figure
from tnb.study.figures.topics import lead_figure
from tnb.study.workflow.details import run_details
from tnb.study.workflow.drawing import draw_figure
from tnb.study.workflow.facts import gather_facts
from tnb.study.workflow.figure_plan import planned_figures
from tnb.study.workflow.latex import write_latex_tables
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.report import typeset

CLASSES = [
    "R&D 50% #1",
    "$x_1^2$ {a}~",
    "[first]",
    "*star",
    'a\\b <|> "q"',
    "two\nlines",
    "é α 中🙂",
]
TITLE = "[My] $1 & 100%_#"
CORPORA = ["ranks", "b_1", "c", "d", "e"]
SKILL = {"nb": 0.5, "tnb": 0.501, "svm": 0.3, "mine": 0.7}
CURVE = {"experiment": "all_classes", "axis": "labels_per_class", "measures": ["accuracy"]}


def plan_on(corpora, **experiments):
    entry = TICKETS | {"title": "Mail & 5%", "experiments": ["topics", "all_classes"]}
    return plan(corpora=dict.fromkeys(corpora, entry), experiments=experiments)


def made_up_tables(folder, corpora, trials=6):
    random = np.random.default_rng(0)
    places = [("topics", "default", topic, "breakeven:exact", "f1") for topic in CLASSES]
    places += [
        ("all_classes", f"labels_per_class={count}", ALL_CLASSES, "accuracy", "macro_f1")
        for count in (5, 20)
    ]
    rows = [
        {"corpus": corpus, "experiment": experiment, "setting": setting, "topic": topic}
        | {"method": method, "trial": trial, "skipped": ""}
        | {name: skill + len(setting) / 100 + random.normal(0, 0.01) for name in measures}
        for corpus in corpora
        for experiment, setting, topic, *measures in places
        for method, skill in SKILL.items()
        for trial in range(trials)
    ]
    results = Results(pd.DataFrame(rows))
    tables = {corpus: means_table(results, corpus) for corpus in corpora}
    sizes = dict.fromkeys(["train_documents", "train_positives", "test_documents"], 9)
    classes = pd.MultiIndex.from_product([corpora, CLASSES], names=["corpus", "topic"])
    tables |= {
        "study.ranks": ranks_table(tables),
        "differences": differences_table(results),
        "corpora": pd.DataFrame(sizes | {"test_positives": 1}, index=classes).reset_index(),
        "skipped": results.skipped.rename(columns={"skipped": "reason"}),
    }
    write_tables(tables, folder)
    return read_tables(folder)


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return made_up_tables(tmp_path_factory.mktemp("tables"), CORPORA)


@pytest.fixture(scope="module")
def details():
    return run_details(plan_on(CORPORA), OWN)


@pytest.fixture
def users_method(monkeypatch):
    monkeypatch.setitem(METHODS, "mine", Method("mine", TITLE, is_users=True))


def latex_of(tables, details, folder):
    write_latex_tables(tables, details, folder)
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.glob("*.tex")}


def test_every_table_compiles_with_its_awkward_names_as_text(
    tables, details, users_method, tmp_path
):
    tuning = pd.DataFrame({"corpus": "c", "experiment": "topics", "method": ["mine"], "score": 0.5})
    unknown = pd.DataFrame({"method": "mine", "a_note": CLASSES, "cost": 0.00002, "kept": True})
    files = latex_of(tables | {"study.tuning": tuning, "new": unknown}, details, tmp_path)
    assert {"c.topics.f1.by_topic", "study.ranks.topics.f1", "ranks.topics", "new"} < set(files)
    assert "with further labels: {[}My" in files["c.topics"]
    assert "further labels" not in files["c.all_classes.accuracy"]
    text = compiled_text(tmp_path)
    for name in (
        "R&D 50% #1",
        "[first]",
        "*star",
        "two lines",
        "[U+1F642]",
        "Mail & 5%",
        "0.000020",
    ):
        assert name in text


@pytest.mark.parametrize("build", [FULL, BENCHMARK])
def test_the_published_tables_compile(build, tmp_path):
    published = Plan(DEFAULT, ROOT)
    corpora = published.workspace.benchmark_corpora
    paths = [
        path
        for path in ROOT.glob("reports/tables/*.csv")
        if belongs_to_the_benchmark(path.name, corpora) == (build == BENCHMARK)
    ]
    tables = read_table_files(paths)
    files = latex_of(tables, run_details(published, build), tmp_path)
    stems = {path.stem.removeprefix("benchmark.") for path in paths if path.stat().st_size > 200}
    assert stems <= {name.removeprefix("benchmark.").partition(".")[0] for name in files}
    assert "Reuters-21578" in compiled_text(tmp_path)


def test_a_table_has_the_numbers_of_its_csv_and_says_what_they_are(
    tables, details, users_method, tmp_path
):
    latex = latex_of(tables, details, tmp_path)["c.topics"]
    rows = tables["c"].query("experiment == 'topics' and topic == '(average)'")
    expected = rows.set_index(["method", "metric"]).loc[list(SKILL), ["mean", "ci_low", "ci_high"]]
    printed = [float(number) for number in re.findall(r"0\.\d{3}", latex)]
    assert printed == pytest.approx(expected.to_numpy().ravel(), abs=0.00051)
    for words in ("breakeven point and F1", "6 trials", "7 classes", "17 labels", "{tab:c.topics}"):
        assert words in latex


def test_bold_needs_an_interval_above_all_others_and_five_trials(
    tables, details, users_method, tmp_path
):
    def bold_rows(means):
        latex = latex_of({"c": means}, details, tmp_path)["c.topics"]
        return [line.partition(" &")[0] for line in latex.splitlines() if r"\textbf" in line]

    means = tables["c"]
    assert bold_rows(means) == [r"{[}My{]} \ensuremath{\$}1 \& 100\%\_\#"]
    assert bold_rows(means.assign(ci_high=means["ci_high"].mask(means["method"] == "svm", 1))) == []
    assert bold_rows(means.assign(trials=4)) == []


def figures_of(plan, build, kind):
    names = (path.partition("/")[2] for path in planned_figures(plan, build))
    return {name for name in names if name.endswith(kind)}


def test_a_diagram_is_planned_for_five_corpora_and_not_for_four():
    assert len(figures_of(plan_on(CORPORA), OWN, ".ranks")) == 4
    assert figures_of(plan_on(CORPORA[:4]), OWN, ".ranks") == set()


@pytest.mark.parametrize(
    ("changes", "curves"),
    [
        ({}, {"c.all_classes.curve"}),
        ({"all_classes": {"labels_per_class": 5}}, set()),
        ({"topics": {"train_positives": [8, "natural"]}}, {"c.all_classes.curve"}),
        (
            {"topics": {"train_positives": [2, 8]}},
            {"c.all_classes.curve", "c.topics.curve", "reuters.topics.curve"},
        ),
    ],
)
def test_a_curve_is_planned_where_a_config_varies_a_number_of_labels(changes, curves):
    assert figures_of(plan_on(["c"], **changes), FULL, ".curve") == curves


def test_a_curve_runs_through_the_means_and_stresses_the_users_method(tables, users_method):
    (panel,) = curve_figure(tables["c"], **CURVE).axes
    lines = {line.get_label(): line for line in panel.lines}
    means = tables["c"].query("method == 'mine' and metric == 'accuracy'")["mean"]
    assert lines[TITLE].get_xdata() == pytest.approx([5, 20])
    assert lines[TITLE].get_ydata() == pytest.approx(means.to_numpy())
    assert lines[TITLE].get_linewidth() > lines["NB"].get_linewidth()
    assert len(panel.collections) == len(SKILL)


def test_a_diagrams_bars_are_the_tables_groups(tables, users_method):
    ranks = tables["study.ranks"].query("experiment == 'topics' and metric == 'f1'")
    (panel,) = critical_difference_figure(ranks, experiment="topics", measure="f1").axes
    bars = [list(line.get_xdata()) for line in panel.lines if line.get_marker() == "|"]
    assert bars == [list(ranks.loc[ranks["groups"].str.contains(g), "mean_rank"]) for g in "ab"]


def test_a_users_method_stands_beside_its_rival_in_another_colour(tables, users_method):
    upper, _ = lead_figure(tables["c"], tables["differences"], "topics", "mine").axes
    rival, mine = upper.collections[1::2]
    assert (mine.get_offsets()[:, 0] > rival.get_offsets()[:, 0]).all()
    assert mine.get_facecolor().tolist() != rival.get_facecolor().tolist()


def test_a_pdf_figure_has_truetype_fonts_and_repeats_its_bytes(tables, users_method, tmp_path):
    figure = planned_figures(plan_on(CORPORA), OWN)["c/c.all_classes.curve"]
    for name in "ab":
        paths = [tmp_path / f"{name}.svg", tmp_path / f"{name}.pdf"]
        draw_figure(figure, tables, None, PUBLISHED, 1, paths)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    reader = PdfReader(tmp_path / "a.pdf")
    assert "/CreationDate" not in reader.metadata
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        (descendant,) = font.get_object()["/DescendantFonts"]
        assert "/FontFile2" in descendant.get_object()["/FontDescriptor"]
    assert TITLE in reader.pages[0].extract_text()


@pytest.mark.filterwarnings("ignore::tnb.core.figure_style.FontWarning")
@pytest.mark.parametrize(
    ("n_corpora", "has_ranks", "has_test"), [(1, False, False), (4, True, False), (5, True, True)]
)
def test_the_report_tests_ranks_only_on_enough_corpora(
    n_corpora, has_ranks, has_test, users_method, tmp_path
):
    corpora = CORPORA[:n_corpora]
    tables = made_up_tables(tmp_path, corpora, trials=2)
    facts = gather_facts(tables, PUBLISHED, run_details(plan_on(corpora), OWN), {})
    # A curve of an experiment that is no comparison, and a diagram.
    figures = [tmp_path / "ranks.topics.curve.svg", tmp_path / "corpora.topics.f1.ranks.svg"]
    for figure in figures:
        figure.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="1"/>')
    typeset(ROOT / "workflow/report", facts, figures, {"html": tmp_path / "report.html"})
    page = html.unescape((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert page.count('alt="Learning curves') == 1
    assert not re.search(r"\[[+−]?\d\.\d{3},", page)  # two trials give no interval
    assert ("Ranks over corpora" in page) == has_ranks
    assert ("Friedman" in page) == ('alt="Mean ranks' in page) == has_test
    assert ("there is no test and no diagram" in page) == (has_ranks and not has_test)
