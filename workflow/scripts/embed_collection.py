"""Save the embedding of each text of a collection that is searched."""

from pathlib import Path
from typing import Protocol

from tnb.study.corpora.entries import CollectionOptions
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    options: CollectionOptions


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.embedding import embed_texts
    from tnb.study.corpora.screening import read_collection

    texts, _ = read_collection({**snakemake.params.options, "path": snakemake.input.path})
    embed_texts(texts, Path(snakemake.output[0]), snakemake.threads)
