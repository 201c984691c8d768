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
        table=NumericTable.load(snakemake.input[0]),
        name=snakemake.wildcards.table,
        splits=splits,
        methods=[METHODS[name] for name in splits["models"]],
        seed=snakemake.params.seed,
        results_path=snakemake.output.results,
        draws_path=snakemake.output.draws,
    )
