"""Made-up results on Reuters that bear out every claim of the paper."""

import numpy as np
import pandas as pd
from paths import ROOT

from tnb.study.analysis.results import Published, Results
from tnb.study.experiments.design import RANKINGS

PUBLISHED = Published.load(ROOT / "data/published")
TOPICS = ["earn", "acq", "grain", "trade", "wheat", "corn"]
# Results that bear every claim out: (experiment, setting, method) to the values on earn and corn.
# The other topics lie evenly between.
AS_CLAIMED = {
    ("topics", "default", "nb"): (0.905, 0.506),
    ("topics", "default", "tnb"): (0.963, 0.821),
    **{("shift", "train_positives=50", method): (0.9, 0.9) for method in ("tnb", "tnb5")},
    ("shift", "train_positives=50", "nb"): (0.7, 0.7),
    ("shift", "train_positives=10", "nb"): (0.68, 0.68),
    ("shift", "train_positives=10", "tnb"): (0.75, 0.75),
    ("shift", "train_positives=10", "tnb5"): (0.85, 0.85),
    **{("test_size", f"test_size={size}", "tnb"): (0.8, 0.8) for size in (206, 3299)},
    ("weights", "train_weight=0", "tnb"): (0.8, 0.8),
    ("weights", "train_weight=1", "tnb"): (0.5, 0.5),
    ("weights", "train_weight=1", "nb"): (0.55, 0.55),
    ("iterations", "rounds=1", "tnb"): (0.8, 0.8),
    ("iterations", "rounds=5", "tnb"): (0.9, 0.9),
}
FIGURE_3 = PUBLISHED.figure_3.copy()
for name in ("nb", "tnb"):
    FIGURE_3.loc[TOPICS, name] = np.linspace(*AS_CLAIMED["topics", "default", name], len(TOPICS))


def results_of(values, trials=12):
    """Return results with a little noise around values that are given as in `AS_CLAIMED`."""
    random = np.random.default_rng(0)
    rows = [
        {"corpus": "reuters", "experiment": experiment, "setting": setting, "method": method}
        | {"topic": topic, "trial": trial, "skipped": ""}
        | {f"breakeven:{ranking}": value + random.normal(0, 0.002) for ranking in RANKINGS}
        for (experiment, setting, method), pair in values.items()
        for topic, value in zip(TOPICS, np.linspace(*pair, len(TOPICS)), strict=True)
        for trial in range(trials)
    ]
    return Results(pd.DataFrame(rows))
