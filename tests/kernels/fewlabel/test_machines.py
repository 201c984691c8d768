import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from tnb.core.arrays import SparseRows
from tnb.kernels.fewlabel.machines import apply_machines, fit_machines


@pytest.mark.parametrize("n_machines", [3, 19])
def test_each_machine_is_liblinears_svm(n_machines):
    rng = np.random.default_rng(0)
    X = rng.poisson(0.5, (40, 12)) / 2
    signs = rng.choice([-1, 1], (40, n_machines)).astype(np.float32)
    costs = rng.choice([0, 1, 3], (40, n_machines)).astype(np.float32)
    variances = rng.uniform(0.1, 1, (12, n_machines)).astype(np.float32)
    rows = SparseRows.from_csr(sparse.csr_matrix(X))
    weights = fit_machines(rows, signs, costs, variances, rng.permutation(40 * 500) % 40)
    for machine in range(n_machines):
        scale, kept = np.sqrt(variances[:, machine]), costs[:, machine] > 0
        oracle = LinearSVC(C=0.5, tol=1e-10, dual=False)
        oracle.fit(X[kept] * scale, signs[kept, machine], costs[kept, machine])
        np.testing.assert_allclose(weights[:, machine], oracle.coef_[0] * scale, atol=1e-3)


def test_applying_machines_is_a_product_with_some_columns():
    counts = sparse.csr_matrix(np.random.default_rng(0).poisson(0.2, (600, 80)).astype(float))
    columns, weights = np.array([3, 20, 79]), np.arange(33.0).reshape(3, 11)
    expected = counts.toarray()[:, columns] @ weights
    np.testing.assert_array_equal(apply_machines(counts.tocsc(), columns, weights), expected)
