"""From a config to what each target runs, and the paths of its files."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from tnb.core.errors import InputError
from tnb.core.source_hash import source_hash
from tnb.features.encoders.model_files import can_embed
from tnb.models.method import module_and_name
from tnb.models.registry import METHODS
from tnb.study import BENCHMARK, FULL, OWN, SOURCES
from tnb.study.experiments.design import Cell, adapter_module
from tnb.study.workflow.config import read_yaml, resolved_grid, validate
from tnb.study.workflow.job_list import REUTERS, Job, list_jobs, methods_hash
from tnb.study.workflow.layout import data_folders
from tnb.study.workflow.own_code import own_code_hash
from tnb.study.workflow.own_files import OwnFiles
from tnb.study.workflow.own_methods import check_method, make_importable, own_methods, paths_of
from tnb.study.workflow.review_plan import ReviewPlan

SPAMBASE = "spambase"
# These change where and how fast the study runs, but no number.
_NEUTRAL_KEYS = {"mirrors", "download", "trials_per_job", "threads_per_job"}
_NOT_IN_THE_STUDY = _NEUTRAL_KEYS | {"output", "reviews"}
_EXTRA = "transductive-bayes[embed]"
_RUNNER = "tnb.study.experiments.running"


class Plan:
    def __init__(
        self, config: Mapping[str, Any], root: Path, config_files: Sequence[str | Path] = ()
    ) -> None:
        validate(config, root / "workflow/schemas/config.schema.yaml")
        self.config, self.root = config, root
        self.output = Path(config["output"]).as_posix()
        beside_config = [Path(file).parent for file in config_files]
        self.files = OwnFiles(
            [Path(), *beside_config, *data_folders(config["mirrors"])], self.output
        )
        defaults = {"test_fraction": 0.5, "language": "english"}
        self.corpora = self.files.locate("corpora", config["corpora"], **defaults)
        self.tables = self.files.locate("tables", config["tables"])
        self.reviews = ReviewPlan(config, self.files, self.corpora)
        given = config.get("methods", {})
        self.method_entries = {name: e for name, e in given.items() if e.get("enabled", True)}
        own = own_methods(self.method_entries)
        self.methods = METHODS | own
        folders = (*beside_config[::-1], Path(), root / "config") if own else ()
        self.code_folders = [str(folder.resolve()) for folder in folders]
        make_importable(self.code_folders)
        self.code_hashes = {}
        for name, method in own.items():
            check_method(method, self.method_entries[name])
            modules = (module_and_name(path)[0] for path in paths_of(method))
            self.code_hashes[name] = own_code_hash(modules)
        self._wanted = dict(list_jobs(config, self.corpora, list(own)))
        self.jobs = self._wanted if can_embed() else dict(self._without_embeddings())

    @property
    def is_the_published_study(self) -> bool:
        """Whether the config is config/config.yaml, the only one that may replace `reports/`."""
        deciding = self.config.keys() - _NEUTRAL_KEYS
        return all(self._shipped.get(key) == self.config[key] for key in deciding)

    @property
    def fingerprint(self) -> str:
        """Changes with any part of the config that can change a number of the default target."""
        config, experiments = self.config, self.config["experiments"]
        target = {name: resolved_grid(config, name)["reuters_target"] for name in experiments}
        deciding = {key: config[key] for key in config.keys() - _NOT_IN_THE_STUDY} | {
            "sources": {name: source["files"] for name, source in config["sources"].items()},
            "corpora": self.own_corpora(FULL),
            "methods": list(self.method_entries),
            "experiments": {name: experiments[name] for name in target if target[name] == "all"},
        }
        return hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()[:16]

    def has_article(self, build: str) -> bool:
        """Whether this is the study that the article's words were written for."""
        path = self.root / "workflow/report/article/written-for.txt"
        return build == FULL and self.fingerprint == path.read_text(encoding="utf-8").strip()

    @property
    def benchmark_names(self) -> list[str]:
        """The benchmark's corpora, at hand or not."""
        return [name for name, entry in self.config["corpora"].items() if entry.get("benchmark")]

    def reuters_title(self, jobs: Iterable[Job]) -> str:
        """It says so if the jobs keep to the topics that shaped no method, or to the paper's."""
        topics = {topic for job in jobs for topic in job.topics or ()}
        if topics <= set(self._shipped["experiments"].get("held_out", {}).get("topics", ())):
            return "Reuters, held-out topics"
        return (
            "Reuters, paper's topics" if topics == set(self._shipped["topics"]) else "Reuters-21578"
        )

    def check(self, build: str) -> None:
        """Refuse a target that has nothing to run, or would leave a method out in silence."""
        jobs = self.jobs_of(build).values()
        if build == BENCHMARK and not jobs:
            absent = (name for name in self.absent_from(build) if name != _EXTRA)
            paths = [self.config["corpora"][name]["path"] for name in absent]
            wanted = " or ".join(map(str, paths)) or "a corpus that has `benchmark: true`"
            raise InputError(f"The benchmark has no corpus. Put {wanted} in data/raw or a mirror.")
        if build == BENCHMARK:
            self.reviews.check()
        if build == OWN and not jobs and not self.tables:
            raise InputError(
                "The target own has nothing to run. Name a config file that has `tables`, or "
                "`corpora` with an enabled experiment and without `benchmark: true`."
            )
        if build in (FULL, SOURCES) and REUTERS not in self.corpus_names(build):
            raise InputError("No enabled experiment runs on Reuters. Try the target own.")
        for name in self.method_entries if jobs and build != SOURCES else ():
            if all(job.own_method != name for job in jobs):
                raise InputError(
                    f"methods.{name} would run in no experiment of this target. List it under the "
                    "`methods` of an experiment that the corpora run, or set `enabled: false`."
                )

    def check_draws(self) -> None:
        if not self.jobs_of(OWN):
            raise InputError(
                "There are no draws to export. Name a config file that has `corpora`, with an "
                "enabled experiment and without `benchmark: true`."
            )

    def absent_from(self, build: str) -> list[str]:
        """The optional corpora, tables and extra that this build would have used."""
        absent = [name for name in self.files.absent if self._uses(build, name)]
        is_cut = (
            job != self.jobs.get(key) for key, job in self._wanted.items() if self._runs(build, job)
        )
        return absent + [_EXTRA] * any(is_cut)

    def embeds(self, job: Job) -> bool:
        return any(self.methods[name].input == "embeddings" for name in job.grid["methods"])

    def source_files(self, name: str) -> list[str]:
        files = self.config["sources"][name]["files"]
        return [f"{self.output}/verified/{name}/{file}" for file in files]

    def corpus_file(self, corpus: str, tokens: str = Cell().tokens) -> str:
        return f"{self.output}/processed/{corpus}.{tokens}.npz"

    def embeddings_file(self, corpus: str) -> str:
        return f"{self.output}/processed/{corpus}.embeddings.npy"

    def job(self, wildcards: Any) -> Job:
        key = f"{wildcards.corpus}/{wildcards.experiment}/{wildcards.part}"
        if key not in self.jobs:
            raise InputError(f"The config has no job {key}.")
        return self.jobs[key]

    def code_of(self, job: Job) -> str:
        """Changes with the code and the entries of the job's methods, and with no other's."""
        if job.own_method is None:
            return methods_hash(_RUNNER, job.grid["methods"])
        adapter = adapter_module(self.methods[job.own_method])
        ours = source_hash(_RUNNER, adapter, "tnb.study.workflow.own_methods")
        return ours + self.code_hashes[job.own_method]

    def jobs_of(self, build: str) -> dict[str, Job]:
        return {key: job for key, job in self.jobs.items() if self._runs(build, job)}

    def results(self, build: str) -> list[str]:
        return [f"{self.output}/results/{key}.csv" for key in self.jobs_of(build)]

    def review_results(self, build: str) -> list[str]:
        jobs = self.reviews.jobs() if build == BENCHMARK else []
        return [f"{self.output}/reviews/{job}.csv" for job in jobs]

    def collections(self, build: str) -> list[str]:
        return list(self.reviews.collections) if build == BENCHMARK else []

    def own_corpora(self, build: str) -> list[str]:
        return [name for name in self.corpora if self._uses(build, name)]

    def own_tables(self, build: str) -> list[str]:
        return [name for name in self.tables if self._uses(build, name)]

    def corpus_names(self, build: str) -> list[str]:
        has_reuters = any(job.corpus == REUTERS for job in self.jobs_of(build).values())
        return [REUTERS] * has_reuters + self.own_corpora(build)

    def table_names(self, build: str) -> list[str]:
        return [SPAMBASE] * (build in (FULL, SOURCES)) + self.own_tables(build)

    @cached_property
    def _shipped(self) -> Any:
        return read_yaml(self.root / "config/config.yaml")

    def _without_embeddings(self) -> Iterator[tuple[str, Job]]:
        for key, job in self._wanted.items():
            names = [
                name for name in job.grid["methods"] if self.methods[name].input != "embeddings"
            ]
            if names:
                yield key, job._replace(grid=job.grid | {"methods": names})

    def _runs(self, build: str, job: Job) -> bool:
        if job.corpus != REUTERS:
            return self._uses(build, job.corpus)
        if job.reuters_target == "benchmark":
            return build == BENCHMARK
        return build == FULL or (build == SOURCES and not job.extension)

    def _uses(self, build: str, own_name: str) -> bool:
        return build in ((BENCHMARK,) if own_name in self.benchmark_names else (FULL, OWN))
