"""Random numbers that depend on what is drawn, never on what was drawn before."""

import hashlib
import json

import numpy as np
from numpy.typing import NDArray


def generator(seed: int, *identity: str | int) -> np.random.Generator:
    digest = hashlib.sha256(json.dumps([seed, *identity]).encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(digest, "big")))


def mixed_places(n_documents: int) -> NDArray[np.int64]:
    """Each document's place in the one shuffled order of its corpus."""
    return generator(0, "order").permutation(n_documents)
