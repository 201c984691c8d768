"""Save the corpus on which methods are tuned, and where its development rows come from."""

import json
from typing import Protocol

from tnb.study.corpora.entries import CorpusEntry, CorpusOptions
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    options: CorpusOptions
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.core.atomic import atomic_path
    from tnb.core.errors import InputError
    from tnb.study.corpora import development
    from tnb.study.corpora.corpus import Corpus
    from tnb.study.corpora.own_data import read_development_rows

    files = snakemake.input
    wildcards = snakemake.wildcards
    corpus = Corpus.load(files.corpus)
    own_rows = []
    if files.get("path"):
        entry: CorpusEntry = {**snakemake.params.options, "path": files.path}
        if files.get("dev_path"):
            entry["dev_path"] = files.dev_path
        own_rows = read_development_rows(entry)
    if files.get("dev_path"):
        development.check_apart_from_test_rows(corpus, own_rows, files.dev_path)

    try:
        if own_rows:
            for_tuning = development.with_own_rows(corpus, own_rows, wildcards.tokens)
        else:
            for_tuning = development.with_held_back_rows(
                corpus, wildcards.corpus, snakemake.params.seed
            )
    except InputError as error:
        raise InputError(f"{wildcards.corpus}: {error}") from None
    for_tuning.save(snakemake.output.corpus)
    origin = {
        "source": "own" if own_rows else "training",
        "test_copies": development.count_test_copies(corpus, own_rows),
    }
    with atomic_path(snakemake.output.source) as scratch:
        scratch.write_text(json.dumps(origin), encoding="utf-8")
