import copy

import pytest
from paths import ROOT
from snakemake.utils import update_config

from tnb.study import FULL, SOURCES
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.figure_plan import planned_figures
from tnb.study.workflow.plan import Plan

DEFAULT = read_yaml(ROOT / "config/config.yaml")
DECLARED = {
    name: entry
    for name, entry in read_yaml(ROOT / "workflow/report/figures.yaml").items()
    if entry["group"]
    not in ("comparisons", "own methods", "benchmark", "curves", "ranks", "variations")
}
OF_TOPICS = {"figure3", "fewlabel", "explanations", "methods"}


def figures(build=FULL, **overrides):
    config = copy.deepcopy(DEFAULT)
    update_config(config, {"corpora": {n: {"enabled": False} for n in DEFAULT["corpora"]}})
    update_config(config, overrides)
    return {place.partition("/")[2] for place in planned_figures(Plan(config, ROOT), build)}


def test_the_published_study_has_every_declared_figure_and_the_report_places_each():
    assert figures() == set(DECLARED) <= {path.stem for path in ROOT.glob("reports/figures/*")}
    source = "".join(path.read_text() for path in ROOT.glob("workflow/report/article/*.typ"))
    assert [name for name in DECLARED if f'#plot("{name}"' not in source] == []


def test_no_published_figure_holds_a_bitmap_whose_compression_could_differ_between_machines():
    figures = ROOT.glob("reports/figures/*.svg")
    assert [path.name for path in figures if b"<image" in path.read_bytes()] == []


def test_the_sources_target_leaves_out_the_extensions():
    assert figures(SOURCES) == {
        n for n, entry in DECLARED.items() if entry["group"] != "extensions"
    }


@pytest.mark.parametrize(
    ("experiments", "lost"),
    [
        ({"weights": {"enabled": False}}, {"figure5a"}),
        ({"iterations": {"rounds": 3}}, {"figure5b"}),
        ({"grid": {"methods": ["tnb5"], "rounds": 1}}, {"grid"}),
        ({"shift": {"rankings": ["per-token"]}}, {"figure4a"}),
        ({"ties": {"extra_metrics": []}}, {"ties"}),
        ({"ties": {"rounds": [2, 3]}}, {"ties"}),
        ({"mismatch": {"test_share": 0.5}}, {"mismatch"}),
        ({"held_out": {"methods": ["fewlabel"]}}, {"held_out"}),
        ({"topics": {"topics": ["gold"]}}, {"explanations"}),
        ({"topics": {"labels": [17, 40]}}, OF_TOPICS),
    ],
)
def test_a_figure_is_planned_only_if_the_config_measures_what_it_shows(experiments, lost):
    assert set(DECLARED) - figures(experiments=experiments) == lost


def test_a_users_data_gets_the_figures_of_its_own_experiments():
    path = str(ROOT / "examples/tickets.csv")
    corpus = {"path": path, "text": "message", "experiments": ["topics", "weights"]}
    planned = figures(corpora={"mine": corpus}, tables={"numbers": {"path": path}})
    assert planned - set(DECLARED) == {"mine.figure3", "mine.figure5a", "numbers.f1"}
