"""The figures that the two sources report, from data/published."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from tnb.study.analysis.results import read_csv


class Published(NamedTuple):
    figure_3: pd.DataFrame  # indexed by topic
    post_f1: pd.DataFrame
    post_summary: pd.DataFrame

    @classmethod
    def load(cls, folder: str | Path) -> "Published":
        names = ("branson_figure3.csv", "quinn_f1.csv", "quinn_summary.csv")
        figure_3, post_f1, post_summary = (read_csv(Path(folder, name)) for name in names)
        return cls(figure_3.set_index("topic"), post_f1, post_summary)
