import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from tnb.core.arrays import SparseRows
from tnb.learning.svm import fit_weighted_svm


def test_the_weighted_svm_is_scikit_learns():
    random = np.random.default_rng(0)
    words = sparse.random(60, 25, 0.2, "csr", np.float32, random_state=0)
    vectors = random.normal(size=(60, 4)).astype(np.float32)
    is_positive = random.integers(3, size=60) == 0
    weights = random.uniform(0.3, 2, 60)
    fitted = fit_weighted_svm(SparseRows.from_csr(words), vectors, is_positive, weights)
    whole = np.hstack([words.toarray(), vectors]).astype(float)
    peer = LinearSVC(tol=1e-10, dual=False).fit(whole, is_positive, weights)
    assert fitted == pytest.approx(np.r_[peer.coef_[0], peer.intercept_], abs=1e-4)
