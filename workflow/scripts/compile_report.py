from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    from itertools import islice

    from tnb.models.registry import METHODS
    from tnb.study.workflow.libraries import REPORT, versions
    from tnb.study.workflow.own_methods import own_methods
    from tnb.study.workflow.report import compile_report

    params = snakemake.params
    figures = dict(zip(snakemake.input.figures, params.figures, strict=True))
    details = params.details | {"packages": versions(REPORT) | params.details["packages"]}
    paths = iter(snakemake.input.data)
    details["files"] = {name: list(islice(paths, n)) for name, n in params.data_sets.items()}
    METHODS.update(own_methods(details["own_methods"]))
    compile_report(snakemake.input, figures, details, *snakemake.output)
