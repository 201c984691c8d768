import numpy as np
import pytest

from tnb.study.analysis.verdicts import ABOVE, AS_PUBLISHED, LEVEL, NOT_ABOVE


@pytest.mark.parametrize(
    ("region", "low", "high", "verdict"),
    [
        (AS_PUBLISHED, 0.47, 0.53, "holds"),
        (AS_PUBLISHED, 0.50, 0.54, "inconclusive"),
        (AS_PUBLISHED, 0.40, 0.46, "fails"),
        (ABOVE, 0.031, 0.06, "holds"),
        (ABOVE, 0.02, 0.06, "inconclusive"),
        (ABOVE, 0.004, 0.008, "fails"),
        (LEVEL, -0.029, 0.029, "holds"),
        (LEVEL, -0.04, 0.02, "inconclusive"),
        (LEVEL, -0.06, -0.04, "fails"),
        (NOT_ABOVE, -0.5, 0.029, "holds"),
        (NOT_ABOVE, np.nan, np.nan, "inconclusive"),
    ],
)
def test_the_rule(region, low, high, verdict):
    assert region.judge(low, high, 0.5) == verdict
