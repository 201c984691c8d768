"""Write the documents and the draws of each corpus of a build as CSV files."""

from pathlib import Path
from typing import Protocol

from tnb.study.workflow.job_params import DrawRequest
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake
from tnb.study.workflow.workspace import data_set_of


class Params(Protocol):
    """The rule's parameters that this script reads."""

    requests: list[DrawRequest]
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.corpus import Corpus
    from tnb.study.workflow.export import export_draws

    corpora = {data_set_of(path): Corpus.load(path) for path in snakemake.input}
    export_draws(
        corpora, snakemake.params.requests, snakemake.params.seed, Path(snakemake.output[0])
    )
