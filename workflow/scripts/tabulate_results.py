"""Write all the tables of a build, and gather its predictions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import Snakemake


class Input(Protocol):
    """The rule's input files."""

    def items(self) -> Iterator[tuple[str, list[str]]]:
        """Yield the files named "published" and "predictions", and those of each "kind.role"."""


class Params(Protocol):
    """The rule's parameters that this script reads."""

    own_methods: list[str]
    prediction_names: list[str]  # in the order of the input `predictions`


snakemake: Snakemake[Input, Params]

with job(snakemake):
    from tnb.study.analysis.results import Published
    from tnb.study.analysis.tables import write_tables
    from tnb.study.workflow.own_methods import unregister_namesakes
    from tnb.study.workflow.predictions import gather_predictions
    from tnb.study.workflow.tabulating import tabulate

    # The tables take any method that is not in the registry for a user's.
    unregister_namesakes(snakemake.params.own_methods)
    files = dict(snakemake.input.items())
    predictions_folder = Path(snakemake.output[0]).with_name("predictions")
    gather_predictions(
        files.pop("predictions"), snakemake.params.prediction_names, predictions_folder
    )
    published = Published.load(Path(files.pop("published")[0]).parent)
    tables = tabulate(files, snakemake.wildcards.build, published)
    write_tables(tables, snakemake.output[0])
