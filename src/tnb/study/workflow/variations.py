"""The config's `variations`: what each one changes, and the jobs that it adds to the baseline's.

The *baseline* is the config as it would run without them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from tnb.core.errors import InputError, did_you_mean
from tnb.core.source_hash import short_hash
from tnb.core.wording import plural
from tnb.study.experiments.design import LIBRARY_STOP_LISTS, Cell, Grid, cells
from tnb.study.workflow.config_types import VariationConfig
from tnb.study.workflow.job_list import Job
from tnb.study.workflow.stop_lists import read_stop_list
from tnb.study.workflow.variation_checks import MAIN_EXPERIMENT, VARIED_EXPERIMENTS
from tnb.study.workflow.workspace import REUTERS, Workspace

if TYPE_CHECKING:
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import Tabulation

# The roles of the files that the table is made from. A variation's name follows the prefix.
_BASELINE_ROLE = "unvaried"
_ROLE_PREFIX = "variation."

# The values of the axes `stemming` and `stop_words`, by the names that a config may give them.
_STEMMERS: dict[str | bool, str | bool] = {"none": False, "porter": True, "snowball": "porter2"}
_STOP_LISTS: dict[str | bool, str | bool] = {
    "none": False,
    "english": True,
    **{name: name for name in LIBRARY_STOP_LISTS},
}
_STEMMING_IN_WORDS = {False: "no stemming", True: "Porter's stemmer", "porter2": "Porter2 stemmer"}
_STOP_LISTS_IN_WORDS: dict[str | bool, str] = {
    False: "no stop words dropped",
    True: "the study's stop list",
    **{name: f"the stop list of the package {name}" for name in LIBRARY_STOP_LISTS},
}


class Variation:
    """One named change to the paper's protocol. Making one reads any stop list that it names.

    Attributes
    ----------
    axes : dict
        The values that it gives to axes of the experiments.
    stop_file : str or None
        Where its own stop list was found.
    stop_words : list of str
        The words of that file.
    """

    def __init__(self, name: str, entry: VariationConfig, workspace: Workspace) -> None:
        self.name = name
        self.entry = entry
        self.axes: dict[str, object] = dict(entry)
        self.stop_file: str | None = None
        self.stop_words: list[str] = []

        main_experiment: Mapping[str, object] = workspace.config["experiments"].get(
            MAIN_EXPERIMENT, {}
        )
        self._usual_positives = main_experiment.get("train_positives", Cell().train_positives)
        # The paper's own number is no change, even to `shift`, where the paper has another.
        if entry.get("labels") == Cell().labels == main_experiment.get("labels", Cell().labels):
            del self.axes["labels"]
        if "stemming" in entry:
            self.axes["stemming"] = _STEMMERS.get(entry["stemming"], entry["stemming"])
        stop_list = entry.get("stop_words")
        if stop_list in _STOP_LISTS:
            self.axes["stop_words"] = _STOP_LISTS[stop_list]
        elif isinstance(stop_list, str):
            self._read_stop_file(stop_list, workspace)

    def apply(self, job: Job) -> Job:
        """Return the job under this variation, which is the job itself if nothing in it changes."""
        grid = self._vary_grid(job.grid)
        if cells(grid) == cells(job.grid):
            return job
        # No experiment of the config has a dot in its name.
        return replace(job, experiment=f"{job.experiment}.{self.name}", grid=grid)

    def in_words(self) -> str:
        """Return what the variation sets, as in "20 labels (positives: 8), no stemming"."""
        phrases = []
        positives = self.entry.get("train_positives", self._usual_positives)
        if "labels" in self.entry:
            phrases.append(f"{self.entry['labels']} labels (positives among them: {positives})")
        elif "train_positives" in self.entry:
            phrases.append(f"positives among the labels: {positives}")
        for axis, value in self.axes.items():
            if axis == "stemming":
                phrases.append(_STEMMING_IN_WORDS[value])
            elif axis == "stop_words":
                phrases.append(self._stop_list_in_words())
            elif axis not in ("labels", "train_positives"):
                phrases.append(f"{axis} {value}")
        return ", ".join(phrases)

    def _stop_list_in_words(self) -> str:
        """Return which stop list the variation has. A file is told by its name and its size."""
        if self.stop_file is None:
            return _STOP_LISTS_IN_WORDS[cast(str | bool, self.axes["stop_words"])]
        size = plural(len(self.stop_words), "word")
        return f"the stop list {Path(self.stop_file).name} ({size})"

    def _read_stop_file(self, path: str, workspace: Workspace) -> None:
        """Find and read the user's stop list, or raise InputError."""
        source = f"variations.{self.name}.stop_words: {path!r}"
        self.stop_file = workspace.files.find(path)
        if self.stop_file is None:
            names = list(map(str, _STOP_LISTS))
            advice = did_you_mean(path, names) or f"The named lists are {', '.join(names)}."
            raise InputError(
                f"{source} is no named list, and no file in the working directory or beside the "
                f"config file. {advice}"
            )
        self.stop_words = read_stop_list(Path(self.stop_file), source)
        # Named by its words, so that neither the file's place nor its date makes a job stale.
        self.axes["stop_words"] = f"own-{short_hash(' '.join(self.stop_words))}"

    def _vary_grid(self, grid: Grid) -> Grid:
        """Return the grid with the variation's values on every axis that it does not itself sweep.

        A sweep of the labelled positives keeps their shares if the number of labels changes.
        """
        changes = {
            axis: value for axis, value in self.axes.items() if not isinstance(grid.get(axis), list)
        }
        swept_positives = grid.get("train_positives")
        old_labels = grid.get("labels", Cell().labels)
        new_labels = changes.get("labels")
        is_rescaled = isinstance(old_labels, int) and isinstance(new_labels, int)
        if is_rescaled and isinstance(swept_positives, list):
            scaled = (
                _scale_positives(positives, cast(int, old_labels), cast(int, new_labels))
                for positives in swept_positives
            )
            changes["train_positives"] = list(dict.fromkeys(scaled))
        return cast(Grid, {**grid, **changes})


def _scale_positives(positives: int | str, old_labels: int, new_labels: int) -> int | str:
    """Return the positives that have the same share of the new labels, leaving one of each kind.

    "half" and "natural" are shares already.
    """
    if isinstance(positives, str):
        return positives
    at_that_share = round(positives * new_labels / old_labels)
    return min(max(1, at_that_share), new_labels - 1)


class Variations:
    """All of a config's variations. `jobs` holds what they add to the baseline's, by `Job.key`."""

    def __init__(self, workspace: Workspace, baseline_jobs: Iterable[Job]) -> None:
        self._output = workspace.output
        self._variations = [
            Variation(name, entry, workspace)
            for name, entry in workspace.config["variations"].items()
        ]
        open_to_change = _jobs_to_vary(baseline_jobs)
        self.jobs = {
            varied.key: varied
            for variation in self._variations
            for job in open_to_change
            if (varied := variation.apply(job)) is not job
        }

    def result_files(self, baseline_jobs: Iterable[Job]) -> dict[str, list[str]]:
        """Return by role the results that the table of variations is made from, if there are any.

        Those are the files of the paper's experiments among a target's jobs, and for each variation
        the files that stand in for them. Listing a path makes its job run.
        """
        if not self._variations:
            return {}
        open_to_change = _jobs_to_vary(baseline_jobs)
        jobs_by_role = {_BASELINE_ROLE: open_to_change}
        for variation in self._variations:
            jobs_by_role[_ROLE_PREFIX + variation.name] = list(map(variation.apply, open_to_change))
        return {
            role: [f"{self._output}/results/{job.key}.csv" for job in jobs]
            for role, jobs in jobs_by_role.items()
        }

    def keys_with_own_draws(self) -> list[str]:
        """Return the keys of the jobs whose variation changes which documents are labelled."""
        endings = tuple(
            f".{variation.name}"
            for variation in self._variations
            if variation.axes.keys() & {"labels", "train_positives"}
        )
        return [key for key, job in self.jobs.items() if job.experiment.endswith(endings)]

    def in_words(self) -> dict[str, str]:
        """Return what each variation sets, by its name."""
        return {variation.name: variation.in_words() for variation in self._variations}

    def own_files(self) -> dict[str, str]:
        """Return where each user's file that a variation reads is, by its path in the config."""
        return {
            str(variation.entry["stop_words"]): variation.stop_file
            for variation in self._variations
            if variation.stop_file is not None
        }

    def own_stop_words(self, tokens: str) -> list[str]:
        """Return the words of the user's stop list that a preprocessing names, or else none."""
        for variation in self._variations:
            if variation.stop_file and tokens.endswith(f"-{variation.axes['stop_words']}"):
                return variation.stop_words
        return []


def tabulate_variations(files: Mapping[str, Sequence[str]], published: "Published") -> "Tabulation":
    """Return the table of variations, from the files of `Variations.result_files`, or no table."""
    from tnb.study.analysis.results import read_trials
    from tnb.study.analysis.tables import Tabulation
    from tnb.study.analysis.variations import VariedTrials, skipped_settings, variations_table

    if _BASELINE_ROLE not in files:
        return Tabulation({})
    baseline_files = set(files[_BASELINE_ROLE])
    trials_by_variation = {
        role.removeprefix(_ROLE_PREFIX): VariedTrials(
            changed=read_trials(path for path in paths if path not in baseline_files),
            reused=read_trials(path for path in paths if path in baseline_files),
        )
        for role, paths in files.items()
        if role.startswith(_ROLE_PREFIX)
    }
    baseline_trials = read_trials(files[_BASELINE_ROLE])
    table = variations_table(baseline_trials, trials_by_variation, published.figure_3)
    return Tabulation({"study.variations": table}, skipped_settings(trials_by_variation))


def _jobs_to_vary(jobs: Iterable[Job]) -> list[Job]:
    """Return those of the jobs that run the study's methods in the paper's experiments."""
    return [
        job
        for job in jobs
        if job.corpus == REUTERS and job.grid["name"] in VARIED_EXPERIMENTS and not job.own_method
    ]
