from typing import Any

from tnb.study.workflow.jobs import import_numba_quickly, job

snakemake: Any

with job(snakemake):
    import_numba_quickly()
    from tnb.models.registry import METHODS
    from tnb.study.corpora.corpus import Corpus
    from tnb.study.experiments.running import Experiment

    params, output = snakemake.params, snakemake.output
    corpora = {
        name: Corpus.load(path) for name, path in snakemake.input.items() if name != "kernels"
    }
    name, trials = snakemake.wildcards.corpus, range(params.trials[0], params.trials[-1] + 1)
    experiment = Experiment(name, corpora, params.grid, METHODS, params.seed, snakemake.threads)
    experiment.record(params.topics, trials, output.results, output.draws)
