"""Find or download Reuters-21578 or Spambase, or take the generated files in its place."""

import json
from pathlib import Path
from typing import Protocol

from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import Snakemake


class Input(Protocol):
    """The rule's input files."""

    generated: list[str]  # one folder if the config has `synthetic: true`, and else none


class Params(Protocol):
    """The rule's parameters that this script reads."""

    source: str  # its name under the config's `sources`


snakemake: Snakemake[Input, Params]

with job(snakemake):
    from tnb.study.corpora.fetch import fetch_all
    from tnb.study.workflow.layout import data_folders

    config = snakemake.config
    if snakemake.input.generated:
        generated = Path(snakemake.input.generated[0])
        sources = json.loads((generated / "sources.json").read_text())
        folders = [generated]
    else:
        sources = config["sources"]
        folders = data_folders(config["mirrors"])
    # Each source has a folder of its own in this one.
    destination = Path(snakemake.output[0]).parents[1]
    hint = "To try the workflow without data, add --configfile config/demo.yaml"
    name = snakemake.params.source
    fetch_all({name: sources[name]}, folders, destination, hint, **config["download"])
