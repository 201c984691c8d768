from typing import Any

from tnb.study.workflow.jobs import as_config, job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.own_data import read_corpus

    entry, wildcards = snakemake.params.entry | dict(snakemake.input.items()), snakemake.wildcards
    documents, studied, notes = read_corpus(entry, wildcards.corpus, snakemake.params.seed)
    print(*map(as_config, notes), sep="\n")
    count_corpus(documents, wildcards.tokens, entry["language"], studied).save(snakemake.output[0])
