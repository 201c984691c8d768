"""How the user's methods stand, in a few lines for the console. No numerical library is loaded."""

import csv
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from tnb.core.wording import plural, round_half_up
from tnb.study.experiments.design import parse_setting
from tnb.study.figures.names import MEASURE_TITLES, setting_in_words

_MOST_RESULTS = 8


def summary_lines(tables: Path) -> list[str]:
    """Return a line for each result in the table of standings, which is in the folder `tables`.

    A result is the first measure of one method in one setting. If there are more than eight, each
    method gets a count of its outcomes instead, so that no result is picked out.
    """
    # The table has the longer name if a user's data set has the shorter one.
    path = tables / "study.standings.csv"
    if not path.exists():
        path = tables / "standings.csv"
    results: dict[tuple[str, ...], dict[str, str]] = {}
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            place = (row["method"], row["corpus"], row["experiment"], row["setting"])
            results.setdefault(place, row)
    if len(results) <= _MOST_RESULTS:
        return [_result_line(row) for row in results.values()]
    outcomes: dict[tuple[str, str], Counter[str]] = {}
    for row in results.values():
        outcomes.setdefault((row["method"], row["corpus"]), Counter())[row["outcome"]] += 1
    return [_count_line(method, corpus, counts) for (method, corpus), counts in outcomes.items()]


def _result_line(row: Mapping[str, str]) -> str:
    """Return a method's score in one setting, and how it stands against its strongest rival."""
    setting = setting_in_words(parse_setting(row["setting"]))
    task = ", ".join(filter(None, [row["experiment"], setting]))
    score = f"{MEASURE_TITLES[row['metric']]} {_number(row['score'])}"
    start = f"{row['method']} on {row['corpus']} ({task}): {score}"
    if not row["rival"]:
        return f"{start}, with no rival."
    rival = f"strongest rival {row['rival']} {_number(row['rival_score'])}"
    lead = f"lead {_number(row['lead'], '+')}"
    if row["low"]:
        lead += f" [{_number(row['low'], '+')}, {_number(row['high'], '+')}]"
    return f"{start}, {rival}, {lead}: {row['outcome']}."


def _count_line(method: str, corpus: str, outcomes: Counter[str]) -> str:
    """Return in how many of a corpus's settings a method has each outcome."""
    counts = ", ".join(f"{outcome} in {count}" for outcome, count in outcomes.most_common())
    settings = plural(outcomes.total(), "setting")
    return f"{method} on {corpus}, against the strongest rival in {settings}: {counts}."


def _number(cell: str, sign: str = "") -> str:
    """Return a table's number to three decimals, rounded as the report rounds it."""
    value = round_half_up(cell)
    return f"{value:{sign}}" if value else str(value)
