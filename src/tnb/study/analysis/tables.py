"""Make the tables of a build from its results, write them, and read them back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from tnb.core.atomic import atomic_path
from tnb.study import BENCHMARK, BENCHMARK_STEM
from tnb.study.analysis import split_summaries, summaries
from tnb.study.analysis.claims import claims_table
from tnb.study.analysis.effects import reuters_effects_table
from tnb.study.analysis.results import Published, Results, Tables, read_csv
from tnb.study.corpora.corpus import Corpus, NumericTable

_DECIMALS = 4
# Rounding here first keeps noise in the last bits from deciding which way a half goes.
_NOISE_FREE_DECIMALS = 10


@dataclass
class Tabulation:
    """The tables of some of a build's experiments, and the settings that those had to skip."""

    tables: Tables  # by the name of the file
    # Each has the columns corpus, experiment, setting and topic, and the reason in `skipped`.
    skipped: list[pd.DataFrame] = field(default_factory=list)

    @classmethod
    def join(cls, parts: Iterable["Tabulation"]) -> "Tabulation":
        """Return one tabulation with the tables and the skipped settings of all the parts."""
        joined = cls({})
        for part in parts:
            joined.tables |= part.tables
            joined.skipped += part.skipped
        return joined

    def all_tables(self, build: str) -> Tables:
        """Return the tables, and one more that lists every skipped setting with its reason."""
        skipped = pd.concat(self.skipped).rename(columns={"skipped": "reason"})
        return self.tables | {_name_in_build("skipped", build): skipped}


def grid_tables(
    trials: pd.DataFrame,
    corpora: Mapping[str, Corpus],
    spambase_splits: pd.DataFrame | None,
    published: Published,
    build: str,
) -> Tabulation:
    """Return the means on each corpus and the paired differences, from the per-trial results.

    Given the per-split results on Spambase too, add the tables that judge the sources' claims.
    """
    results = Results(trials)
    tables = {}
    for corpus in corpora:
        name = _name_in_build(corpus, build) if corpus == "reuters" else corpus
        tables[name] = summaries.means_table(results, corpus)
    tables[_name_in_build("corpora", build)] = summaries.corpora_table(corpora, trials)
    tables[_name_in_build("differences", build)] = summaries.differences_table(results)
    if spambase_splits is not None:
        figure_3 = published.figure_3
        tables["claims"] = claims_table(results, spambase_splits, figure_3, published.post_f1)
        tables["explanations"] = summaries.explanations_table(results, figure_3)
        tables["reuters_effects"] = reuters_effects_table(results, figure_3)
        tables["ties"] = summaries.ties_table(results, trials)
    return Tabulation(tables, skipped=[results.skipped])


def split_tables(name: str, table: NumericTable, splits: pd.DataFrame) -> Tabulation:
    """Return a numeric table's scores and effects over `splits`, and its columns and classes."""
    tables = {
        name: split_summaries.scores_table(splits),
        f"{name}_effects": split_summaries.effects_table(splits),
        f"{name}_summary": split_summaries.summary_table(table),
        f"{name}_classes": split_summaries.classes_table(table),
    }
    skipped_models = splits.loc[splits["skipped"] != "", ["model", "skipped"]]
    skipped_settings = skipped_models.rename(columns={"model": "setting"})
    skipped = skipped_settings.assign(corpus=name, experiment="splits", topic="")
    return Tabulation(tables, skipped=[skipped])


def write_tables(tables: Tables, folder: str | Path) -> None:
    """Write each table into the folder as NAME.csv, with its numbers rounded to four decimals."""
    for name, table in tables.items():
        rounded = table.select_dtypes("float").round(_NOISE_FREE_DECIMALS).round(_DECIMALS)
        # Adding zero turns the -0.0 that rounding can leave into 0.0.
        rounded += 0.0
        with atomic_path(Path(folder, f"{name}.csv")) as scratch:
            table.assign(**rounded).to_csv(scratch, index=False, lineterminator="\n")


def read_tables(folder: str | Path) -> Tables:
    """Return the tables in a build's folder, by their names without the benchmark's prefix."""
    paths = sorted(Path(folder).glob("*.csv"))
    return {path.stem.removeprefix(f"{BENCHMARK_STEM}."): read_csv(path) for path in paths}


def reason_skipped(
    tables: Tables, data_set: str, experiment: str | None, table_name: str | None = None
) -> str | None:
    """Return why every setting of an experiment was skipped on a data set, or None if some ran.

    The results are looked for in the table `table_name`, by default the data set's own. An empty
    `data_set` stands for several, and gives None.
    """
    if not data_set:
        return None
    rows = tables[table_name or data_set]
    if "experiment" in rows:
        rows = rows[rows["experiment"] == experiment]
    if len(rows):
        return None
    reasons = tables["skipped"].set_index(["corpus", "experiment"])["reason"].to_dict()
    return reasons.get((data_set, experiment))


def _name_in_build(name: str, build: str) -> str:
    """Return the file name of a table that both the study and the benchmark have.

    The benchmark's gets a prefix, since the two are published in one folder.
    """
    return f"{BENCHMARK_STEM}.{name}" if build == BENCHMARK else name
