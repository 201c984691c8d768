"""Tables that set the headline numbers and verdicts of all variations beside the baseline's."""

from collections.abc import Iterator

import pandas as pd

from tnb.models.registry import METHODS
from tnb.study import BASELINE
from tnb.study.analysis.variations import NOT_JUDGED, with_baseline_as_rows
from tnb.study.analysis.verdicts import INCONCLUSIVE
from tnb.study.experiments.design import RANKINGS
from tnb.study.figures.selection import keep_present
from tnb.study.latex.typesetting import Cell, Table
from tnb.study.latex.wording import GAP, Context, method_label, number, ranking_words, sentences

_SHORT_VERDICTS = {INCONCLUSIVE: "inconcl."}
_CHANGED = "Bold and * mark a changed verdict."
_SIDES = "“Above” and “below” mean that a claim fails on that side of the published value."


def variation_tables(stem: str, table: pd.DataFrame, context: Context) -> Iterator[Table]:
    """Yield a table for each ranking, with a column for the baseline and for each variation.

    The first ranking, which is the exact one if that was run, has the plain name `stem`.
    """
    shown = [name for name, method in METHODS.items() if method.shown]
    is_wanted = (table["kind"] == "claim") | table["id"].isin(shown)
    was_run = table["baseline_measured"].notna()
    rows = with_baseline_as_rows(table[is_wanted & was_run])
    for index, ranking in enumerate(keep_present(RANKINGS, rows["ranking"])):
        name = f"{stem}.{ranking}" if index else stem
        yield _table_of_ranking(name, rows[rows["ranking"] == ranking], stem, context)


def _table_of_ranking(name: str, rows: pd.DataFrame, stem: str, context: Context) -> Table:
    """Return the table of one ranking's rows, which has the headline numbers above the claims."""
    body = [
        [Cell(_title(runs.iloc[0])), *(_cell(run) for _, run in runs.iterrows())]
        for _, runs in rows.groupby(["kind", "id"], sort=False)
    ]
    variations = [run for run in rows["variation"].unique() if run != BASELINE]
    changes = "; ".join(f"{run}: {context.variations[run]}" for run in variations)
    caption = sentences(
        f"Mean breakeven points on {context.title('reuters')} and the paper's claims, in the "
        f"baseline and under each variation.",
        f"The variations are {changes}.",
        f"Ranking: {ranking_words(rows['ranking'].iloc[0])}.",
        _CHANGED if rows["verdict_changed"].any() else "",
        _SIDES if rows["side"].ne("").any() else "",
        f"Each claim's value is defined in claims.csv, and {stem}.csv has the intervals.",
    )
    return Table(
        name=name,
        caption=caption,
        header=["Method or claim", BASELINE.capitalize(), *variations],
        rows=body,
        rule_before=rows.loc[rows["kind"] == "headline", "id"].nunique(),
    )


def _title(row: pd.Series) -> str:
    """Return a method's name, or a claim's words with any published value that it is held to."""
    if row["kind"] == "headline":
        return method_label(row["id"])
    if pd.isna(row["published"]):
        return str(row["claim"])
    return f"{row['claim'].removesuffix('.')} ({number(row['published'])})."


def _cell(row: pd.Series) -> Cell:
    """Return a value in one run, with a claim's verdict as its detail."""
    if pd.isna(row["measured"]):
        return Cell(GAP, NOT_JUDGED)
    value = number(row["measured"])
    if row["note"]:
        return Cell(value, "not varied")
    verdict = row["side"] or _SHORT_VERDICTS.get(row["verdict"], row["verdict"])
    if row["verdict_changed"]:
        return Cell(value, f"{verdict}*", bold=True)
    return Cell(value, verdict)
