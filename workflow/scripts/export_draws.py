from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.corpora.corpus import Corpus
    from tnb.study.workflow.export import export

    corpora = {Path(path).name.partition(".")[0]: Corpus.load(path) for path in snakemake.input}
    export(corpora, snakemake.params.draws, snakemake.params.seed, Path(snakemake.output[0]))
