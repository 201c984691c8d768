"""Draw one planned figure. Any failure fails its job."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tnb.core.figure_style import save
from tnb.study import AVERAGE
from tnb.study.analysis.results import Published, read_csv
from tnb.study.analysis.tables import read_tables, reason_skipped
from tnb.study.figures.marks import notice


def draw_figure(data_set: str, entry: Mapping[str, Any], files: Any, seed: int, path: str) -> None:
    """`files` are the job's inputs. Only the public data sets are drawn with published values."""
    tables, sources = read_tables(files.tables), Published.load(Path(files.published[0]).parent)
    if reason := reason_skipped(tables, data_set, entry):
        return save(notice(f"Not drawn, since every setting was skipped: {reason}."), path)
    means, differences, figure_3 = tables.get(data_set), tables["differences"], sources.figure_3
    inputs: dict[str, Any] = tables | {"tables": tables, "means": means, "seed": seed}
    inputs["differences"] = differences[differences["corpus"] == data_set]
    inputs["splits"] = read_csv(files.splits[0]) if files.splits else None
    inputs["post_f1"] = sources.post_f1 if data_set == "spambase" else None
    inputs["figure_3"] = inputs["average"] = None
    if data_set == "reuters" and means is not None:
        # The published average is comparable only if ours is over the same topics.
        same = set(means.loc[means["experiment"] == "topics", "topic"]) == set(figure_3.index)
        inputs["figure_3"] = figure_3 if same else figure_3.drop(AVERAGE)
        inputs["average"] = figure_3.loc[AVERAGE] if same else None
    draw = resolve_name(f"tnb.study.figures.{entry['draw']}")
    save(draw(*(inputs[name] for name in entry["from"]), **entry.get("with", {})), path)
