"""Simulate one method's searches of one collection, and write the outcome of each."""

from typing import Protocol

from tnb.study.corpora.entries import CollectionOptions
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    options: CollectionOptions
    starts: int
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.screening import read_collection
    from tnb.study.experiments.records import write_records
    from tnb.study.experiments.reviews.search import run_searches

    params = snakemake.params
    wildcards = dict(snakemake.wildcards.items())
    texts, is_relevant = read_collection({**params.options, "path": snakemake.input.path})
    searches = run_searches(
        texts=texts,
        is_relevant=is_relevant,
        embeddings=snakemake.input.get("embeddings"),
        method=wildcards["method"],
        starts=params.starts,
        seed=params.seed,
    )
    write_records(snakemake.output[0], [{**wildcards, **search} for search in searches], columns=())
