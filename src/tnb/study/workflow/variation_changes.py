"""What one of the config's `variations` changes in a job."""

from dataclasses import replace
from pathlib import Path

from tnb.core.errors import InputError, did_you_mean
from tnb.core.source_hash import short_hash
from tnb.study import MAIN_EXPERIMENT
from tnb.study.experiments.design import LIBRARY_STOP_LISTS, Axes, Cell, Grid, cells
from tnb.study.workflow.config_types import VARIATION_KEYS, VariationConfig
from tnb.study.workflow.job_list import Job
from tnb.study.workflow.stop_lists import read_stop_list
from tnb.study.workflow.workspace import Workspace

# The values of the axes `stemming` and `stop_words`, by the names that a config may give them.
_STEMMERS: dict[str | bool, str | bool] = {"none": False, "porter": True, "snowball": "porter2"}
_STOP_LISTS: dict[str | bool, str | bool] = {
    "none": False,
    "english": True,
    **{name: name for name in LIBRARY_STOP_LISTS},
}


class Variation:
    """One named change to the paper's protocol. Making one reads any stop list that it names.

    Attributes
    ----------
    axes : VariationConfig
        The values that it gives to axes of the experiments.
    positives : int or str
        The positives among its labels, which are the baseline's unless it sets them.
    stop_file : str or None
        Where its own stop list was found.
    stop_words : list of str
        The words of that file.
    """

    def __init__(self, name: str, entry: VariationConfig, workspace: Workspace) -> None:
        self.name = name
        self.entry = entry
        self.axes = entry.copy()
        self.stop_file: str | None = None
        self.stop_words: list[str] = []

        experiments = workspace.config["experiments"]
        main_experiment: Axes = experiments.get(MAIN_EXPERIMENT) or Axes()
        usual_positives = main_experiment.get("train_positives", Cell().train_positives)
        self.positives = entry.get("train_positives", usual_positives)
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
        changes = self.axes.copy()
        for axis in VARIATION_KEYS:
            if isinstance(grid.get(axis), list):
                changes.pop(axis, None)
        varied: Grid = {**grid, **changes}

        swept_positives = grid.get("train_positives")
        old_labels = grid.get("labels", Cell().labels)
        if (
            "labels" in changes
            and isinstance(old_labels, int)
            and isinstance(swept_positives, list)
        ):
            scaled = (
                _scale_positives(positives, old_labels, changes["labels"])
                for positives in swept_positives
            )
            varied["train_positives"] = list(dict.fromkeys(scaled))
        return varied


def _scale_positives(positives: int | str, old_labels: int, new_labels: int) -> int | str:
    """Return the positives that have the same share of the new labels, leaving one of each kind.

    "half" and "natural" are shares already.
    """
    if isinstance(positives, str):
        return positives
    at_that_share = round(positives * new_labels / old_labels)
    return min(max(1, at_that_share), new_labels - 1)
