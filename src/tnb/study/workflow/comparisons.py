"""Which experiments a report shows with all their methods side by side, and how."""

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING

from tnb.study import BENCHMARK
from tnb.study.experiments.design import Cell, Grid, cells, takes_all_classes
from tnb.study.figures.names import setting_in_words
from tnb.study.workflow.job_list import Job
from tnb.study.workflow.job_params import Comparison
from tnb.study.workflow.plan import Plan
from tnb.study.workflow.workspace import REUTERS

if TYPE_CHECKING:
    from tnb.study.figures.comparisons import View

# The overview of each class mix shows the measure in the same position.
_CLASS_MIXES = ("equal", "natural")
_ALL_CLASSES_MEASURES = ("accuracy", "macro_f1")
_ONE_TOPIC_MEASURES = ("breakeven", "f1")


def planned_comparisons(plan: Plan, build: str) -> list[Comparison]:
    """Return the experiments whose methods the report sets side by side, corpus by corpus.

    They are those that run a user's method, take all classes at once, or are in an overview.
    """
    jobs = plan.grids.jobs_of(build)
    comparisons: dict[tuple[str, str], Comparison] = {}
    for job in jobs:
        grid = job.grid
        in_overview = build == BENCHMARK and _suits_overview(job)
        if not (job.own_method or takes_all_classes(grid) or in_overview):
            continue
        measures = _ALL_CLASSES_MEASURES if takes_all_classes(grid) else _ONE_TOPIC_MEASURES
        comparisons[job.corpus, grid["name"]] = Comparison(
            corpus=job.corpus,
            experiment=grid["name"],
            title=_corpus_title(plan, job, jobs),
            measures=list(measures),
            settings=list(cells(grid)),
            fixed=_describe_fixed_labels(grid),
            views=_overview_views(grid, measures) if in_overview else None,
        )
    corpora = plan.grids.data_sets(build)
    return sorted(comparisons.values(), key=lambda comparison: corpora.index(comparison["corpus"]))


def _suits_overview(job: Job) -> bool:
    """Return whether the job has labels, and takes all classes at once or runs on Reuters."""
    has_labels = any(cell.labels_per_class != 0 for cell in cells(job.grid).values())
    return has_labels and (takes_all_classes(job.grid) or job.corpus == REUTERS)


def _corpus_title(plan: Plan, job: Job, all_jobs: Sequence[Job]) -> str:
    """Return the title of a job's corpus.

    That of Reuters says so if the experiment keeps to the topics that shaped no method, or to the
    paper's.
    """
    if job.corpus != REUTERS:
        return plan.workspace.corpora[job.corpus].get("title", job.corpus)
    topics: set[str] = set()
    for other in all_jobs:
        if other.grid["name"] == job.grid["name"]:
            topics.update(other.topics or ())
    held_out = plan.shipped_config["experiments"].get("held_out")
    if held_out is not None and topics <= set(held_out.get("topics", ())):
        return "Reuters, held-out topics"
    if topics == set(plan.shipped_config["topics"]):
        return "Reuters, paper's topics"
    return "Reuters-21578"


def _describe_fixed_labels(grid: Grid) -> str:
    """Return in words the numbers of labels that are the same in all of the grid's settings."""
    values = {**Cell()._asdict(), **grid}
    if values["labels_per_class"] == 0:
        return setting_in_words({"labels_per_class": 0})
    if takes_all_classes(grid):
        axes = ("labels_per_class", "class_mix")
    else:
        axes = ("labels", "train_positives")
    return setting_in_words(
        {axis: values[axis] for axis in axes if not isinstance(values[axis], list)}
    )


def _overview_views(grid: Grid, measures: Sequence[str]) -> dict[str, "View"]:
    """Return for each class mix its measure, and its settings with the fewest and most labels."""
    views: dict[str, View] = {}
    for class_mix, measure in zip(_CLASS_MIXES, measures, strict=True):
        first_setting_with: dict[float, str] = {}  # by the number of labels
        for setting, cell in cells(grid).items():
            if cell.class_mix == class_mix:
                first_setting_with.setdefault(_label_count(cell), setting)
        counts = sorted(first_setting_with)
        extremes = counts if len(counts) < 2 else [counts[0], counts[-1]]
        settings = [first_setting_with[count] for count in extremes]
        views[class_mix] = {"metric": measure, "settings": settings}
    return views


def _label_count(cell: Cell) -> float:
    """Return a setting's labels a class, or else its labels, with "all" counting as infinite."""
    if cell.labels_per_class is not None:
        return cell.labels_per_class
    return inf if cell.labels == "all" else float(cell.labels)
