"""Fit figures to the report's page: their sizes, panels, tick labels and legends."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.study import AVERAGE

# In inches, as are all sizes of figures.
WIDTH = 6.9
PAGE_HEIGHT = 9.0
ROWS_ON_A_PAGE = 40
# The rankings that the paper's figures are drawn under, a panel for each.
SIDE_BY_SIDE = ("exact", "per-token", "printed-best")
_MAX_NAME_LENGTH = 36
_MAX_SLANTED_LABELS = 30


def row_of_panels(count: int, height: float, sharey: bool = False) -> tuple[Figure, list[Axes]]:
    """Return a new figure of the page's width, and its `count` panels from left to right."""
    figure = Figure(figsize=(WIDTH, height))
    grid = figure.subplots(1, count, squeeze=False, sharey=sharey)
    return figure, list(grid.flat)


def steps_from_centre(index: int, count: int) -> float:
    """Return the signed distance, in steps, of the mark `index` from the middle of `count` marks.

    Three marks lie at -1, 0 and 1, and two at -0.5 and 0.5.
    """
    return index - (count - 1) / 2


def topics_that_fit(topics: pd.Series, limit: int = ROWS_ON_A_PAGE) -> list[str]:
    """Return the first `limit` distinct topics in a column, in order of appearance.

    "(average)" is added at the end if the column has it and more than one topic.
    """
    names = [name for name in topics.unique() if name != AVERAGE]
    shown = names[:limit]
    if len(names) > 1 and AVERAGE in set(topics):
        shown.append(AVERAGE)
    return shown


def topic_axis_title(topics: pd.Series, limit: int = ROWS_ON_A_PAGE) -> str:
    """Return the title for a scale of topics, which says so if only the first `limit` are shown."""
    count = len(set(topics) - {AVERAGE})
    return "Topic" if count <= limit else f"Topic (the first {limit} of {count})"


def shorten_name(name: str) -> str:
    """Return a name with its whitespace collapsed, cut with an ellipsis if over 36 characters."""
    if len(name) <= _MAX_NAME_LENGTH:
        return " ".join(name.split())
    return shorten_name(name[: _MAX_NAME_LENGTH - 1]) + "…"


def name_rows(panel: Axes, names: Sequence[str]) -> None:
    """Label the heights 0, 1, 2 and so on with the names, the first at the top."""
    panel.set_yticks(range(len(names)), [shorten_name(name) for name in names])
    panel.set_ylim(len(names) - 0.5, -0.5)


def slant_x_labels(panel: Axes) -> None:
    """Slant the tick labels below a panel, or turn them vertical if there are more than 30."""
    labels = panel.get_xticklabels()
    degrees = 50 if len(labels) <= _MAX_SLANTED_LABELS else 90
    for label in labels:
        label.set(rotation=degrees, ha="right", va="center")
        label.set_rotation_mode("anchor")


def title_with_held_values(figure: Figure, held: str) -> None:
    """Title the figure "With " and the phrase `held`, or do nothing if that is empty.

    The phrase gives the values at which the figure holds the varied axes that it does not show.
    """
    if held:
        figure.suptitle(f"With {held}", fontsize=9)


def add_legend_below(figure: Figure, columns: int = 4) -> None:
    """Add one legend for all of the figure's panels, below them."""
    entries = _legend_entries(figure)
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)


def add_legend_beside(figure: Figure) -> None:
    """Add one legend for all of the figure's panels, to their right."""
    entries = _legend_entries(figure)
    figure.legend(entries.values(), entries.keys(), loc="outside right center")


def _legend_entries(figure: Figure) -> dict[str, Artist]:
    """Return the legend handle of each distinct label in the figure's panels, by that label."""
    entries: dict[str, Artist] = {}
    for panel in figure.axes:
        handles, labels = panel.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    return entries
