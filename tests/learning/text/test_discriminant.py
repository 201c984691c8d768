import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from stand_ins import unit_points

from tnb.learning.text.discriminant import fit_discriminant


def test_the_discriminant_of_hard_labels_is_a_shrunken_lda():
    rows, codes = unit_points(0, 90), np.arange(90) % 3
    weights, intercepts = fit_discriminant(rows, np.eye(3)[codes])

    class Shrunken:
        def fit(self, X):
            self.covariance_ = np.cov(X.T, bias=True) + X.var(axis=0).mean() * np.eye(6)

    library = LinearDiscriminantAnalysis("lsqr", covariance_estimator=Shrunken())
    expected = library.fit(rows.astype(float), codes).decision_function(rows) + np.log(3)
    assert rows @ weights + intercepts == pytest.approx(expected, abs=1e-4)
