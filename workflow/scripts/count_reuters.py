"""Save the word counts of the ModApte split of Reuters-21578."""

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake

snakemake: Snakemake[NamedStrings, object]

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.reuters import read_modapte

    documents = read_modapte(list(snakemake.input))
    corpus = count_corpus(documents, snakemake.wildcards.tokens)
    corpus.save(snakemake.output[0])
