"""Heat maps over two axes, or over every topic and setting."""

from collections.abc import Mapping

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.study import AVERAGE
from tnb.study.analysis.results import select
from tnb.study.experiments.design import parse_setting
from tnb.study.figures import marks
from tnb.study.figures.names import RANKING_TITLES, in_words, tick
from tnb.study.figures.slices import along, averages, levels, with_axes

_MOST_TOPICS = 20
# One scale of colour for every map of gains.
_DARKEST_GAIN = 0.2
_MOST_TOPICS_WITH_NUMBERS = 12


@style()
def grid_figure(table: pd.DataFrame) -> Figure:
    """TNB at every point of the grid (rows) and on every topic (columns)."""
    settings = averages(table, "grid", method="tnb", ranking=["exact", "printed-best"])
    for axis in list(parse_setting(settings["setting"].iloc[0]))[::-1]:
        rank = {value: index for index, value in enumerate(levels(settings, axis))}
        settings = settings.sort_values(axis, key=lambda v, r=rank: v.map(r), kind="stable")
    order, rankings = settings["setting"].unique(), sorted(set(settings["ranking"]))
    rows = table[(table["experiment"] == "grid") & (table["method"] == "tnb")]
    topics = marks.readable_topics(rows["topic"], _MOST_TOPICS)
    height = min(1.1 + len(rankings) * (0.3 + 0.16 * len(order)), marks.PAGE_HEIGHT)
    figure = Figure(figsize=(marks.WIDTH, height))
    all_axes = figure.subplots(len(rankings), 1, sharex=True, squeeze=False)[:, 0]
    numbers = {"annot": len(topics) <= _MOST_TOPICS_WITH_NUMBERS, "annot_kws": {"fontsize": 7}}
    for axes, ranking in zip(all_axes, rankings, strict=True):
        part = rows[rows["ranking"] == ranking]
        cells = part.pivot(index="setting", columns="topic", values="mean")
        sns.heatmap(
            cells.reindex(index=order, columns=topics).to_numpy(),
            **{"vmin": 0, "vmax": 1, "cmap": "cividis", "cbar": False, "fmt": ".2f", **numbers},
            xticklabels=list(map(marks.short, topics)),
            yticklabels=[in_words(parse_setting(setting)) for setting in order],
            ax=axes,
        )
        axes.tick_params(axis="y", rotation=0)
        axes.set_title(RANKING_TITLES[ranking])
    marks.slant(all_axes[-1])
    all_axes[-1].set_xlabel(marks.topic_label(rows["topic"], _MOST_TOPICS))
    figure.colorbar(all_axes[0].collections[0], ax=all_axes, label="TNB's breakeven", aspect=40)
    return figure


@style()
def gain_figure(
    differences: pd.DataFrame, *, experiment: str, axes_shown: Mapping[str, str]
) -> Figure:
    """TNB minus NB over two axes, given with their labels: first that of the rows."""
    (down, down_label), (across, across_label) = axes_shown.items()
    wanted = {"method": "tnb", "baseline": "nb", "ranking": ["exact", "per-token", ""]}
    rows = select(differences, experiment=experiment, topic=AVERAGE, **wanted)
    rows, held = along(with_axes(rows), down, across)
    order = {"index": levels(rows, down)[::-1], "columns": levels(rows, across)}
    rankings = [ranking for ranking in wanted["ranking"] if ranking in set(rows["ranking"])]
    figure, all_axes = marks.panels(len(rankings), 0.8 + 0.36 * len(order["index"]), sharey=True)
    for axes, ranking in zip(all_axes, rankings, strict=True):
        part = rows[rows["ranking"] == ranking]
        margins = (part["topics_high"] - part["mean"]).map("\n±{:.2f}".format, na_action="ignore")
        notes = part["mean"].map(marks.signed) + margins.fillna("").astype(str)
        cells = part.assign(note=notes).set_index([down, across])
        means, texts = (cells[name].unstack().reindex(**order) for name in ("mean", "note"))
        sns.heatmap(
            means.rename(index=tick, columns=tick),
            **{"vmin": -_DARKEST_GAIN, "vmax": _DARKEST_GAIN, "cmap": "RdBu", "cbar": False},
            **{"annot": texts.to_numpy(), "fmt": "", "annot_kws": {"fontsize": 8}, "ax": axes},
        )
        axes.tick_params(axis="y", rotation=0)
        axes.set(title=RANKING_TITLES.get(ranking, "F1 (valid)"), xlabel="", ylabel="")
    all_axes[0].set_ylabel(down_label)
    figure.supxlabel(across_label, fontsize=9)
    marks.note_held(figure, held)
    return figure
