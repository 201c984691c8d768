"""Breakeven along one axis (the paper's Figures 4 and 5), and over a grid of two."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tnb.figure_style import style
from tnb.study.experiments.design import parse_setting
from tnb.study.figures import marks
from tnb.study.figures.slices import along, averages, levels, tick

SIDE_BY_SIDE = ("printed-best", "exact")


@style()
def sweep_figure(
    table: pd.DataFrame,
    published: pd.Series | None = None,
    *,
    experiment: str,
    axis: str,
    label: str,
    scale: str = "steps",  # evenly spaced values; or "linear" or "log"
    rankings: Sequence[str] = SIDE_BY_SIDE,
    limits: Sequence[float] | None = (0, 1),
    published_at: Mapping[str, float] | None = None,  # where each method repeats Figure 3
) -> Figure:
    rows, held = along(averages(table, experiment, ranking=list(rankings)), axis)
    values = levels(rows, axis)
    in_steps = scale == "steps" or isinstance(values[-1], str)
    place = {value: index if in_steps else value for index, value in enumerate(values)}
    rows = rows.assign(x=rows[axis].map(place)).sort_values("x", kind="stable")
    rankings = [ranking for ranking in rankings if ranking in set(rows["ranking"])]
    figure, all_axes = marks.panels(len(rankings), 2.9, sharey=True)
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
        slant: dict[str, Any] = {"rotation": 45} if in_steps and len(values) > 6 else {}
        axes.set_xticks(list(place.values()), list(map(tick, values)), **slant)
        axes.set(xlabel=label, title=marks.RANKING_TITLES[ranking])
    all_axes[0].set(ylabel=marks.BREAKEVEN, ylim=limits)
    figure.suptitle(held, fontsize=9)
    marks.legend_below(figure, 5)
    return figure


@style()
def grid_figure(table: pd.DataFrame) -> Figure:
    """TNB on every topic (rows) and at every point of the grid (columns)."""
    settings = averages(table, "grid", method="tnb", ranking=list(SIDE_BY_SIDE))
    axes_varied = list(parse_setting(settings["setting"].iloc[0]))
    for axis in axes_varied:
        rank = {value: index for index, value in enumerate(levels(settings, axis))}
        settings = settings.sort_values(axis, key=lambda v, r=rank: v.map(r), kind="stable")
    order, rankings = settings["setting"].unique(), settings["ranking"].unique()
    rows = table[(table["experiment"] == "grid") & (table["method"] == "tnb")]
    most = marks.ROWS_ON_A_PAGE // len(rankings)
    topics = marks.readable_topics(rows["topic"], most)
    figure = Figure(figsize=(marks.WIDTH, 0.9 + len(rankings) * (0.3 + 0.17 * len(topics))))
    all_axes = figure.subplots(len(rankings), 1, sharex=True, squeeze=False)[:, 0]
    for axes, ranking in zip(all_axes, sorted(rankings, reverse=True), strict=True):
        part = rows[rows["ranking"] == ranking]
        cells = part.pivot(index="topic", columns="setting", values="mean").reindex(topics)[order]
        sns.heatmap(cells.to_numpy(), vmin=0, vmax=1, cmap="cividis", cbar=False, ax=axes)
        axes.set_yticks([row + 0.5 for row in range(len(topics))], map(marks.short, topics))
        axes.tick_params(axis="y", rotation=0)
        axes.set(title=marks.RANKING_TITLES[ranking], ylabel=marks.topic_label(rows["topic"], most))
    names = ["\n".join(map(tick, parse_setting(setting).values())) for setting in order]
    all_axes[-1].set_xticks([column + 0.5 for column in range(len(order))], names, fontsize=6)
    all_axes[-1].tick_params(axis="x", rotation=0)
    all_axes[-1].set_xlabel(f"From top to bottom: {', '.join(axes_varied)}")
    figure.colorbar(all_axes[0].collections[0], ax=all_axes, label="TNB's breakeven", aspect=40)
    return figure


@style()
def prevalence_figure(differences: pd.DataFrame) -> Figure:
    """TNB minus NB by the number of labels and the share of positives in the test set."""
    valid = ["exact", "per-token"]
    rows = averages(differences, "prevalence", method="tnb", baseline="nb", ranking=valid)
    rows, held = along(rows, "labels", "test_share")
    limit = max(rows["mean"].abs().max(), 0.01)
    figure, all_axes = marks.panels(rows["ranking"].nunique(), 2.9, sharey=True)
    for axes, (ranking, part) in zip(all_axes, rows.groupby("ranking"), strict=True):
        half_width = (part["ci_high"] - part["ci_low"]) / 2
        notes = [f"{m:+.2f}\n±{h:.2f}" for m, h in zip(part["mean"], half_width, strict=True)]
        cells = part.assign(note=notes).set_index(["labels", "test_share"])
        order = {"index": levels(rows, "labels")[::-1], "columns": levels(rows, "test_share")}
        means, texts = (cells[name].unstack().reindex(**order) for name in ("mean", "note"))
        sns.heatmap(
            means.rename(index=tick, columns=tick),
            **{"vmin": -limit, "vmax": limit, "cmap": "RdBu", "cbar": False, "ax": axes},
            **{"annot": texts.to_numpy(), "fmt": "", "annot_kws": {"fontsize": 7.5}},
        )
        axes.tick_params(axis="y", rotation=0)
        title = marks.RANKING_TITLES[ranking]
        axes.set(title=title, xlabel="Share of positives in the test set", ylabel="")
    all_axes[0].set_ylabel("Labelled documents")
    figure.colorbar(all_axes[0].collections[0], ax=all_axes, label="TNB − NB, breakeven")
    figure.suptitle(held, fontsize=9)
    return figure
