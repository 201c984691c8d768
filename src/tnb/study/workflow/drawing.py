"""Draw one planned figure. Any failure fails its job."""

from collections.abc import Callable, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from tnb.figure_style import save
from tnb.study import AVERAGE
from tnb.study.analysis.published import Published
from tnb.study.analysis.results import read_csv
from tnb.study.analysis.tables import read_tables, reason_skipped
from tnb.study.figures.marks import notice


def draw_figure(
    data_set: str, entry: Mapping[str, Any], files: Any, seed: int, target: str
) -> None:
    """`files` are the job's inputs. Only the public data sets are drawn with published values."""
    tables, sources = read_tables(files.tables), Published.load(Path(files.published[0]).parent)
    if reason := reason_skipped(tables, data_set, entry):
        return save(notice(f"Not drawn, since every setting was skipped: {reason}."), target)
    means = tables[data_set]

    def figure_3() -> Any:
        """The published values, less their average unless ours is over the same topics."""
        ours, printed = set(means.loc[means["experiment"] == "topics", "topic"]), sources.figure_3
        return printed if ours == set(printed.index) else printed.drop(AVERAGE)

    inputs: dict[str, Callable[[], Any]] = {
        "means": lambda: means,
        "differences": lambda: tables["differences"].loc[lambda rows: rows["corpus"] == data_set],
        "ties": lambda: tables["ties"],
        "explanations": lambda: tables["explanations"],
        "splits": lambda: read_csv(files.splits[0]),
        "figure_3": lambda: figure_3() if data_set == "reuters" else None,
        "average": lambda: figure_3().T.get(AVERAGE) if data_set == "reuters" else None,
        "post_f1": lambda: sources.post_f1 if data_set == "spambase" else None,
        "seed": lambda: seed,
    }
    draw = resolve_name(f"tnb.study.figures.{entry['draw']}")
    save(draw(*(inputs[name]() for name in entry["from"]), **entry.get("with", {})), target)
