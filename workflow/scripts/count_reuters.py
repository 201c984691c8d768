"""Save the word counts of the ModApte split of Reuters-21578."""

from typing import Protocol

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    own_stop_words: list[str]  # empty unless a variation has a stop list of the user's


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.reuters import read_modapte

    documents = read_modapte(list(snakemake.input))
    own_stop_words = snakemake.params.own_stop_words
    corpus = count_corpus(documents, snakemake.wildcards.tokens, own_stop_words=own_stop_words)
    corpus.save(snakemake.output[0])
