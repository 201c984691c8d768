"""Write a build's documents and draws, for methods that the workflow cannot run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.draws import (
    DOCUMENT_COLUMNS,
    EXPORTED_COLUMNS,
    exported_documents,
    exported_draws,
    samplers,
)
from tnb.study.experiments.records import write_records


def export(
    corpora: Mapping[str, Corpus], jobs: Sequence[Sequence[Any]], seed: int, folder: Path
) -> None:
    """Each job is its corpus's name, its grid, its topics and its trials."""
    for name, corpus in corpora.items():
        # Jobs that only add methods to an experiment have the same draws.
        rows = {
            (row["experiment"], row["setting"], row["topic"], row["trial"]): row
            for _, grid, topics, trials in (job for job in jobs if job[0] == name)
            for sampler in samplers(corpus, name, grid, topics, seed).values()
            for row in exported_draws(corpus, sampler, grid, trials)
        }
        write_records(folder / f"{name}.draws.csv", list(rows.values()), EXPORTED_COLUMNS)
        documents = list(exported_documents(corpus))
        # A text with a lone carriage return is quoted only if lines end in one.
        write_records(folder / f"{name}.documents.csv", documents, DOCUMENT_COLUMNS, "\r\n")
