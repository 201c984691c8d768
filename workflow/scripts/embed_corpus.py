from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.corpora.corpus import Corpus
    from tnb.study.corpora.embedding import embed_corpus

    output = snakemake.output[0]
    cache = Path(output).with_suffix(".cache")
    embed_corpus(Corpus.load(snakemake.input.corpus), output, cache, snakemake.threads)
