import numpy as np
import pytest
from scipy import sparse

from tnb.learning.fewlabel import views


@pytest.mark.parametrize("n_classes", [2, 3])
def test_held_out_scores_do_not_flatter_random_labels(n_classes):
    rng = np.random.default_rng(0)
    rows = sparse.csr_matrix(rng.poisson(0.1, (400, 600)).astype(float))
    codes = np.arange(120) % n_classes
    pool, view = rows[120:].tocsc(), views.SvmView(slice(0, 600), 2)
    task = views.TrainingSet(
        np.arange(600), rows[:120], codes, [view], pool, pool.toarray().mean(axis=0)
    )
    rules, held_out, pool_scores = views.cross_validate(task)
    trained = rows[:120] @ rules.weights[:, 0] + rules.intercepts[0]
    assert np.mean(trained.argmax(axis=1) == codes) > 0.95
    assert np.mean(held_out[:, 0].argmax(axis=1) == codes) < 1 / n_classes + 0.15
    np.testing.assert_allclose(pool_scores.mean(axis=0), 0, atol=1e-9)
    assert pool_scores.std() == pytest.approx(0.5 if n_classes == 2 else 1)
