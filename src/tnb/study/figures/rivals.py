"""Every method side by side: in each setting of one experiment, or on each corpus."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.models.registry import METHODS
from tnb.study.analysis.standings import commonest_class_accuracy, valid_averages
from tnb.study.experiments.design import parse_setting
from tnb.study.figures import marks
from tnb.study.figures.names import MEASURE_TITLES, in_words

_COLUMNS, _MOST_PANELS = 4, 12


@style()
def comparison_figure(
    table: pd.DataFrame, corpora: pd.DataFrame, *, experiment: str, measures: Sequence[str]
) -> Figure:
    """A panel for each setting, with a dot for each method and measure."""
    rows = _averages(table, experiment)
    measures = [measure for measure in measures if measure in set(rows["metric"])]
    settings = sorted(rows["setting"].unique(), key=_in_order)
    figure, panels, methods = _grid(rows, len(settings[:_MOST_PANELS]), _columns(settings))
    _name_series(panels[0], [MEASURE_TITLES[measure] for measure in measures])
    for axes, setting in zip(panels, settings, strict=False):
        here = rows[rows["setting"] == setting]
        _draw(axes, [here[here["metric"] == measure] for measure in measures], methods)
        if "accuracy" in measures:
            _mark_commonest_class(axes, corpora, rows["corpus"].iloc[0])
        axes.set_title(in_words(parse_setting(setting)).replace(", ", ",\n"))
    if len(settings) > _MOST_PANELS:
        figure.suptitle(f"The first {_MOST_PANELS} of {len(settings)} settings", fontsize=9)
    marks.legend_below(figure)
    return figure


@style()
def overview_figure(
    tables: Mapping[str, pd.DataFrame], *, compared: Sequence[Mapping[str, Any]], view: str
) -> Figure:
    """A panel for each corpus, with a dot for each method and number of labels."""
    cases = []
    for case in compared:
        rows, measure = _averages(tables[case["corpus"]], case["experiment"]), case["views"][view]
        rows = rows[rows["metric"] == measure["metric"]]
        parts = [rows[rows["setting"] == setting] for setting in measure["settings"]]
        if any(map(len, parts)):
            cases.append((case, measure["metric"], parts))
    if not cases:
        return marks.notice("Not drawn, since every setting was skipped.")
    everything = pd.concat([part for *_, parts in cases for part in parts])
    figure, panels, methods = _grid(everything, len(cases))
    most = max(len(parts) for *_, parts in cases)
    _name_series(panels[0], ["Fewer labels", "More labels"][:most])
    for axes, (case, metric, parts) in zip(panels, cases, strict=True):
        _draw(axes, parts, methods)
        if metric == "accuracy":
            _mark_commonest_class(axes, tables["corpora"], case["corpus"])
        axes.set_title(marks.short(case["title"]).replace(", ", ",\n"))
        axes.set_xlabel(MEASURE_TITLES[metric], labelpad=1, fontsize=8)
    marks.legend_below(figure)
    return figure


def _averages(table: pd.DataFrame, experiment: str) -> pd.DataFrame:
    return valid_averages(table[table["experiment"] == experiment])


def _in_order(setting: str) -> list[tuple[bool, Any]]:
    return [(isinstance(value, str), value) for value in parse_setting(setting).values()]


def _columns(settings: Sequence[str]) -> int:
    """One for each value of the last axis, so that a line of panels differs in that alone."""
    values = {setting.rpartition(";")[2] for setting in settings}
    return len(values) if 1 < len(values) <= _COLUMNS < len(settings) else _COLUMNS


def _grid(
    rows: pd.DataFrame, count: int, columns: int = _COLUMNS
) -> tuple[Figure, list[Axes], list[str]]:
    methods = [name for name in METHODS if name in set(rows["method"])]
    columns = min(count, columns)
    lines = -(-count // columns)
    height = min(0.3 + lines * (0.75 + 0.2 * len(methods)), marks.PAGE_HEIGHT)
    figure = Figure(figsize=(marks.WIDTH, height))
    panels = list(figure.subplots(lines, columns, sharey=True, squeeze=False).flat)
    for spare in panels[count:]:
        spare.remove()
    marks.name_rows(panels[0], [METHODS[name].label for name in methods])
    for axes in panels[:count:columns]:
        for label, name in zip(axes.get_yticklabels(), methods, strict=True):
            label.set_fontweight("bold" if METHODS[name].is_users else "normal")
    return figure, panels[:count], methods


def _draw(axes: Axes, series: Sequence[pd.DataFrame], methods: Sequence[str]) -> None:
    """The first series has filled dots and the second hollow ones, a little below."""
    for index, rows in enumerate(series):
        for row in rows.itertuples():
            y = methods.index(row.method) + 0.3 * (index - (len(series) - 1) / 2)
            colour = marks.look(row.method)["color"]
            axes.hlines(y, row.ci_low, row.ci_high, color=colour, lw=1.2)
            axes.plot(row.mean, y, clip_on=False, **_dot(index, colour))
    axes.set_xlim(0, 1)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "", "0.5", "", "1"])


def _mark_commonest_class(axes: Axes, corpora: pd.DataFrame, corpus: str) -> None:
    if (accuracy := commonest_class_accuracy(corpora, corpus)) is not None:
        name = "Accuracy of always naming the commonest class"
        axes.axvline(accuracy, color=marks.BLACK, ls=":", lw=1, label=name)


def _dot(index: int, colour: str) -> dict[str, Any]:
    return {"marker": "o", "ms": 4, "ls": "", "color": colour, "mfc": "white" if index else colour}


def _name_series(axes: Axes, names: Sequence[str]) -> None:
    for index, name in enumerate(names):
        axes.plot([], [], label=name, **_dot(index, marks.BLACK))
