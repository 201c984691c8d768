"""The config's `experiments`: methods for text, over a grid of settings and many draws."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Protocol

from tnb.core.errors import InputError
from tnb.core.source_hash import source_hash
from tnb.features.encoders.model_files import can_embed
from tnb.study import BENCHMARK, FULL, OWN, SOURCES
from tnb.study.experiments.design import adapter_module
from tnb.study.workflow import libraries
from tnb.study.workflow.compared import compared_jobs
from tnb.study.workflow.config_types import MethodConfig
from tnb.study.workflow.job_list import Job, list_jobs, methods_hash
from tnb.study.workflow.job_params import DrawRequest
from tnb.study.workflow.kinds.base import ExperimentKind, FilesByRole
from tnb.study.workflow.kinds.splits import split_results_file
from tnb.study.workflow.tuning_jobs import TuningJobs
from tnb.study.workflow.variation_checks import check_baseline
from tnb.study.workflow.variation_table import tabulate_variations
from tnb.study.workflow.variations import Variations
from tnb.study.workflow.workspace import (
    REUTERS,
    SPAMBASE,
    SPAMBASE_FREQUENCIES,
    Workspace,
    data_set_of,
)

if TYPE_CHECKING:
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import Tabulation

_RUNNER = "tnb.study.experiments.running"
# The corpora that are made from the two sources' data, and so have no entry in the config.
_SOURCES_CORPORA = (REUTERS, SPAMBASE_FREQUENCIES)


class JobWildcards(Protocol):
    """The wildcards of the rule `run_experiment`, which together name a job."""

    corpus: str
    experiment: str
    part: str


class Grids(ExperimentKind):
    """The experiments on Reuters, on Spambase's frequencies and on the config's corpora.

    `jobs` holds those of every build, by `Job.key`. Methods on embeddings are left out of them if
    the extra that they need is not installed.
    """

    name = "grids"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        own_methods = list(workspace.own_method_entries)
        self._requested_jobs = list(list_jobs(workspace.config, workspace.corpora, own_methods))
        self._check_spambase_methods()
        self._study_keys = {job.key for job in self._requested_jobs}
        compared = list(compared_jobs(workspace))
        self._compared_keys = {job.key for job in compared}
        self._requested_jobs += [job for job in compared if job.key not in self._study_keys]
        runnable = self._requested_jobs if can_embed() else self._jobs_without_embeddings()
        self.jobs = {job.key: job for job in runnable}
        self.variations = Variations(workspace, self.jobs.values())
        self.tuning = TuningJobs(workspace, self.jobs.values())

    def check(self, build: str) -> None:
        """Raise InputError if a target lacks its corpora, or would never run a user's method.

        The benchmark needs some job, and the default target and `sources` need one on Reuters.
        Users' methods are not checked for `sources`, or for a target with no experiment on text.
        """
        jobs = self.jobs_of(build)
        if build == OWN:
            self.check_compared_corpora()
        if build == BENCHMARK and not jobs:
            corpora = self.workspace.config["corpora"]
            paths = [str(corpora[name]["path"]) for name in self.workspace.absent_data_sets(build)]
            wanted = " or ".join(paths) or "a corpus that has `benchmark: true`"
            raise InputError(f"The benchmark has no corpus. Put {wanted} in data/raw or a mirror.")
        if build in (FULL, SOURCES) and REUTERS not in self.data_sets(build):
            raise InputError("No enabled experiment runs on Reuters. Try the target own.")
        if build in (FULL, SOURCES):
            check_baseline(self.workspace.config)
            self.tuning.check_untuned(self.variations.jobs.values())
        if not jobs or build == SOURCES:
            return
        for name in self.workspace.own_method_entries:
            if all(job.own_method != name for job in jobs):
                raise InputError(
                    f"methods.{name} would run in no experiment of this target. List it under the "
                    "`methods` of an experiment that the corpora run, or set `enabled: false`."
                )
        self.tuning.check(jobs)

    def data_sets(self, build: str) -> list[str]:
        """Return the names of a target's corpora, with the sources' first if they have jobs."""
        with_jobs = {job.corpus for job in self.jobs_of(build)}
        of_the_sources = [corpus for corpus in _SOURCES_CORPORA if corpus in with_jobs]
        return [*of_the_sources, *self.workspace.own_corpora(build)]

    def result_files(self, build: str) -> list[str]:
        """Return the path of the per-trial results of each of a target's jobs."""
        return [f"{self.workspace.output}/results/{job.key}.csv" for job in self.jobs_of(build)]

    def supporting_files(self, build: str) -> FilesByRole:
        """Return the paths of a target's word counts as "corpora", and its jobs' "times".

        "tuning" has the development scores of its tuned methods. The default target and `sources`
        also get "spambase_results", since one table judges the claims of the paper and the post.
        """
        files = {"corpora": self.corpus_files(build)}
        files["tuning"] = self.tuning.scores_files(self.jobs_of(build))
        # No table reads these. They are listed so that one whose job has failed is made again.
        read = [*map(self.corpus_inputs, self.jobs_of(build))]
        read += self.tuning.inputs_behind(self.jobs_of(build))
        files["prepared"] = sorted({path for paths in read for path in paths.values()})
        files["times"] = [
            f"{self.workspace.output}/times/{job.key}.csv" for job in self.jobs_of(build)
        ]
        if build in (FULL, SOURCES):
            files["spambase_results"] = [split_results_file(self.workspace, SPAMBASE)]
            files |= self.variations.result_files(self.jobs_of(build))
        return files

    @staticmethod
    def tabulate(files: FilesByRole, build: str, published: "Published") -> "Tabulation":
        """Return the tables of means and differences, and any that judge the published claims."""
        from tnb.study.analysis.results import read_csv, read_trials
        from tnb.study.analysis.tables import Tabulation, grid_tables
        from tnb.study.corpora.corpus import Corpus

        corpora = {data_set_of(path): Corpus.load(path) for path in files["corpora"]}
        spambase_splits = None
        if "spambase_results" in files:
            spambase_splits = read_csv(files["spambase_results"][0])
        baseline = grid_tables(
            trials=read_trials(files["results"]),
            corpora=corpora,
            spambase_splits=spambase_splits,
            published=published,
            build=build,
            tuning_files=files.get("tuning", []),
        )
        return Tabulation.join([baseline, tabulate_variations(files, published)])

    def jobs_of(self, build: str) -> list[Job]:
        """Return the jobs of the target whose output folder is named `build`."""
        return [job for job in self.jobs.values() if self._is_part_of(build, job)]

    def job(self, wildcards: JobWildcards) -> Job:
        """Return the job that a rule's wildcards name, or raise InputError if there is none."""
        key = f"{wildcards.corpus}/{wildcards.experiment}/{wildcards.part}"
        if key in self.variations.jobs:
            return self.variations.jobs[key]
        if key not in self.jobs:
            raise InputError(f"The config has no job {key}.")
        return self.jobs[key]

    def corpus_files(self, build: str) -> list[str]:
        """Return the path of the word counts, with default preprocessing, of a target's corpora."""
        return [self.workspace.corpus_file(corpus) for corpus in self.data_sets(build)]

    def uses_embeddings(self, job: Job) -> bool:
        """Return whether any of the job's methods reads embeddings."""
        return any(map(self._reads_embeddings, job.grid["methods"]))

    def lacks_embeddings(self, build: str) -> bool:
        """Return whether a target omits methods because the extra `embed` is not installed."""
        requested = [job for job in self._requested_jobs if self._is_part_of(build, job)]
        return requested != self.jobs_of(build)

    def corpus_inputs(self, job: Job) -> dict[str, str]:
        """Return the paths of the word counts that a job reads, by the name of their preprocessing.

        If one of its methods reads embeddings, their path is added under the key "embeddings".
        """
        files = {tokens: self.workspace.corpus_file(job.corpus, tokens) for tokens in job.tokens}
        if self.uses_embeddings(job):
            files["embeddings"] = self.workspace.embeddings_file(job.corpus)
        return files

    def code_hash(self, job: Job) -> str:
        """Return a hash of the code that the job runs, which no edit to another method changes."""
        if job.own_method is None:
            return methods_hash(_RUNNER, job.grid["methods"])
        adapter = adapter_module(self.workspace.methods[job.own_method])
        project_code = source_hash(_RUNNER, adapter, "tnb.study.workflow.own_methods")
        return project_code + self.workspace.own_code_hashes[job.own_method]

    def deciding_libraries(self, job: Job) -> tuple[str, ...]:
        """Return the names of the libraries whose versions can change the job's results."""
        if "text" in job.fast_paths:  # those methods count the words themselves
            return (*libraries.MODELS, *libraries.WORDS)
        return libraries.MODELS

    def own_method_entry(self, job: Job) -> dict[str, MethodConfig]:
        """Return {name: config entry} for the user's method that the job runs, or else {}.

        The entry is a copy without `title` and `enabled`, so that editing those re-runs nothing.
        A command's also has the `folder` that it runs in.
        """
        if job.own_method is None:
            return {}
        entry = self.workspace.own_method_entries[job.own_method].copy()
        entry.pop("title", None)
        entry.pop("enabled", None)
        if "command" in entry:
            entry["folder"] = str(self.workspace.method_folders[job.own_method])
        return {job.own_method: entry}

    def check_draws(self) -> None:
        """Raise InputError if the target `own` has no job on text, and so no draws to export."""
        self.check_compared_corpora()
        if not self.jobs_of(OWN):
            raise InputError(
                "There are no draws to export. Name a config file that has `compare_on`, or "
                "`corpora` with an enabled experiment and without `benchmark: true`."
            )

    def check_compared_corpora(self) -> None:
        """Raise InputError if a corpus under `compare_on` was not found, or would run nothing."""
        with_jobs = {job.corpus for job in self.jobs_of(OWN)}
        for name in self.workspace.config["compare_on"]:
            if name in self.workspace.files.absent:
                path = self.workspace.config["corpora"][name]["path"]
                raise InputError(f"compare_on: {name} needs {path} in data/raw or a mirror.")
            if name not in with_jobs:
                key = "reuters_target: none" if name == REUTERS else "own_corpora: false"
                raise InputError(
                    f"compare_on: no experiment of yours would run on {name}. List your method "
                    f"under an enabled experiment that does not have `{key}`, or leave {name} out."
                )

    def draw_requests(self, build: str) -> list[DrawRequest]:
        """Return the corpus, grid, topics and trials that decide the draws of a target's jobs.

        There is a dictionary for each job. Its grid's list of methods is emptied, since the methods
        do not affect the draws.
        """
        return [
            DrawRequest(
                corpus=job.corpus,
                grid=job.with_methods([]).grid,
                topics=job.topics,
                trials=list(job.trials),
            )
            for job in self.jobs_of(build)
        ]

    def _is_part_of(self, build: str, job: Job) -> bool:
        """Return whether a target runs the job.

        On Reuters, a job with `reuters_target: benchmark` belongs to the benchmark alone. Any other
        belongs to the default target, and to `sources` unless it is an extension. A job on
        Spambase's frequencies, which neither source ran, belongs to the default target alone. On
        other corpora, a job belongs to the targets that run its corpus. As a comparison, the
        target `own` has a list of its own, and some of those jobs belong to no other.
        """
        if build == OWN and self.workspace.own_is_a_comparison:
            return job.key in self._compared_keys
        if job.key not in self._study_keys:
            return False
        if job.corpus == SPAMBASE_FREQUENCIES:
            return build == FULL
        if job.corpus != REUTERS:
            return self.workspace.belongs_to(build, job.corpus)
        if job.reuters_target == "benchmark":
            return build == BENCHMARK
        return build == FULL or (build == SOURCES and not job.is_extension)

    def _check_spambase_methods(self) -> None:
        """Raise InputError if a method that needs texts would run on Spambase, which has none."""
        for job in self._requested_jobs:
            if job.corpus != SPAMBASE_FREQUENCIES:
                continue
            for name in job.grid["methods"]:
                if self.workspace.methods[name].input not in ("counts", "tfidf"):
                    raise InputError(
                        f"experiments.{job.experiment}: {name} needs texts, and Spambase has none. "
                        "Leave the method out, or set `on_spambase: false`."
                    )

    def _reads_embeddings(self, method: str) -> bool:
        """Return whether the method of this name takes its texts as embeddings."""
        return self.workspace.methods[method].input == "embeddings"

    def _jobs_without_embeddings(self) -> Iterator[Job]:
        """Yield the config's jobs less their methods on embeddings, dropping any left with none."""
        for job in self._requested_jobs:
            methods = [name for name in job.grid["methods"] if not self._reads_embeddings(name)]
            if methods:
                yield job.with_methods(methods)
