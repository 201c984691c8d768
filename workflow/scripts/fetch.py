from typing import Any

from tnb.study.workflow.jobs import job

snakemake: Any

with job(snakemake):
    import json
    from pathlib import Path

    from tnb.study.corpora.fetch import fetch_all
    from tnb.study.workflow.layout import data_folders

    config = snakemake.config
    sources, folders = config["sources"], data_folders(config["mirrors"])
    if snakemake.input.generated:
        folders = [Path(snakemake.input.generated[0])]
        sources = json.loads((folders[0] / "sources.json").read_text())
    hint = "To try the workflow without data, add --configfile config/demo.yaml"
    fetch_all(sources, folders, Path(snakemake.output[0]).parents[1], hint, **config["download"])
