"""The post's two plots."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tnb.figure_style import style
from tnb.study.analysis.results import select
from tnb.study.figures import marks

_MODELS = ["lda", "sklearn_lda", "gnb", "qda_nzv", "gnb_nzv", "qda", "lda_log"]


@style()
def lda_example_figure(points: pd.DataFrame) -> Figure:
    """Points with columns x1, x2, group and log_odds; the line is where the log-odds are 0."""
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
    rows = select(splits, model=_MODELS, skipped="")
    models = [model for model in _MODELS if model in set(rows["model"])]
    figure, (axes,) = marks.panels(1, 2.9)
    sns.boxplot(rows, x="model", y="f1", order=models, color=marks.SKY, fliersize=2, ax=axes)
    if published is not None and published["model"].isin(models).any():
        means = published.set_index("model")["mean"].reindex(models)
        marks.stars(axes, np.arange(len(models)), means, "Published mean", marks.VERMILION)
        marks.legend_below(figure)
    axes.set(xlabel="Model", ylabel="F1 on the test rows")
    return figure
