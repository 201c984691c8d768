"""Results as they are read back: ours as arrays of topics by trials, and the sources'."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tnb.core.arrays import Floats
from tnb.study.experiments.records import RESULT_COLUMNS

Tables = dict[str, pd.DataFrame]
_TEXT_COLUMNS = (
    *("corpus", "experiment", "setting", "baseline_setting", "topic", "method", "baseline"),
    *("metric", "ranking", "draw", "skipped", "reason", "model", "feature", "class"),
    *("explanation", "id", "source", "claim", "rule", "verdict", "judged_over", "effect"),
)
_NOT_MEASURES = {"trial", "test_size", "test_positives", *_TEXT_COLUMNS}


class NotRunError(LookupError):
    """The config did not produce the results that a claim, figure or finding needs."""


class Key(NamedTuple):
    corpus: str
    experiment: str
    setting: str
    method: str


class Block(NamedTuple):
    topics: list[str]
    measures: dict[str, Floats]  # each is topics by trials

    def of(self, measure: str, topics: Sequence[str] | None = None) -> Floats:
        if measure not in self.measures or not set(topics or ()) <= set(self.topics):
            raise NotRunError(measure)
        rows = [self.topics.index(topic) for topic in topics or self.topics]
        return self.measures[measure][rows]


class Published(NamedTuple):
    """From data/published: what the two sources report, and a recorded run of the paper's tool."""

    figure_3: pd.DataFrame  # indexed by topic
    post_f1: pd.DataFrame
    post_summary: pd.DataFrame
    rainbow: pd.DataFrame

    @classmethod
    def load(cls, folder: str | Path) -> "Published":
        names = ("branson_figure3", "quinn_f1", "quinn_summary", "rainbow_breakeven")
        figure_3, *others = (read_csv(Path(folder, f"{name}.csv")) for name in names)
        return cls(figure_3.set_index("topic"), *others)


def read_csv(source: Any) -> pd.DataFrame:
    """Read one of the study's tables, keeping names such as `NA` and `007` as they are."""
    texts = dict.fromkeys(_TEXT_COLUMNS, object)
    table = pd.read_csv(source, dtype=texts, keep_default_na=False, na_values=[""])
    return table.fillna(dict.fromkeys(texts.keys() & set(table), ""))


def read_trials(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Many result files as one table. Runs of files with one header are parsed together."""
    runs: list[tuple[bytes, list[bytes]]] = []
    for path in paths:
        header, newline, body = Path(path).read_bytes().partition(b"\n")
        if not runs or runs[-1][0] != header:
            runs.append((header, [header + newline]))
        runs[-1][1].append(body)
    tables = [read_csv(BytesIO(b"".join(parts))) for _, parts in runs]
    return pd.concat(tables, ignore_index=True) if runs else pd.DataFrame(columns=RESULT_COLUMNS)


class Results:
    def __init__(self, trials: pd.DataFrame) -> None:
        was_skipped = trials["skipped"] != ""
        places = ["corpus", "experiment", "setting", "topic", "skipped"]
        self.skipped = trials.loc[was_skipped, places].drop_duplicates()
        done = trials[~was_skipped]
        names = sorted(set(done) - _NOT_MEASURES)
        numbers, topic_of = done[names].to_numpy(np.float64), done["topic"].to_numpy()
        trial_of = done["trial"].to_numpy(np.int64)
        groups = done.groupby(list(Key._fields), sort=False).indices
        self.blocks: dict[Key, Block] = {}
        for key, rows in sorted(groups.items(), key=lambda item: item[1][0]):
            codes, topics = pd.factorize(topic_of[rows])
            cube = numbers[rows[np.lexsort((trial_of[rows], codes))]].T
            shaped = zip(names, cube.reshape(len(names), len(topics), -1), strict=True)
            measures = {name: values for name, values in shaped if not np.isnan(values).any()}
            self.blocks[Key(*key)] = Block(list(topics), measures)

    def block(self, *key: str) -> Block:
        if key not in self.blocks:
            raise NotRunError(key)
        return self.blocks[Key(*key)]

    def by_setting(self) -> dict[tuple[str, str, str], dict[str, Block]]:
        """Each setting's methods, which all saw the same draws."""
        settings: dict[tuple[str, str, str], dict[str, Block]] = defaultdict(dict)
        for key, block in self.blocks.items():
            settings[key.corpus, key.experiment, key.setting][key.method] = block
        return settings


def select(table: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows with these values, or with any of them where a list is given. Never empty."""
    for column, value in wanted.items():
        table = table[table[column].isin(value if isinstance(value, list) else [value])]
    if table.empty:
        raise NotRunError(wanted)
    return table
