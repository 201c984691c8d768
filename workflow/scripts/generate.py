"""Write made-up files in place of the real data sets, and sources.json with their checksums."""

import json
from pathlib import Path
from typing import Protocol

from tnb.study.corpora.entries import SourceEntry
from tnb.study.workflow.jobs import job
from tnb.study.workflow.script_types import NamedStrings, Snakemake


class Params(Protocol):
    """The rule's parameters that this script reads."""

    sources: dict[str, SourceEntry]
    topics: list[str]
    seed: int


snakemake: Snakemake[NamedStrings, Params]

with job(snakemake):
    from tnb.core.atomic import atomic_path
    from tnb.study.corpora.synthetic import write_sources

    params = snakemake.params
    folder = Path(snakemake.output.folder)
    sources = write_sources(folder, params.sources, params.topics, params.seed)
    with atomic_path(folder / "sources.json") as scratch:
        scratch.write_text(json.dumps(sources))
