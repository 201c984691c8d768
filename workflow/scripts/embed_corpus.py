"""Save the embedding of each document of a corpus, and then of each class's name."""

from pathlib import Path

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake

snakemake: Snakemake[NamedStrings, object]

with job(snakemake):
    from tnb.study.corpora.corpus import Corpus, class_name_as_words
    from tnb.study.corpora.embedding import embed_texts

    corpus = Corpus.load(snakemake.input.corpus)
    texts = [*corpus.texts, *map(class_name_as_words, corpus.topics)]
    embed_texts(texts, Path(snakemake.output[0]), snakemake.threads)
