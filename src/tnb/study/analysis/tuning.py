"""The table of what was tuned, and the results on which claims may still be judged."""

from collections.abc import Sequence

import pandas as pd

from tnb.study.analysis.results import read_csv
from tnb.study.experiments.records import TUNING_COLUMNS

TUNING_TABLE = "study.tuning"
_SETTING_KEYS = ["corpus", "experiment", "setting", "method"]


def tuning_table(paths: Sequence[str], trials: pd.DataFrame) -> pd.DataFrame:
    """Return the development scores in these files, for the settings that `trials` has."""
    scored = [table[table["skipped"] == ""] for table in map(read_csv, paths)]
    scored = [table[list(TUNING_COLUMNS)] for table in scored if len(table)]
    if not scored:
        return pd.DataFrame(columns=TUNING_COLUMNS)
    table = pd.concat(scored).merge(trials[_SETTING_KEYS].drop_duplicates())
    # The blank cells of a skipped setting have made floats of the whole numbers.
    counts = ["development_rows", "development_trials", "development_topics"]
    counts += ["labels", "test_copies"]
    return table.astype(dict.fromkeys(counts, int) | {"chosen": bool, "fewer_labels": bool})


def untuned_trials(trials: pd.DataFrame, tuning: pd.DataFrame) -> pd.DataFrame:
    """Return the per-trial results without those that a method gave with tuned parameters.

    The paper tunes nothing, so its claims are judged on these alone.
    """
    tuned = pd.MultiIndex.from_frame(tuning[_SETTING_KEYS])
    return trials[~pd.MultiIndex.from_frame(trials[_SETTING_KEYS]).isin(tuned)]
