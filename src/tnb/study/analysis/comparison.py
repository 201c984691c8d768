"""Compare two sets of tables, row by row."""

import subprocess
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from tnb.core.errors import InputError
from tnb.study import BENCHMARK_STEM, is_of_the_benchmark
from tnb.study.analysis.results import Tables, read_csv

_OUTCOMES = ("verdict", "rule", "claim", "reason", "judged_over")
_MOST_LINES_PER_TABLE = 10
# In these, another processor's rounding can move one row and so change the outcome of a trial.
_SLACK = {f"{BENCHMARK_STEM}.{name}.csv": 10 for name in ("searches", "sortings", "counts")}


class Comparison(NamedTuple):
    compared: int
    differences: list[str]


def folder_tables(folder: Path) -> Tables:
    paths = sorted(folder.glob("*.csv"))
    if not paths:
        raise InputError(f"{folder} holds no table. Run the workflow first.")
    return {path.name: _parse(path.read_bytes(), path) for path in paths}


def committed_tables() -> Tables:
    """reports/tables as git has it, since a run has replaced the files in the working tree."""

    def git(*arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout

    try:
        paths = git("ls-tree", "-z", "--name-only", "HEAD", "reports/tables/").decode().split("\0")
        contents = {Path(path): git("show", f"HEAD:./{path}") for path in paths if path}
    except (OSError, subprocess.CalledProcessError):
        contents = {}
    if not contents:
        raise InputError("git has no reports/tables here. Name the folder to compare with.")
    return {path.name: _parse(content, path) for path, content in contents.items()}


def compare_tables(new: Tables, reference: Tables, tolerance: float) -> Comparison:
    """The reference may also hold the other target's tables, as reports/tables does."""
    targets_run, target_of = set(_targets(new).values()), _targets(reference)
    expected = {name: table for name, table in reference.items() if target_of[name] in targets_run}
    differences = [f"{name}: not regenerated" for name in sorted(expected.keys() - new.keys())]
    differences += [
        f"{name}: not in the reference" for name in sorted(new.keys() - expected.keys())
    ]
    shared = sorted(new.keys() & expected.keys())
    for name in shared:
        lines = _differences(new[name], expected[name], tolerance * _SLACK.get(name, 1))
        if (more := len(lines) - _MOST_LINES_PER_TABLE) > 0:
            lines[_MOST_LINES_PER_TABLE:] = [f"and {more} more differences"]
        differences += [f"{name}: {line}" for line in lines]
    return Comparison(len(shared), differences)


def rows_in_common(new: Tables, reference: Tables) -> Tables:
    """The reference, less its tables and corpora that a slice of the run leaves out."""
    run = {corpus for table in new.values() for corpus in table.get("corpus", ())}
    kept = {name: table for name, table in reference.items() if name in new}
    return {n: t[t["corpus"].isin(run)] if "corpus" in t else t for n, t in kept.items()}


def _targets(tables: Tables) -> dict[str, str]:
    """The target that wrote each table."""
    listed = tables.get(f"{BENCHMARK_STEM}.corpora.csv", {"corpus": ()})["corpus"]
    corpora = set(listed) - {"reuters"}  # the table of that name is the study's
    return {name: "benchmark" if is_of_the_benchmark(name, corpora) else "all" for name in tables}


def _parse(content: bytes, path: Path) -> pd.DataFrame:
    try:
        return read_csv(BytesIO(content))
    except ValueError as error:
        raise InputError(f"{path} is not a table of the study: {str(error).strip()}") from None


def _differences(new: pd.DataFrame, reference: pd.DataFrame, tolerance: float) -> list[str]:
    if list(new) != list(reference):
        return [f"columns {', '.join(new)}, not {', '.join(reference)}"]
    if new.empty or reference.empty:
        return [] if len(new) == len(reference) else [f"{len(new)} rows, not {len(reference)}"]
    numbers = list(reference.select_dtypes("number"))
    keys = [name for name in reference if name not in (*numbers, *_OUTCOMES)]
    # Numbering repeated keys makes a duplicated row show up as an extra one.
    sides = [side.assign(_copy=side.groupby(keys).cumcount()) for side in (new, reference)]
    both = pd.merge(*sides, "outer", [*keys, "_copy"], suffixes=("", ":old"), indicator=True)

    def place(row: int) -> str:
        return " / ".join(filter(None, map(str, both.loc[row, keys])))

    lines = [f"{place(row)}: new row" for row in both.index[both["_merge"] == "left_only"]]
    lines += [f"{place(row)}: missing row" for row in both.index[both["_merge"] == "right_only"]]
    both = both[both["_merge"] == "both"]
    for name in (name for name in reference if name not in keys):
        now, before = both[name], both[f"{name}:old"]
        if name in numbers:
            values = pd.to_numeric(now, errors="coerce")
            same = np.isclose(values, before, rtol=0, atol=tolerance + 1e-12, equal_nan=True)
        else:
            same = now == before
        lines += [f"{place(i)}: {name} is {now[i]}, not {before[i]}" for i in both.index[~same]]
    return lines
