from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pathlib import Path

    from tnb.study.corpora.corpus import Corpus, class_words
    from tnb.study.corpora.embedding import embed_texts

    corpus = Corpus.load(snakemake.input.corpus)
    texts = [*corpus.texts, *map(class_words, corpus.topics)]
    embed_texts(texts, Path(snakemake.output[0]), snakemake.threads)
