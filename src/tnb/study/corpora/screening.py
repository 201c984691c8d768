"""Read a collection of which a review team has judged every row, for simulated searches."""

from tnb.core.arrays import Bools
from tnb.core.progress import Reporter
from tnb.io.datasets import DataSource
from tnb.review.importing.reading import read_texts_and_labels, true_relevance
from tnb.study.corpora.entries import CollectionEntry


def read_collection(entry: CollectionEntry) -> tuple[list[str], Bools]:
    """Return the collection's texts, and whether each was judged relevant."""
    source = DataSource(entry["path"], text=entry["text"], label=entry["label"])
    dataset, labels = read_texts_and_labels(source, Reporter())
    return dataset.texts or [], true_relevance(dataset, labels, entry["positive"])
