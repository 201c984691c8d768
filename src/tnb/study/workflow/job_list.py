"""From a config's experiments to jobs."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tnb.core.source_hash import source_hash
from tnb.models.registry import METHODS
from tnb.study.experiments.design import Cell, adapter_module, cells, takes_all_classes
from tnb.study.workflow.config import resolved_grid

REUTERS = "reuters"
EVERY_TOPIC = "every-topic"


class Job(NamedTuple):
    corpus: str
    experiment: str
    grid: dict[str, Any]  # only what decides the numbers, so that nothing else re-runs the job
    topics: list[str] | None  # None for the classes of a user's corpus
    trials: range
    extension: bool | None
    reuters_target: str
    own_method: str | None = None  # one of the config's, which always has jobs of its own

    @property
    def tokens(self) -> list[str]:
        return sorted({cell.tokens for cell in cells(self.grid).values()})

    @property
    def fast_paths(self) -> list[str]:
        names = () if self.own_method else self.grid["methods"]
        return sorted(set(filter(None, (METHODS[name].fast_path for name in names))))


def methods_hash(runner: str, names: Sequence[str]) -> str:
    """Changes with the runner's code, and with the entry and code of these methods alone."""
    methods, modules = [METHODS[name] for name in names], [runner]
    for method in methods:
        if method.features == "counts":
            modules.append(adapter_module(method))
        if not method.fast_path and str(method.estimator).startswith("tnb."):
            modules.append(str(method.estimator).partition(":")[0])
    return hashlib.sha256(f"{methods}{source_hash(*modules)}".encode()).hexdigest()[:16]


def _unnamed_methods(config: Mapping[str, Any], own: Sequence[str]) -> list[str]:
    """Those of the config's methods that no enabled experiment lists."""
    grids = (resolved_grid(config, name) for name in config["experiments"])
    named = {method for grid in grids if grid.get("enabled", True) for method in grid["methods"]}
    return [name for name in own if name not in named]


def list_jobs(
    config: Mapping[str, Any], corpora: Mapping[str, Mapping[str, Any]], own: Sequence[str]
) -> Iterator[tuple[str, Job]]:
    """By "corpus/experiment/part". `own` are the config's methods that are enabled."""
    unnamed = _unnamed_methods(config, own)
    for name, entry in config["experiments"].items():
        grid = resolved_grid(config, name)
        if not grid.get("enabled", True):
            continue
        joining = unnamed if entry.get("own_methods") else []
        if ours := [method for method in grid["methods"] if method in METHODS]:
            for label, job in _on_each_corpus(config, name, grid, corpora, {name}):
                yield from _split(config, label, job._replace(grid=job.grid | {"methods": ours}))
        for method in (method for method in own if method in [*grid["methods"], *joining]):
            # A user's method goes wherever the experiment that it is reported under does.
            for label, job in _on_each_corpus(config, name, grid, corpora, {name, grid["name"]}):
                alone = job._replace(grid=job.grid | {"methods": [method]}, own_method=method)
                alone = alone._replace(extension=job.extension or method in joining)
                yield from _split(config, f"{label}.{method}", alone)


def _on_each_corpus(
    config: Mapping[str, Any],
    name: str,
    grid: Mapping[str, Any],
    corpora: Mapping[str, Any],
    chosen_as: set[str],
) -> Iterator[tuple[str, Job]]:
    trials = range(min(config["trials"], grid.get("max_trials", config["trials"])))
    kept = ("name", "rankings", "extra_metrics", *Cell._fields)
    numbers, target = {key: grid[key] for key in kept if key in grid}, grid["reuters_target"]
    job = Job(REUTERS, name, numbers, grid["topics"], trials, grid.get("extension"), target)
    if target != "none":
        if grid.get("job_per_topic", True) and not takes_all_classes(grid):
            yield from ((topic, job._replace(topics=[topic])) for topic in grid["topics"])
        else:
            yield EVERY_TOPIC, job
    for corpus, entry in corpora.items():
        chosen = entry.get("experiments")
        if grid.get("own_corpora", True) if chosen is None else chosen_as & set(chosen):
            some = trials[: entry.get("max_trials")]
            yield EVERY_TOPIC, job._replace(corpus=corpus, topics=None, trials=some)


def _split(config: Mapping[str, Any], label: str, job: Job) -> Iterator[tuple[str, Job]]:
    size = config["trials_per_job"] or len(job.trials)
    for start in range(0, len(job.trials), size):
        trials = job.trials[start : start + size]
        part = label if trials == job.trials else f"{label}.trials-{trials[0]}-{trials[-1]}"
        yield f"{job.corpus}/{job.experiment}/{part}", job._replace(trials=trials)
