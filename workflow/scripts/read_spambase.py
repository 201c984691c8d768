"""Save Spambase as arrays."""

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake

snakemake: Snakemake[NamedStrings, object]

with job(snakemake):
    from tnb.study.corpora.spambase import read_spambase

    table = read_spambase(snakemake.input.data, snakemake.input.names)
    table.save(snakemake.output[0])
