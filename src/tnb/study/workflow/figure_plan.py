"""Which of the declared figures a config calls for. Each of them must then be drawn."""

from collections.abc import Iterator, Mapping
from typing import Any

from tnb.study import BENCHMARK, BENCHMARK_STEM, FULL, SOURCES
from tnb.study.experiments.design import (
    DEFAULT_SETTING,
    Cell,
    cells,
    rankings_of,
    takes_all_classes,
)
from tnb.study.figures.names import in_words
from tnb.study.workflow.config import read_yaml
from tnb.study.workflow.job_list import REUTERS, Job
from tnb.study.workflow.plan import SPAMBASE, Plan

Planned = tuple[str, dict[str, Any]]  # a figure's data set, and its entry in figures.yaml


def planned_figures(plan: Plan, build: str) -> dict[str, Planned]:
    """By "group/name"."""
    declared = read_yaml(plan.root / "workflow/report/figures.yaml")
    figures, compared = dict(_of_named_experiments(plan, build, declared)), comparisons(plan, build)
    for name, entry in declared.items():
        if entry["group"] == BENCHMARK_STEM and build == BENCHMARK:
            shown = [case for case in compared if case["views"]]
            if any(case["views"][entry["with"]["view"]]["settings"] for case in shown):
                whole = entry | {"with": entry["with"] | {"compared": shown}}
                figures[f"{BENCHMARK_STEM}/{BENCHMARK_STEM}.{name}"] = "", whole
        elif entry["group"] == "comparisons" and build != BENCHMARK:
            for case in compared:
                corpus, experiment = case["corpus"], case["experiment"]
                about = {key: case[key] for key in ("experiment", "measures")}
                whole = entry | {"experiment": experiment, "with": about}
                figures[f"{corpus}/{corpus}.{experiment}.{name}"] = corpus, whole
        elif entry["group"] == "own methods" and build != BENCHMARK:
            for job in _with_a_rival_by_topic(plan, build):
                about = {"experiment": job.grid["name"], "method": job.own_method}
                place = f"{job.corpus}/{job.corpus}.{job.grid['name']}.{job.own_method}.{name}"
                figures[place] = job.corpus, entry | {"experiment": job.grid["name"], "with": about}
    return figures


def comparisons(plan: Plan, build: str) -> list[dict[str, Any]]:
    """The experiments on each corpus whose methods the report sets side by side."""
    found, jobs = {}, plan.jobs_of(build).values()
    for job in jobs:
        grid, is_reuters = job.grid, job.corpus == REUTERS
        all_classes = takes_all_classes(grid)
        has_labels = any(cell.labels_per_class != 0 for cell in cells(grid).values())
        in_overview = build == BENCHMARK and (all_classes or is_reuters) and has_labels
        if job.own_method or all_classes or in_overview:
            measures = ["accuracy", "macro_f1"] if all_classes else ["breakeven", "f1"]
            alike = (other for other in jobs if other.grid["name"] == grid["name"])
            entry = {"title": plan.reuters_title(alike)} if is_reuters else plan.corpora[job.corpus]
            found[job.corpus, grid["name"]] = {
                "corpus": job.corpus,
                "experiment": grid["name"],
                "title": entry.get("title", job.corpus),
                "measures": measures,
                "settings": list(cells(grid)),
                "fixed": _fixed_draws(grid),
                "views": _views(grid, measures) if in_overview else None,
            }
    order = plan.corpus_names(build)
    return sorted(found.values(), key=lambda case: order.index(case["corpus"]))


def _fixed_draws(grid: Mapping[str, Any]) -> str:
    """The numbers of labels that no setting's name gives, in words."""
    one_topic = ("labels", "train_positives")
    axes = ("labels_per_class", "class_mix") if takes_all_classes(grid) else one_topic
    given = Cell()._asdict() | dict(grid)
    if given["labels_per_class"] == 0:
        return in_words({"labels_per_class": 0})
    return in_words({axis: given[axis] for axis in axes if not isinstance(given[axis], list)})


def _with_a_rival_by_topic(plan: Plan, build: str) -> Iterator[Job]:
    """The jobs of the config's methods that have a paired breakeven for each topic."""
    jobs = [
        job
        for job in plan.jobs_of(build).values()
        if list(cells(job.grid)) == [DEFAULT_SETTING]
        and "exact" in job.grid["rankings"]
        and not takes_all_classes(job.grid)
        and not all(plan.methods[name].is_oracle for name in job.grid["methods"])
    ]
    with_ours = {(job.corpus, job.grid["name"]) for job in jobs if not job.own_method}
    return (job for job in jobs if job.own_method and (job.corpus, job.grid["name"]) in with_ours)


def _views(grid: Mapping[str, Any], measures: list[str]) -> dict[str, Any]:
    """What each overview shows of an experiment: a measure, at the fewest and the most labels."""

    def size(cell: Cell) -> float:
        labels = cell.labels if cell.labels_per_class is None else cell.labels_per_class
        return float("inf" if labels == "all" else labels)

    views = {}
    for mix, measure in zip(("equal", "natural"), measures, strict=True):
        at_size = {size(c): name for name, c in reversed(cells(grid).items()) if c.class_mix == mix}
        ends = sorted({min(at_size), max(at_size)}) if at_size else []
        views[mix] = {"metric": measure, "settings": [at_size[end] for end in ends]}
    return views


def _of_named_experiments(
    plan: Plan, build: str, declared: Mapping[str, dict[str, Any]]
) -> Iterator[tuple[str, Planned]]:
    listing = (plan.root / "data/published/branson_figure3.csv").read_text(encoding="utf-8")
    paper_topics = {line.partition(",")[0] for line in listing.splitlines()}
    jobs = plan.jobs_of(build).values()
    own = {"corpora": plan.own_corpora(build), "tables": plan.own_tables(build)}
    groups = {FULL: ("paper", SPAMBASE, "extensions"), SOURCES: ("paper", SPAMBASE)}.get(build, ())
    for name, entry in declared.items():
        places = {f"{data}/{data}.{name}": data for data in own.get(entry.get("also_for", ""), [])}
        if entry["group"] in groups:
            places[f"{entry['group']}/{name}"] = SPAMBASE if entry["group"] == SPAMBASE else REUTERS
        for place, data in places.items():
            shown = data, entry.get("experiment")
            its_jobs = (job for job in jobs if (job.corpus, job.grid["name"]) == shown)
            runs = [run for job in its_jobs for run in _runs(plan, job, entry, paper_topics)]
            if all(_is_met(need, runs) for need in entry.get("needs", [])):
                yield place, (data, entry)


def _is_met(need: Mapping[str, list[Any]], runs: list[dict[str, Any]]) -> bool:
    return any(all(run[key] & set(choices) for key, choices in need.items()) for run in runs)


def _runs(
    plan: Plan, job: Job, entry: Mapping[str, Any], paper_topics: set[str]
) -> Iterator[dict[str, Any]]:
    """What the job will measure, if it varies the axes that the figure shows."""
    grid, varies = job.grid, entry.get("varies")
    varied = {axis for axis in Cell._fields if isinstance(grid.get(axis), list)}
    if takes_all_classes(grid):
        return
    if varies is None or (varied >= set(varies) if varies else not varied):
        for method in (plan.methods[name] for name in grid["methods"]):
            yield {
                "method": {method.name, "shown" if method.shown else "control"},
                "ranking": set(rankings_of(method, grid["rankings"])),
                "extra_metric": set(grid["extra_metrics"]),
                "rounds": {cell.rounds for cell in cells(grid).values()},
                "topic": {"paper"} if paper_topics & set(job.topics or ()) else set(),
            }
