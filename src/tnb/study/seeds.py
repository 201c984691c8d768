"""Random numbers that depend on what is drawn, never on what was drawn before."""

import hashlib
import json

import numpy as np

from tnb.core.arrays import Ints


def generator(seed: int, *identity: str | int) -> np.random.Generator:
    """Return a random generator that depends only on the seed and on what it is to draw.

    `identity` names the draw, for example by its corpus, topic and trial. So a trial gets the same
    numbers in whichever job, thread or order it is run.
    """
    digest = hashlib.sha256(json.dumps([seed, *identity]).encode()).digest()
    return np.random.Generator(np.random.PCG64(int.from_bytes(digest, "big")))


def shuffled_positions(n_documents: int) -> Ints:
    """Return each document's position in a fixed shuffle of a corpus of this size.

    The shuffle depends on the size alone, and not on the study's seed.
    """
    return generator(0, "order").permutation(n_documents)
