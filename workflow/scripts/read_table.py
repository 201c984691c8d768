"""Save one of the config's numeric tables as arrays."""

from typing import Protocol

from tnb.study.corpora.entries import TableOptions
from tnb.study.workflow.jobs import job, with_config_spelling
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    options: TableOptions


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.own_data import read_numeric_table

    table, notes = read_numeric_table({**snakemake.params.options, "path": snakemake.input.path})
    print(*map(with_config_spelling, notes), sep="\n")
    table.save(snakemake.output[0])
