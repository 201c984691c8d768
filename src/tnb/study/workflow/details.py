"""What a report says about its own run."""

from typing import Any

from tnb.features.encoders.model_files import DEFAULT_MODEL
from tnb.study import BENCHMARK, FULL, OWN, SOURCES
from tnb.study.workflow.figure_plan import comparisons
from tnb.study.workflow.job_list import REUTERS
from tnb.study.workflow.layout import project_hash
from tnb.study.workflow.libraries import EMBEDDINGS, versions
from tnb.study.workflow.plan import Plan

_TARGETS = {FULL: "all", SOURCES: "sources", BENCHMARK: "benchmark", OWN: "own"}


def run_details(plan: Plan, build: str) -> dict[str, Any]:
    """The job adds its own libraries, and `files`, the paths of each data set."""
    config, names = plan.config, (*plan.own_corpora(build), *plan.own_tables(build))
    own = {name: plan.files.entries[name] for name in names}
    has_reuters = REUTERS in plan.corpus_names(build)
    jobs = plan.jobs_of(build).values()
    ran = {job.own_method for job in jobs}

    def of_each(key: str) -> dict[str, Any]:
        return {name: entry[key] for name, entry in own.items() if key in entry}

    return {
        "article": plan.has_article(build),
        "target": _TARGETS[build],
        "seed": config["seed"],
        "citation": (plan.root / "CITATION.bib").read_text(encoding="utf-8"),
        "has_reuters": has_reuters,
        "embedding_model": DEFAULT_MODEL if any(map(plan.embeds, jobs)) else None,
        "synthetic": config["synthetic"] and has_reuters,
        "source_hash": project_hash(plan.root),
        "packages": versions(["snakemake", *EMBEDDINGS * any(map(plan.embeds, jobs))]),
        "splits": config["splits"],
        "grids": {job.grid["name"]: job.grid for job in reversed(jobs)},
        "comparisons": comparisons(plan, build),
        "own_methods": {name: e for name, e in plan.method_entries.items() if name in ran},
        "code_hashes": {name: code for name, code in plan.code_hashes.items() if name in ran},
        "files": {},
        "titles": {name: entry.get("title", name) for name, entry in own.items()},
        "credits": of_each("credit"),
        "earlier_use": of_each("earlier_use"),
        "named_splits": [REUTERS, *of_each("split"), *of_each("test_path")],
        "collections": {name: plan.files.entries[name] for name in plan.collections(build)},
        "absent": plan.absent_from(build),
    }
