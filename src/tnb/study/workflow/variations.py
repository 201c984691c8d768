"""The jobs that the config's `variations` add to the baseline's.

The *baseline* is the config as it would run without them.
"""

from collections.abc import Iterable

from tnb.study.workflow.job_list import Job
from tnb.study.workflow.variation_changes import Variation
from tnb.study.workflow.variation_checks import VARIED_EXPERIMENTS
from tnb.study.workflow.variation_wording import variation_in_words
from tnb.study.workflow.workspace import REUTERS, Workspace

# The roles of the files that the table is made from. A variation's name follows the prefix.
BASELINE_ROLE = "unvaried"
ROLE_PREFIX = "variation."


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
        jobs_by_role = {BASELINE_ROLE: open_to_change}
        for variation in self._variations:
            jobs_by_role[ROLE_PREFIX + variation.name] = list(map(variation.apply, open_to_change))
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
        return {variation.name: variation_in_words(variation) for variation in self._variations}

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


def _jobs_to_vary(jobs: Iterable[Job]) -> list[Job]:
    """Return those of the jobs that run the study's methods in the paper's experiments."""
    return [
        job
        for job in jobs
        if job.corpus == REUTERS and job.grid["name"] in VARIED_EXPERIMENTS and not job.own_method
    ]
