"""The post's two plots."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.learning.gaussian.splits import joint_log_densities, resubstitution
from tnb.models.registry import METHODS
from tnb.study.analysis.results import select
from tnb.study.figures import marks
from tnb.study.seeds import generator


@style()
def lda_example_figure(seed: int) -> Figure:
    """Two groups of 50 points with one covariance, and the line where LDA's log-odds are 0."""
    codes, noise = np.repeat([0, 1], 50), generator(seed, "lda example").standard_normal((100, 2))
    X = 2 * codes[:, None] + noise @ np.linalg.cholesky([[2, -1], [-1, 2]]).T
    (joint,) = joint_log_densities(*resubstitution(X, codes), ["lda"])["lda"]
    groups = np.array(["(0, 0)", "(2, 2)"])[codes]
    figure = Figure(figsize=(marks.WIDTH * 0.62, 2.5))
    axes = figure.subplots()
    colours = [marks.BLUE, marks.VERMILION]
    sns.scatterplot(x=X[:, 0], y=X[:, 1], hue=groups, style=groups, palette=colours, ax=axes)
    a1, a2, b = np.linalg.lstsq(np.c_[X, np.ones(len(X))], joint[:, 1] - joint[:, 0])[0]
    axes.axline((0, -b / a2), slope=-a1 / a2, color=marks.BLACK, lw=1.2)
    axes.set(xlabel="First feature", ylabel="Second feature")
    sns.move_legend(axes, "upper left", bbox_to_anchor=(1, 1), title="Drawn around")
    return figure


@style()
def f1_figure(splits: pd.DataFrame, published: pd.DataFrame | None = None) -> Figure:
    rows = select(splits, skipped="")
    models = [name for name in rows["model"].unique() if METHODS[name].shown]
    models = models or list(rows["model"].unique())
    figure, (axes,) = marks.panels(1, 0.6 + 0.21 * len(models))
    sns.boxplot(rows, x="f1", y="model", order=models, color=marks.SKY, fliersize=2, ax=axes)
    if published is not None and published["model"].isin(models).any():
        means = published.set_index("model")["mean"].reindex(models)
        marks.stars(axes, means, np.arange(len(models)), "Published mean", marks.VERMILION)
        marks.legend_beside(figure)
    marks.name_rows(axes, [METHODS[name].label for name in models])
    axes.set(xlabel="F1 on the test rows", ylabel="")
    return figure
