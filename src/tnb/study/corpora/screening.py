"""Read a collection of which a review team has judged every row, for simulated searches."""

from tnb.core.arrays import Bools
from tnb.core.progress import Reporter
from tnb.io.datasets import Source
from tnb.review.intake import read_rows, relevant_rows
from tnb.study.corpora.entries import CollectionEntry


def read_collection(entry: CollectionEntry) -> tuple[list[str], Bools]:
    """Return the collection's texts, and whether each was judged relevant."""
    source = Source(entry["path"], text=entry["text"], label=entry["label"])
    dataset, labels = read_rows(source, Reporter())
    return dataset.texts or [], relevant_rows(dataset, labels, entry["positive"])
