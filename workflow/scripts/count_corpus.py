from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.own_data import read_corpus

    entry, wildcards = snakemake.params.entry, snakemake.wildcards
    documents = read_corpus(entry["path"], entry, wildcards.corpus, snakemake.params.seed)
    count_corpus(documents, wildcards.tokens, entry["language"]).save(snakemake.output[0])
