"""Read a collection of which a review team has judged every row, for simulated searches."""

from tnb.core.arrays import Bools
from tnb.core.progress import Reporter
from tnb.io.datasets import DataSource
from tnb.review.importing.reading import read_texts_and_labels, true_relevance
from tnb.study.corpora.entries import CollectionEntry


def read_collection(entry: CollectionEntry) -> tuple[list[str], Bools]:
    """Read a collection's file, and return its texts and whether each was judged relevant.

    A row is relevant if it has the entry's `positive` label. `InputError` is raised if a row has no
    label, or if fewer than two rows are relevant or fewer than two are not.
    """
    source = DataSource(entry["path"], text=entry["text"], label=entry["label"])
    dataset, labels = read_texts_and_labels(source, Reporter())
    return dataset.texts or [], true_relevance(dataset, labels, entry["positive"])
