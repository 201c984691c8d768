"""Write every table of a build, and read them back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from tnb.core.atomic import atomic_path
from tnb.study import BENCHMARK, BENCHMARK_STEM, FULL, OWN
from tnb.study.analysis import split_summaries, summaries
from tnb.study.analysis.claims import claims_table
from tnb.study.analysis.effects import reuters_effects_table
from tnb.study.analysis.results import Published, Results, Tables, read_csv, read_trials
from tnb.study.corpora.corpus import Corpus, NumericTable


def build_tables(
    result_files: Sequence[str],
    corpora: Mapping[str, Corpus],
    numeric: Mapping[str, tuple[NumericTable, pd.DataFrame]],
    published: Published,
    build: str = FULL,
) -> Tables:
    """`numeric` holds each table with its per-split results."""
    trials = read_trials(result_files)
    results = Results(trials)
    tables = {name: summaries.means_table(results, name) for name in corpora}
    skipped = [results.skipped]
    for name, (table, splits) in numeric.items():
        tables[name] = split_summaries.scores_table(splits)
        tables[f"{name}_effects"] = split_summaries.effects_table(splits)
        tables[f"{name}_summary"] = split_summaries.summary_table(table)
        tables[f"{name}_classes"] = split_summaries.classes_table(table)
        left_out = splits.loc[splits["skipped"] != "", ["model", "skipped"]]
        place = {"corpus": name, "experiment": "splits", "topic": ""}
        skipped.append(left_out.rename(columns={"model": "setting"}).assign(**place))
    shared = {
        "corpora": summaries.corpora_table(corpora, trials),
        "differences": summaries.differences_table(results),
        "skipped": pd.concat(skipped).rename(columns={"skipped": "reason"}),
    }
    if build == OWN:
        return tables | shared
    if build == BENCHMARK:
        # The benchmark is published beside the study, which has tables of these names.
        shared |= {"reuters": tables.pop("reuters")} if "reuters" in tables else {}
        return tables | {f"{BENCHMARK_STEM}.{name}": table for name, table in shared.items()}
    figure_3, spambase_splits = published.figure_3, numeric["spambase"][1]
    return {
        **tables,
        **shared,
        "claims": claims_table(results, spambase_splits, figure_3, published.post_f1),
        "explanations": summaries.explanations_table(results, figure_3),
        "reuters_effects": reuters_effects_table(results, figure_3),
        "ties": summaries.ties_table(results, trials),
    }


def write_tables(tables: Tables, folder: str | Path) -> None:
    for name, table in tables.items():
        # Adding zero turns the -0.0 that rounding can leave into 0.0.
        numbers = table.select_dtypes("float").round(10).round(4) + 0.0
        with atomic_path(Path(folder, f"{name}.csv")) as scratch:
            table.assign(**numbers).to_csv(scratch, index=False, lineterminator="\n")


def read_tables(folder: str | Path) -> Tables:
    paths = sorted(Path(folder).glob("*.csv"))
    return {path.stem.removeprefix(f"{BENCHMARK_STEM}."): read_csv(path) for path in paths}


def reason_skipped(tables: Tables, data_set: str, figure: Mapping[str, Any]) -> str | None:
    """Why a figure has nothing to show, if the data set was too small for all of its settings."""
    if not data_set:  # it shows several
        return None
    experiment, rows = figure.get("experiment"), tables[figure.get("rows", data_set)]
    skipped = tables["skipped"].set_index(["corpus", "experiment"])["reason"].to_dict()
    ran = rows["experiment"].eq(experiment).any() if "experiment" in rows else len(rows)
    return None if ran else skipped.get((data_set, experiment))
