"""Breakeven topic by topic, and method by method."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.figure_style import style
from tnb.models.registry import METHODS
from tnb.study.analysis.results import NotRunError, select
from tnb.study.experiments.design import DEFAULT_SETTING
from tnb.study.figures import marks
from tnb.study.figures.slices import averages
from tnb.study.figures.sweeps import SIDE_BY_SIDE


@style()
def topics_figure(table: pd.DataFrame, published: pd.DataFrame | None = None) -> Figure:
    """The paper's Figure 3. `published` is indexed by topic."""
    methods = ["nb", "tnb"]
    rows = _breakevens(table, "topics", method=methods, ranking=list(SIDE_BY_SIDE))
    topics = marks.readable_topics(rows["topic"])
    rankings = [ranking for ranking in SIDE_BY_SIDE if ranking in set(rows["ranking"])]
    figure, all_axes = marks.panels(len(rankings), _height(topics), sharey=True)
    for axes, ranking in zip(all_axes, rankings, strict=True):
        offsets = _dots_by_topic(axes, rows[rows["ranking"] == ranking], topics, methods)
        for method, offset in offsets.items() if published is not None else ():
            values = published[method].reindex(topics)  # type: ignore[index]
            marks.published_marks(axes, values, np.arange(len(topics)) + offset, method)
        axes.set(title=marks.RANKING_TITLES[ranking], xlabel=marks.BREAKEVEN, xlim=(0, 1))
    all_axes[0].set_ylabel(marks.topic_label(rows["topic"]))
    marks.legend_below(figure)
    return figure


@style()
def fewlabel_figure(table: pd.DataFrame, differences: pd.DataFrame, experiment: str) -> Figure:
    """Each method's breakeven on each topic, and FewLabel's paired lead over the others."""
    methods = ["nb", "tnb", "svm", "fewlabel"]
    rows = _breakevens(table, experiment, method=methods, ranking="exact")
    wanted = {"corpus": rows["corpus"].iloc[0], "method": "fewlabel", "ranking": "exact"}
    leads = _breakevens(differences, experiment, baseline=methods, **wanted)
    topics = marks.readable_topics(rows["topic"])
    figure, (left, right) = marks.panels(2, _height(topics), sharey=True)
    _dots_by_topic(left, rows, topics, methods)
    _dots_by_topic(right, leads.assign(method=leads["baseline"]), topics, methods)
    right.axvline(0, color=marks.BLACK, lw=0.8)
    left.set(title="Each method", xlabel="Breakeven, exact", xlim=(0, 1))
    left.set_ylabel(marks.topic_label(rows["topic"]))
    right.set(title="FewLabel's lead over each", xlabel="Paired difference in breakeven")
    marks.legend_below(figure)
    return figure


@style()
def methods_figure(table: pd.DataFrame) -> Figure:
    """Every method's average, under the ceilings set by training on all labels."""
    wanted = {"setting": DEFAULT_SETTING, "ranking": "exact"}
    rows = averages(table, "topics", **wanted).set_index("method")
    methods = [name for name, method in METHODS.items() if method.shown and name in rows.index]
    figure, (axes,) = marks.panels(1, _height(methods))
    for row, method in enumerate(methods):
        marks.dots(axes, [row], rows.loc[[method]], **marks.look(method) | {"label": None})
    with suppress(NotRunError):
        for ceiling in averages(table, "ceilings", **wanted).itertuples():
            look = marks.look(ceiling.method)
            name = f"{look['label']} on all training labels"
            axes.axvline(ceiling.mean, color=look["color"], ls="--", lw=1, label=name)
        marks.legend_below(figure)
    marks.name_rows(axes, [marks.look(method)["label"] for method in methods])
    axes.set(xlabel="Average breakeven, exact", ylabel="Method", xlim=(0, 1))
    return figure


@style()
def sensitivity_figure(table: pd.DataFrame, published: pd.Series | None = None) -> Figure:
    """TNB against NB for every choice of preprocessing and smoothing."""
    rows = averages(table, "sensitivity", method=["nb", "tnb"], ranking=["exact", "per-token"])
    figure, all_axes = marks.panels(rows["ranking"].nunique(), 3.5, sharey=True)
    colours = [marks.BLUE, marks.ORANGE, marks.GREEN, marks.PURPLE, marks.SKY]
    for axes, (ranking, part) in zip(all_axes, rows.groupby("ranking"), strict=True):
        groups = part.groupby("smoothing") if "smoothing" in part else [(None, part)]
        for index, (smoothing, group) in enumerate(groups):
            nb, tnb = (select(group, method=m).set_index("setting") for m in ("nb", "tnb"))
            colour = colours[index % len(colours)]
            name = "Each choice" if smoothing is None else f"Smoothing {smoothing:g}"
            axes.vlines(nb["mean"], tnb["ci_low"], tnb["ci_high"], color=colour, lw=0.8)
            marks.dots(axes, tnb["mean"], nb, color=colour, marker="os^Dv"[index % 5], label=name)
        axes.axline((0, 0), slope=1, color=marks.BLACK, lw=0.8, label="No gain")
        if published is not None:
            marks.published_marks(axes, published["nb"], published["tnb"], "tnb")
        low = min(0.3, rows["ci_low"].min() - 0.02)
        limits = (low, max(0.85, rows["ci_high"].max() + 0.02))
        axes.set(title=marks.RANKING_TITLES[ranking], xlabel="NB's breakeven")
        axes.set(xlim=limits, ylim=limits)
    all_axes[0].set_ylabel("TNB's breakeven")
    marks.legend_below(figure, 5)
    return figure


def _breakevens(table: pd.DataFrame, experiment: str, **wanted: object) -> pd.DataFrame:
    return select(
        table, experiment=experiment, setting=DEFAULT_SETTING, metric="breakeven", **wanted
    )


def _height(rows: Sequence[str]) -> float:
    return 1.2 + len(rows) * (0.24 if len(rows) < 15 else 0.16)


def _dots_by_topic(
    axes: Axes, rows: pd.DataFrame, topics: Sequence[str], methods: Sequence[str]
) -> dict[str, float]:
    """Draw each method a little apart within a topic's row, and return how far."""
    present = [method for method in methods if method in set(rows["method"])]
    offsets = {m: (i - (len(present) - 1) / 2) * 0.6 / len(present) for i, m in enumerate(present)}
    for method, offset in offsets.items():
        part = rows[rows["method"] == method].set_index("topic").reindex(topics)
        marks.dots(axes, np.arange(len(topics)) + offset, part, **marks.look(method))
    marks.name_rows(axes, topics)
    return offsets
