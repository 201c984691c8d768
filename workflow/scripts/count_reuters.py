from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.reuters import read_modapte

    count_corpus(read_modapte(snakemake.input), snakemake.wildcards.tokens).save(
        snakemake.output[0]
    )
