import numpy as np
import pytest
from scipy import sparse

from tnb.learning.fewlabel import features


@pytest.fixture(scope="module")
def subjects():
    """Counts of four subjects that share no word, and each row's subject."""
    rng = np.random.default_rng(0)
    subject = np.arange(600) % 4
    rates = 0.8 * (np.arange(80) // 20 == subject[:, None])
    return sparse.csr_matrix(rng.poisson(rates).astype(float)), subject


@pytest.fixture(scope="module")
def featurizer(subjects):
    return features.fit_featurizer(subjects[0])
