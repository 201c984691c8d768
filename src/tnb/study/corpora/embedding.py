"""A corpus's documents and the names of its classes, embedded once for all experiments."""

from pathlib import Path

import numpy as np

from tnb.atomic import atomic_path
from tnb.features.pretrained import PretrainedModel
from tnb.study.corpora.corpus import Corpus, class_words


def embed_corpus(corpus: Corpus, target: str, cache: Path, threads: int) -> None:
    """The names come last. Each corpus has a cache of its own, so that jobs share no file."""
    texts = [*corpus.texts, *map(class_words, corpus.topics)]
    vectors = PretrainedModel(cache=cache, threads=threads).encode(texts)
    with atomic_path(target) as scratch:
        np.save(scratch, vectors)
