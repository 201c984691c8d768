"""Run the post's models over random splits of one numeric table."""

from typing import Protocol

from tnb.study.experiments.design import SplitsSection
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    splits: SplitsSection
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.models.registry import METHODS
    from tnb.study.corpora.corpus import NumericTable
    from tnb.study.experiments.splits import run_splits

    splits = snakemake.params.splits
    run_splits(
        NumericTable.load(snakemake.input[0]),
        snakemake.wildcards.table,
        splits,
        [METHODS[name] for name in splits["models"]],
        snakemake.params.seed,
        snakemake.output.results,
        snakemake.output.draws,
    )
