"""The marks that figures share: means with their intervals, and stars for published values.

Where a function takes `rows`, they have the columns `mean`, `ci_low` and `ci_high`.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from tnb.core.figure_style import COLOUR_NAMES, PALETTE
from tnb.models.registry import METHODS
from tnb.study.figures.layout import WIDTH

# For users' methods, since the usual rivals take most of the palette. These stay apart from the
# rivals' colours under the common kinds of colour blindness.
_USERS_COLOURS = {"gold": "#E8B800", "violet": "#5D1FD1", "brown": "#663300"}
COLOURS = dict(zip(COLOUR_NAMES, PALETTE, strict=True)) | _USERS_COLOURS
# The width of the bar that shows an interval.
BAR_WIDTH = 1.2


class Look(NamedTuple):
    """How a series of marks appears. Without a label it has no entry in the legend."""

    colour: str
    marker: str = "o"
    label: str | None = None


def method_look(name: str) -> Look:
    """Return a method's colour, marker and label, which are the same in every figure."""
    method = METHODS[name]
    colour_name, marker = method.look
    return Look(colour=COLOURS[colour_name], marker=marker, label=method.label)


def draw_line(panel: Axes, x: ArrayLike, rows: pd.DataFrame, look: Look, linestyle: str) -> None:
    """Draw the rows' means joined by a line, in a band that is their interval."""
    sns.lineplot(
        x=np.asarray(x),
        y=rows["mean"].to_numpy(),
        estimator=None,
        legend=False,
        ax=panel,
        color=look.colour,
        marker=look.marker,
        label=look.label,
        markersize=4.5,
        ls=linestyle,
    )
    panel.fill_between(x, rows["ci_low"], rows["ci_high"], color=look.colour, alpha=0.2, lw=0)


def draw_dots(
    panel: Axes, positions: ArrayLike, rows: pd.DataFrame, look: Look, *, vertical: bool = False
) -> None:
    """Draw the rows' means as dots, each on a bar that is its interval.

    The bars are horizontal, at the heights `positions`. With `vertical`, they stand at those x.
    """
    means = rows["mean"].to_numpy()
    positions = np.asarray(positions)
    draw_bars = panel.vlines if vertical else panel.hlines
    draw_bars(positions, rows["ci_low"], rows["ci_high"], color=look.colour, lw=BAR_WIDTH)
    sns.scatterplot(
        x=positions if vertical else means,
        y=means if vertical else positions,
        s=22,
        lw=0,
        legend=False,
        ax=panel,
        zorder=3,
        color=look.colour,
        marker=look.marker,
        label=look.label,
    )


def draw_published(panel: Axes, x: ArrayLike, y: ArrayLike, method: str) -> None:
    """Draw the values that the paper gives for a method, as stars in the method's colour."""
    look = method_look(method)
    draw_stars(panel, x, y, label=f"{look.label}, published", colour=look.colour)


def draw_stars(panel: Axes, x: ArrayLike, y: ArrayLike, *, label: str, colour: str) -> None:
    """Draw hollow stars at some points, on top of the other marks."""
    panel.scatter(x, y, s=75, marker="*", fc="none", ec=colour, lw=0.8, zorder=4, label=label)


def draw_diagonal(panel: Axes, label: str | None = None) -> None:
    """Draw the line on which x equals y."""
    panel.axline((0, 0), slope=1, color=COLOURS["black"], lw=0.8, label=label)


def notice_figure(text: str) -> Figure:
    """Return a figure that holds only a line of text, to show in place of one with no results."""
    figure = Figure(figsize=(WIDTH, 0.5))
    figure.text(0.5, 0.5, text, ha="center", va="center")
    return figure
