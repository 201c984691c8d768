"""A corpus as the collection of a person who sorts or counts it."""

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.features.embeddings import embed
from tnb.review.learner import Material
from tnb.study.corpora.corpus import Corpus
from tnb.study.seeds import mixed_places

LEAST_ROWS = 3000


def collection_of(corpus: Corpus, most_labels: int) -> tuple[Material, Ints]:
    """The test part, filled up from the training part if it is small; and each row's class."""
    order = np.lexsort([mixed_places(len(corpus.ids)), ~corpus.is_test])
    rows = order[: max(LEAST_ROWS, int(corpus.is_test.sum()))]
    if most_labels >= len(rows):
        raise InputError(f"{most_labels:,} labels leave none of {len(rows):,} rows unlabelled.")
    texts = [corpus.texts[row] for row in rows]
    vectors = embed(texts, None) if corpus.vectors is None else corpus.vectors[rows]
    codes = np.unique(corpus.membership[:, rows].argmax(axis=0), return_inverse=True)[1]
    return Material(texts, vectors, len(rows), {"language": corpus.language}), codes
