"""The post's two plots."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tnb.figure_style import style
from tnb.models.registry import METHODS
from tnb.study.analysis.results import select
from tnb.study.experiments.lda_example import lda_example
from tnb.study.figures import marks


@style()
def lda_example_figure(seed: int) -> Figure:
    """The line is where the log-odds are 0."""
    points = lda_example(seed)
    figure = Figure(figsize=(marks.WIDTH * 0.62, 3.1))
    axes = figure.subplots()
    colours = [marks.BLUE, marks.VERMILION]
    sns.scatterplot(points, x="x1", y="x2", hue="group", style="group", palette=colours, ax=axes)
    plane = np.column_stack([points[["x1", "x2"]], np.ones(len(points))])
    a1, a2, b = np.linalg.lstsq(plane, points["log_odds"])[0]
    axes.axline((0, -b / a2), slope=-a1 / a2, color=marks.BLACK, lw=1.2)
    axes.set(xlabel="First feature", ylabel="Second feature")
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), title="Drawn around")
    return figure


@style()
def f1_figure(splits: pd.DataFrame, published: pd.DataFrame | None = None) -> Figure:
    rows = select(splits, skipped="")
    models = [name for name in rows["model"].unique() if METHODS[name].shown]
    figure, (axes,) = marks.panels(1, 2.9)
    sns.boxplot(
        rows, x="model", y="f1", order=models or None, color=marks.SKY, fliersize=2, ax=axes
    )
    if published is not None and published["model"].isin(models).any():
        means = published.set_index("model")["mean"].reindex(models)
        marks.stars(axes, np.arange(len(models)), means, "Published mean", marks.VERMILION)
        marks.legend_below(figure)
    axes.set(xlabel="Model", ylabel="F1 on the test rows")
    return figure
