from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    import json
    from pathlib import Path

    from tnb.core.atomic import atomic_path
    from tnb.study.corpora.synthetic import write_sources

    folder, params = Path(snakemake.output.folder), snakemake.params
    sources = write_sources(folder, params.sources, params.topics, params.seed)
    with atomic_path(folder / "sources.json") as scratch:
        scratch.write_text(json.dumps(sources))
