"""Draw one figure from the tables of its build."""

from pathlib import Path
from typing import Protocol

from tnb.study.workflow.config_types import MethodConfig
from tnb.study.workflow.job_params import PlannedFigure
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import Snakemake


class Input(Protocol):
    """The rule's input files."""

    tables: str
    splits: list[str]  # one file for a figure of a numeric table, and else none
    published: list[str]


class Params(Protocol):
    """The rule's parameters that this script reads."""

    figure: PlannedFigure
    own_methods: dict[str, MethodConfig]
    seed: int


snakemake: Snakemake[Input, Params]

with job(snakemake):
    from tnb.study import OWN
    from tnb.study.analysis.results import Published, read_csv
    from tnb.study.analysis.tables import read_tables, without_weak_intervals
    from tnb.study.workflow.drawing import draw_figure
    from tnb.study.workflow.own_methods import register_own_methods

    files = snakemake.input
    # Figures take the title, colour and marker of every method from the registry.
    register_own_methods(snakemake.params.own_methods)
    tables = read_tables(files.tables)
    if snakemake.wildcards.build == OWN:
        tables = without_weak_intervals(tables)
    draw_figure(
        figure=snakemake.params.figure,
        tables=tables,
        splits=read_csv(files.splits[0]) if files.splits else None,
        published=Published.load(Path(files.published[0]).parent),
        seed=snakemake.params.seed,
        paths=[snakemake.output.svg, snakemake.output.pdf],
    )
