from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from tnb.models.registry import METHODS
    from tnb.study.corpora.corpus import Corpus
    from tnb.study.experiments.running import Experiment
    from tnb.study.workflow.own_methods import make_importable, own_methods

    params, output = snakemake.params, snakemake.output
    files = {name: path for name, path in snakemake.input.items() if name != "kernels"}
    embeddings = files.pop("embeddings", None)
    corpora = {name: Corpus.load(path, embeddings) for name, path in files.items()}
    name, trials = snakemake.wildcards.corpus, range(params.trials[0], params.trials[-1] + 1)
    make_importable(params.folders)
    methods = METHODS | own_methods(params.own_method)
    experiment = Experiment(name, corpora, params.grid, methods, params.seed, snakemake.threads)
    experiment.record(params.topics, trials, output.results, output.draws)
