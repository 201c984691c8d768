"""Run the post's models over random splits of one numeric table."""

from functools import partial
from typing import Protocol

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake, TrialParams


class Params(TrialParams, Protocol):
    """The rule's parameters that this script reads."""

    models: list[str]
    test_share: float
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.models.registry import METHODS
    from tnb.study.corpora.corpus import NumericTable
    from tnb.study.experiments.splits import run_splits
    from tnb.study.workflow.kept_trials import record_job

    params = snakemake.params
    table = NumericTable.load(snakemake.input[0])
    methods = [METHODS[name] for name in params.models]
    name = snakemake.wildcards.table
    record_job(snakemake, partial(run_splits, table, name, methods, params.test_share, params.seed))
