"""The two plots of Quinn's post on the Gaussian classifiers."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.core.arrays import Floats, Ints
from tnb.core.figure_style import style
from tnb.learning.gaussian.splits import joint_log_densities, resubstitution
from tnb.models.registry import METHODS
from tnb.study.analysis.results import select
from tnb.study.figures import layout, marks
from tnb.study.figures.marks import COLOURS
from tnb.study.seeds import generator

_POINTS_PER_GROUP = 50
_COVARIANCE = [[2, -1], [-1, 2]]
_CENTRES = [(0, 0), (2, 2)]


@style()
def lda_example_figure(seed: int) -> Figure:
    """Draw two random groups of points with one covariance, and LDA's boundary between them."""
    codes = np.repeat([0, 1], _POINTS_PER_GROUP)
    noise = generator(seed, "lda example").standard_normal((len(codes), 2))
    points = np.array(_CENTRES)[codes] + noise @ np.linalg.cholesky(_COVARIANCE).T
    groups = np.array([str(centre) for centre in _CENTRES])[codes]

    figure = Figure(figsize=(layout.WIDTH * 0.62, 2.5))
    panel = figure.subplots()
    colours = [COLOURS["blue"], COLOURS["vermilion"]]
    sns.scatterplot(
        x=points[:, 0], y=points[:, 1], hue=groups, style=groups, palette=colours, ax=panel
    )
    _draw_lda_boundary(panel, points, codes)
    panel.set(xlabel="First feature", ylabel="Second feature")
    sns.move_legend(panel, "upper left", bbox_to_anchor=(1, 1), title="Drawn around")
    return figure


def _draw_lda_boundary(panel: Axes, points: Floats, codes: Ints) -> None:
    """Fit LDA to points of two classes, and draw the line on which its log-odds are 0."""
    table, table_codes, test_masks = resubstitution(points, codes)
    (log_densities,) = joint_log_densities(table, table_codes, test_masks, ["lda"])["lda"]
    log_odds = log_densities[:, 1] - log_densities[:, 0]
    # The log-odds are linear in the point, so least squares finds their coefficients exactly.
    with_constant = np.column_stack([points, np.ones(len(points))])
    x_weight, y_weight, intercept = np.linalg.lstsq(with_constant, log_odds)[0]
    on_y_axis = (0, -intercept / y_weight)
    panel.axline(on_y_axis, slope=-x_weight / y_weight, color=COLOURS["black"], lw=1.2)


@style()
def f1_figure(splits: pd.DataFrame, published: pd.DataFrame | None = None) -> Figure:
    """Draw a box plot of each model's F1 over the random splits, with any published mean as a star.

    Skipped splits are left out. So are control models, which the registry does not mark as `shown`,
    unless no other was run.
    """
    rows = select(splits, skipped="")
    all_models = list(rows["model"].unique())
    models = [name for name in all_models if METHODS[name].shown] or all_models
    figure, (panel,) = layout.row_of_panels(1, height=0.6 + 0.21 * len(models))
    sns.boxplot(rows, x="f1", y="model", order=models, color=COLOURS["sky"], fliersize=2, ax=panel)
    if published is not None and published["model"].isin(models).any():
        means = published.set_index("model")["mean"].reindex(models)
        heights = np.arange(len(models))
        marks.draw_stars(panel, means, heights, label="Published mean", colour=COLOURS["vermilion"])
        layout.add_legend_beside(figure)
    layout.name_rows(panel, [METHODS[name].label for name in models])
    panel.set(xlabel="F1 on the test rows", ylabel="")
    return figure
