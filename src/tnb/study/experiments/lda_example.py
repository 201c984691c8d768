"""The post's two-dimensional illustration of LDA."""

import numpy as np
import pandas as pd

from tnb.kernels.gaussian.splits import resubstitution, score_splits
from tnb.study.seeds import generator

_POINTS_PER_GROUP = 50
_COVARIANCE = [[2, -1], [-1, 2]]


def lda_example(seed: int) -> pd.DataFrame:
    codes = np.repeat([0, 1], _POINTS_PER_GROUP)
    noise = generator(seed, "lda example").standard_normal((len(codes), 2))
    points = 2 * codes[:, None] + noise @ np.linalg.cholesky(_COVARIANCE).T
    scores = score_splits(*resubstitution(points, codes), ["lda"])
    groups = np.array(["(0, 0)", "(2, 2)"])[codes]
    return pd.DataFrame(points, columns=["x1", "x2"]).assign(
        group=groups, log_odds=scores["lda"][0]
    )
