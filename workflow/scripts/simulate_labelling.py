from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from pkgutil import resolve_name

    from tnb.study.corpora.corpus import Corpus
    from tnb.study.experiments.records import write_records

    params, wildcards = snakemake.params, snakemake.wildcards
    corpus = Corpus.load(snakemake.input.corpus, snakemake.input.get("embeddings"))
    run_trials = resolve_name(f"tnb.study.experiments.reviews.{wildcards.task}:run_trials")
    found = run_trials(corpus, params.labels, params.trials, params.seed)
    write_records(snakemake.output[0], [dict(wildcards) | trial for trial in found], ())
