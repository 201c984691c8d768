"""Try each stopping rule on made-up searches, and write how it fares."""

from typing import Protocol

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    runs: int
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.experiments.records import write_records
    from tnb.study.experiments.reviews.stop import run_stops

    outcomes = list(run_stops(snakemake.params.runs, snakemake.params.seed))
    write_records(snakemake.output[0], outcomes, columns=())
