"""A data set's texts, embedded once for all experiments."""

from pathlib import Path

import numpy as np

from tnb.core.atomic import atomic_path
from tnb.features.encoders.pretrained import PretrainedModel


def embed_texts(texts: list[str], target: Path, threads: int) -> None:
    """Each data set has a cache of its own, so that jobs share no file."""
    vectors = PretrainedModel(cache=target.with_suffix(".cache"), threads=threads).encode(texts)
    with atomic_path(target) as scratch:
        np.save(scratch, vectors)
