"""Read one of the config's corpora, split it, and save its word counts."""

from typing import Protocol

from tnb.study.corpora.entries import CorpusEntry, CorpusOptions
from tnb.study.workflow.jobs import job, with_config_spelling
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    options: CorpusOptions
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.study.corpora.counting import count_corpus
    from tnb.study.corpora.own_data import read_corpus

    entry: CorpusEntry = {**snakemake.params.options, "path": snakemake.input.path}
    if snakemake.input.get("test_path"):
        entry["test_path"] = snakemake.input.test_path
    labelled = read_corpus(entry, snakemake.wildcards.corpus, snakemake.params.seed)
    print(*map(with_config_spelling, labelled.notes), sep="\n")
    corpus = count_corpus(
        labelled.documents, snakemake.wildcards.tokens, entry["language"], labelled.studied
    )
    corpus.save(snakemake.output[0])
