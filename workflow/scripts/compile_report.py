"""Gather the facts of a build, typeset its report as PDF and HTML, and write its LaTeX tables."""

from itertools import islice
from pathlib import Path
from typing import Protocol

from tnb.study.workflow.job_params import PlannedFigure, RunDetails
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import Snakemake


class Input(Protocol):
    """The rule's input files."""

    tables: str
    figures: list[str]
    data: list[str]
    quoted_tables: list[str]
    quoted_figures: list[str]
    published: list[str]
    template: str


class Params(Protocol):
    """The rule's parameters that this script reads."""

    details: RunDetails
    data_file_counts: dict[str, int]  # by data set, in the order of the input `data`
    figures: list[PlannedFigure]  # in the order of the input `figures`


snakemake: Snakemake[Input, Params]

with job(snakemake):
    from tnb.core.atomic import atomic_path
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import read_tables
    from tnb.study.workflow.facts import gather_facts
    from tnb.study.workflow.latex import write_latex_tables
    from tnb.study.workflow.libraries import REPORT, installed_versions
    from tnb.study.workflow.own_methods import register_own_methods
    from tnb.study.workflow.report import figures_with_results, remove_other_figures, typeset

    files = snakemake.input
    params = snakemake.params

    details = params.details
    # Under conda, only this job knows the versions that the jobs have.
    details["packages"] = installed_versions(REPORT) | details["packages"]
    register_own_methods(details["own_methods"])

    remaining_files = iter(files.data)
    data_files = {
        data_set: list(islice(remaining_files, count))
        for data_set, count in params.data_file_counts.items()
    }
    tables = read_tables(files.tables)
    published = Published.load(Path(files.published[0]).parent)
    facts = gather_facts(tables, published, details, data_files, files.quoted_tables)

    write_latex_tables(tables, details, Path(snakemake.output.latex))

    remove_other_figures(
        files.figures,
        folder=Path(snakemake.output.pdf).with_name("figures"),
        logs=Path(snakemake.log[0]).with_name("draw_figures"),
    )

    planned_figures = dict(zip(files.figures, params.figures, strict=True))
    figures = figures_with_results(planned_figures, tables)
    figures += map(Path, files.quoted_figures)
    with atomic_path(snakemake.output.pdf) as pdf, atomic_path(snakemake.output.html) as html:
        typeset(Path(files.template).parent, facts, figures, {"pdf": pdf, "html": html})
    with atomic_path(snakemake.output.bib) as bib, atomic_path(snakemake.output.cff) as cff:
        bib.write_bytes(details["citation"].encode())
        cff.write_bytes(details["citation_cff"].encode())
