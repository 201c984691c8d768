"""Breakeven along one axis, as in the paper's Figures 4 and 5."""

from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.models.registry import METHODS
from tnb.study.figures import marks
from tnb.study.figures.names import RANKING_TITLES, tick
from tnb.study.figures.slices import along, averages, levels


@style()
def sweep_figure(
    table: pd.DataFrame,
    published: pd.Series | None = None,
    *,
    experiment: str,
    axis: str,
    label: str,
    scale: str = "steps",  # evenly spaced values; or "linear" or "log"
    rankings: Sequence[str] = marks.SIDE_BY_SIDE,
    limits: Sequence[float] | None = (0, 1),
    published_at: Mapping[str, float] | None = None,  # where each method repeats Figure 3
) -> Figure:
    rows, held = along(averages(table, experiment, ranking=list(rankings)), axis)
    values = levels(rows, axis)
    in_steps = scale == "steps" or isinstance(values[-1], str)
    place = {value: index if in_steps else value for index, value in enumerate(values)}
    rows = rows.assign(x=rows[axis].map(place)).sort_values("x", kind="stable")
    rankings = [ranking for ranking in rankings if ranking in set(rows["ranking"])]
    figure, all_axes = marks.panels(len(rankings), 2.35, sharey=True)
    for axes, ranking in zip(all_axes, rankings, strict=True):
        for method, part in rows[rows["ranking"] == ranking].groupby("method", sort=False):
            # Five rounds often lie on top of one.
            dashes = ":" if method == "tnb5" else "-"
            marks.line(axes, part["x"], part, markersize=4.5, ls=dashes, **marks.look(method))
        for method, value in (published_at or {}).items():
            if published is not None and value in place:
                marks.published_marks(axes, place[value], published[method], method)
        if scale == "log" and not in_steps:
            axes.set_xscale("log")
            axes.minorticks_off()
        axes.set_xticks(list(place.values()), list(map(tick, values)))
        if in_steps and sum(len(tick(value)) for value in values) > 20:
            axes.tick_params(axis="x", rotation=90)
        axes.set(xlabel=label, title=RANKING_TITLES[ranking])
    all_axes[0].set(ylabel=marks.BREAKEVEN, ylim=limits)
    marks.note_held(figure, held)
    marks.legend_below(figure, 6)
    return figure


@style()
def label_mix_figure(table: pd.DataFrame) -> Figure:
    """Each method by its labelled positives. The topic's own share is no step on that scale."""
    rows = averages(table, "label_mix", ranking=["exact", "per-token"])
    rows, held = along(rows, "train_positives")
    values = levels(rows, "train_positives")
    counts = [value for value in values if not isinstance(value, str)]
    values = [*counts[::-1], *values[len(counts) :]]
    rows = rows.assign(x=rows["train_positives"].map(values.index)).sort_values("x", kind="stable")
    figure, all_axes = marks.panels(rows["ranking"].nunique(), 2.8, sharey=True)
    for axes, (ranking, shown) in zip(all_axes, rows.groupby("ranking"), strict=True):
        methods = [name for name in METHODS if name in set(shown["method"])]
        for index, method in enumerate(methods):
            part, look = shown[shown["method"] == method], marks.look(method)
            x, steps = part["x"] + 0.07 * (index - (len(methods) - 1) / 2), part["x"] < len(counts)
            axes.plot(x[steps], part["mean"][steps], color=look["color"], lw=1)
            marks.dots(axes, x, part, upright=True, **look)
        names = ["The topic's\nown share" if value == "natural" else value for value in values]
        axes.set_xticks(range(len(values)), list(map(tick, names)))
        axes.set(title=RANKING_TITLES[ranking], xlabel="Positives among the labels", ylabel="")
    all_axes[0].set_ylabel(marks.BREAKEVEN)
    marks.note_held(figure, held)
    marks.legend_beside(figure)
    return figure
