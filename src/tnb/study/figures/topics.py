"""Breakeven topic by topic, and method by method."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.models.registry import METHODS
from tnb.study import AVERAGE
from tnb.study.analysis.results import NotRunError, select
from tnb.study.experiments.design import DEFAULT_SETTING
from tnb.study.figures import marks
from tnb.study.figures.names import RANKING_TITLES
from tnb.study.figures.slices import averages


@style()
def topics_figure(table: pd.DataFrame, published: pd.DataFrame | None = None) -> Figure:
    """The paper's Figure 3. `published` is indexed by topic."""
    methods = ["nb", "tnb"]
    rows = _breakevens(table, "topics", method=methods, ranking=list(marks.SIDE_BY_SIDE))
    topics = marks.readable_topics(rows["topic"])
    rankings = [ranking for ranking in marks.SIDE_BY_SIDE if ranking in set(rows["ranking"])]
    figure, all_axes = marks.panels(len(rankings), _height(topics), sharey=True)
    for axes, ranking in zip(all_axes, rankings, strict=True):
        offsets = _dots_by_topic(axes, rows[rows["ranking"] == ranking], topics, methods)
        for method, offset in offsets.items() if published is not None else ():
            values = published[method].reindex(topics)  # type: ignore[index]
            marks.published_marks(axes, values, np.arange(len(topics)) + offset, method)
        # On two lines, since long names of topics leave the panels narrow.
        title = RANKING_TITLES[ranking].replace(" (", "\n(")
        axes.set(title=title, xlabel=marks.BREAKEVEN, xlim=(0, 1))
    all_axes[0].set_ylabel(marks.topic_label(rows["topic"]))
    marks.legend_below(figure)
    return figure


@style()
def lead_figure(
    table: pd.DataFrame, differences: pd.DataFrame, experiment: str, method: str = "fewlabel"
) -> Figure:
    """A method against the baseline that it leads by least, with the topics in order of lead."""
    wanted = {"corpus": table["corpus"].iloc[0], "method": method, "ranking": "exact"}
    leads = _breakevens(differences, experiment, **wanted)
    rivals = [name for name, entry in METHODS.items() if not (entry.is_oracle or entry.is_users)]
    leads = select(leads, baseline=rivals)
    rival = select(leads, topic=AVERAGE).set_index("baseline")["mean"].idxmin()
    leads = select(leads, baseline=rival).set_index("topic").drop(AVERAGE)
    topics = leads["mean"].head(marks.ROWS_ON_A_PAGE).sort_values(kind="stable").index
    names, places = list(map(marks.short, topics)), np.arange(len(topics))
    figure = Figure(figsize=(marks.WIDTH, 2.8 + 0.058 * max(map(len, names))))
    upper, lower = figure.subplots(2, 1, sharex=True)
    for name in (rival, method):
        rows = _breakevens(table, experiment, method=name, ranking="exact").set_index("topic")
        marks.dots(upper, places, rows.loc[topics], upright=True, **marks.look(name))
    look = marks.look(method)
    marks.dots(lower, places, leads.loc[topics], upright=True, color=look["color"])
    lower.axhline(0, color=marks.BLACK, lw=0.8)
    upper.set(ylabel=marks.BREAKEVEN, ylim=(0, 1.05))
    upper.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2, borderaxespad=0)
    # A user's title may be too long for the axis.
    title = "Lead" if METHODS[method].is_users else f"{look['label']}'s lead"
    lower.set(ylabel=title, xlim=(-0.7, len(topics) - 0.3))
    lower.set_xticks(places, names)
    lower.set_xlabel(marks.topic_label(leads.index.to_series()))
    marks.slant(lower)
    return figure


@style()
def methods_figure(table: pd.DataFrame) -> Figure:
    """Every method's average, under the ceilings set by training on all labels."""
    wanted = {"setting": DEFAULT_SETTING, "ranking": "exact"}
    rows = averages(table, "topics", **wanted).set_index("method")
    methods = [name for name, method in METHODS.items() if method.shown and name in rows.index]
    figure, (axes,) = marks.panels(1, _height(methods))
    for row, method in enumerate(methods):
        marks.dots(axes, [row], rows.loc[[method]], False, **marks.look(method) | {"label": None})
    with suppress(NotRunError):
        for ceiling in averages(table, "ceilings", **wanted).itertuples():
            look = marks.look(ceiling.method)
            name = f"{look['label']} on all training labels"
            axes.axvline(ceiling.mean, color=look["color"], ls="--", lw=1, label=name)
        marks.legend_below(figure)
    marks.name_rows(axes, [marks.look(method)["label"] for method in methods])
    axes.set(xlabel="Average breakeven, exact ranking", xlim=(0, 1))
    return figure


@style()
def sensitivity_figure(table: pd.DataFrame, published: pd.Series | None = None) -> Figure:
    """TNB against NB for every choice of preprocessing and smoothing."""
    rows = averages(table, "sensitivity", method=["nb", "tnb"], ranking=["exact", "per-token"])
    figure, all_axes = marks.panels(rows["ranking"].nunique(), 3.1, sharey=True)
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
        axes.set(title=RANKING_TITLES[ranking], xlabel="NB's breakeven")
        axes.set(xlim=limits, ylim=limits)
    all_axes[0].set_ylabel("TNB's breakeven")
    marks.legend_below(figure, 5)
    return figure


def _breakevens(table: pd.DataFrame, experiment: str, **wanted: object) -> pd.DataFrame:
    return select(
        table, experiment=experiment, setting=DEFAULT_SETTING, metric="breakeven", **wanted
    )


def _height(rows: Sequence[str]) -> float:
    return 1.15 + len(rows) * (0.19 if len(rows) < 15 else 0.16)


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
