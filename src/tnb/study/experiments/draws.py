"""An experiment's draws, and the records that let any program repeat them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tnb.core.arrays import Ints
from tnb.study import ALL_CLASSES
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.design import cells, takes_all_classes
from tnb.study.experiments.records import Record
from tnb.study.experiments.sampling import ClassSampler, Sampler, TooFewDocumentsError
from tnb.study.seeds import mixed_places

DRAW_COLUMNS = ("corpus", "topic", "draw", "trial", "train_ids", "test_ids")
EXPORTED_COLUMNS = ("corpus", "experiment", "setting", *DRAW_COLUMNS[1:])
DOCUMENT_COLUMNS = ("id", "part", "label", "text")


def samplers(
    corpus: Corpus, name: str, grid: Mapping[str, Any], topics: Sequence[str] | None, seed: int
) -> dict[str, Any]:
    """By topic. Without `topics`, the corpus has its own."""
    if takes_all_classes(grid):
        return {ALL_CLASSES: ClassSampler(corpus, name, corpus.classes(topics), seed)}
    return {topic: Sampler(corpus, name, topic, seed) for topic in topics or corpus.studied}


def draw_record(
    corpus: Corpus, sampler: Any, sizes: Any, trial: int, labelled: Ints, pool: Ints
) -> Record:
    def ids(rows: Ints, whole: bool) -> str:
        return "all" if whole else " ".join(corpus.spelt_ids[rows].tolist())

    return dict(zip(DRAW_COLUMNS[:2], sampler.identity, strict=True)) | {
        "draw": sizes.name,
        "trial": trial,
        "train_ids": ids(labelled, sampler.takes_every_label(sizes)),
        "test_ids": ids(pool, len(pool) == np.count_nonzero(corpus.is_test)),
    }


def exported_draws(
    corpus: Corpus, sampler: Any, grid: Mapping[str, Any], trials: Sequence[int]
) -> Iterator[Record]:
    """A record for each setting that can be filled and each trial. No method is run."""
    for setting, cell in cells(grid).items():
        try:
            sizes = sampler.sizes(cell)
        except TooFewDocumentsError:
            continue
        for trial in trials:
            rows = sampler.labelled(sizes, trial), sampler.pool(sizes, trial)
            place = {"experiment": grid["name"], "setting": setting}
            yield {**place, **draw_record(corpus, sampler, sizes, trial, *rows)}


def exported_documents(corpus: Corpus) -> Iterator[Record]:
    """In the order in which estimators get the test rows. Several topics have spaces between."""
    for row in np.argsort(mixed_places(len(corpus.ids))):
        topics = [corpus.topics[index] for index in np.flatnonzero(corpus.membership[:, row])]
        part = "test" if corpus.is_test[row] else "train"
        values = int(corpus.ids[row]), part, " ".join(topics), corpus.texts[row]
        yield dict(zip(DOCUMENT_COLUMNS, values, strict=True))
