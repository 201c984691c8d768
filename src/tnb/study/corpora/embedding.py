"""Embed a data set's texts, once for all experiments."""

from pathlib import Path

import numpy as np

from tnb.core.atomic import atomic_path
from tnb.features.encoders.pretrained import PretrainedModel


def embed_texts(texts: list[str], target: Path, threads: int) -> None:
    """Embed the texts with the default pretrained model, and save them as the .npy file `target`.

    The model's cache of vectors lies beside the target, so that jobs share no file.
    """
    model = PretrainedModel(cache=target.with_suffix(".cache"), threads=threads)
    vectors = model.encode(texts)
    with atomic_path(target) as scratch:
        np.save(scratch, vectors)
