from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.corpora.embedding import embed_texts
    from tnb.study.corpora.screening import read_collection

    texts, _ = read_collection(snakemake.params.entry)
    embed_texts(texts, Path(snakemake.output[0]), snakemake.threads)
