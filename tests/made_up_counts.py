"""Word counts in known classes, for the tests of the few-label classifier."""

import numpy as np
from scipy import sparse


def made_up(shares, per_class, n_rows=600, seed=0):
    """Counts, true classes, and labels that are -1 for all but a few rows of each class."""
    rng = np.random.default_rng(seed)
    truth = rng.choice(len(shares), n_rows, p=shares)
    own = rng.dirichlet(np.full(400, 0.1), len(shares))
    rates = 0.6 * rng.dirichlet(np.ones(400)) + 0.4 * own[truth]
    counts = rng.poisson(rates * rng.uniform(10, 40, (n_rows, 1))).astype(float)
    y = np.full(n_rows, -1)
    for code, size in enumerate(np.broadcast_to(per_class, len(shares))):
        y[np.flatnonzero(truth == code)[:size]] = code
    return sparse.csr_matrix(counts), truth, y
