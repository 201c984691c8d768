"""Which of the declared figures a config calls for. Each of them must then be drawn."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tnb.models.registry import METHODS
from tnb.study.experiments.design import Cell, cells, rankings_of
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.plan import FULL, REUTERS, SPAMBASE, Job, Plan


class PlannedFigure(NamedTuple):
    data_set: str
    entry: dict[str, Any]  # of workflow/report/figures.yaml


def planned_figures(plan: Plan, build: str) -> dict[str, PlannedFigure]:
    """The figures by "group/name". Those of a user's data set are named after it."""
    listing = (plan.root / "data/published/branson_figure3.csv").read_text(encoding="utf-8")
    paper_topics = {line.partition(",")[0] for line in listing.splitlines()}
    jobs = [job for job in plan.jobs.values() if build == FULL or not job.extension]
    own = {"corpora": plan.corpus_names(build)[1:], "tables": plan.table_names(build)[1:]}
    figures = {}
    for name, entry in read_yaml(plan.root / "workflow/report/figures.yaml").items():
        places = {f"{data}/{data}.{name}": data for data in own.get(entry.get("also_for"), [])}
        if build == FULL or entry["group"] != "extensions":
            places[f"{entry['group']}/{name}"] = SPAMBASE if entry["group"] == SPAMBASE else REUTERS
        for place, data in places.items():
            own_jobs = (
                j for j in jobs if (j.corpus, j.grid["name"]) == (data, entry.get("experiment"))
            )
            runs = [run for job in own_jobs for run in _runs(job, entry, paper_topics)]
            if all(any(_meets(run, need) for run in runs) for need in entry.get("needs", [])):
                figures[place] = PlannedFigure(data, entry)
    return figures


def _runs(job: Job, entry: Mapping[str, Any], paper_topics: set[str]) -> Iterator[dict[str, Any]]:
    """What the job will measure, if it varies the axes that the figure shows."""
    grid, varies = job.grid, entry.get("varies")
    varied = {axis for axis in Cell._fields if isinstance(grid.get(axis), list)}
    if varies is None or (varied >= set(varies) if varies else not varied):
        for method in (METHODS[name] for name in grid["methods"]):
            yield {
                "method": {method.name, "shown" if method.shown else "control"},
                "ranking": set(rankings_of(method, grid["rankings"])),
                "extra_metric": set(grid["extra_metrics"]),
                "rounds": {cell.rounds for cell in cells(grid).values()},
                "topic": {"paper"} if paper_topics & set(job.topics or ()) else set(),
            }


def _meets(run: Mapping[str, set[Any]], need: Mapping[str, list[Any]]) -> bool:
    return all(run[key] & set(choices) for key, choices in need.items())
