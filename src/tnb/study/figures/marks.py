"""What the figures share: sizes, colours, and means drawn with their intervals."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.core.figure_style import COLOUR_NAMES, PALETTE
from tnb.models.registry import METHODS
from tnb.study import AVERAGE

WIDTH, PAGE_HEIGHT = 6.9, 9.0
ROWS_ON_A_PAGE = 40
BREAKEVEN = "Breakeven"
SIDE_BY_SIDE = ("exact", "per-token", "printed-best")
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, BLACK, GREY = PALETTE


def look(name: str) -> dict[str, Any]:
    """A method's label, colour and marker, the same in every figure."""
    label, (colour, marker) = METHODS[name].label, METHODS[name].look
    return {"label": label, "color": PALETTE[COLOUR_NAMES.index(colour)], "marker": marker}


def notice(text: str) -> Figure:
    figure = Figure(figsize=(WIDTH, 0.5))
    figure.text(0.5, 0.5, text, ha="center", va="center")
    return figure


def panels(count: int, height: float, **options: Any) -> tuple[Figure, Sequence[Axes]]:
    figure = Figure(figsize=(WIDTH, height))
    return figure, list(figure.subplots(1, count, squeeze=False, **options)[0])


def line(axes: Axes, x: Any, rows: pd.DataFrame, **style: Any) -> None:
    """Means joined by a line, in a band that is their interval."""
    sns.lineplot(
        x=np.asarray(x), y=rows["mean"].to_numpy(), estimator=None, legend=False, ax=axes, **style
    )
    axes.fill_between(x, rows["ci_low"], rows["ci_high"], color=style["color"], alpha=0.2, lw=0)


def dots(axes: Axes, places: Any, rows: pd.DataFrame, upright: bool = False, **style: Any) -> None:
    """Means as dots, each on a bar that is its interval."""
    means, places = rows["mean"].to_numpy(), np.asarray(places)
    bars, x, y = (axes.vlines, places, means) if upright else (axes.hlines, means, places)
    bars(places, rows["ci_low"], rows["ci_high"], color=style["color"], lw=1.2)
    sns.scatterplot(x=x, y=y, s=22, lw=0, legend=False, ax=axes, zorder=3, **style)


def published_marks(axes: Axes, x: Any, y: Any, method: str) -> None:
    stars(axes, x, y, f"{look(method)['label']}, published", look(method)["color"])


def stars(axes: Axes, x: Any, y: Any, name: str, color: str) -> None:
    axes.scatter(x, y, s=75, marker="*", fc="none", ec=color, lw=0.8, zorder=4, label=name)


def readable_topics(topics: pd.Series, most: int = ROWS_ON_A_PAGE) -> list[str]:
    """As many topics as fit on a page, then their average if there are several."""
    names = [name for name in topics.unique() if name != AVERAGE]
    with_average = len(names) > 1 and AVERAGE in set(topics)
    return [*names[:most], *([AVERAGE] if with_average else [])]


def topic_label(topics: pd.Series, most: int = ROWS_ON_A_PAGE) -> str:
    count = len(set(topics) - {AVERAGE})
    return "Topic" if count <= most else f"Topic (the first {most} of {count})"


def short(name: str) -> str:
    return " ".join(name.split()) if len(name) <= 36 else f"{short(name[:35])}…"


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """Label the y axis with names, the first at the top."""
    axes.set_yticks(range(len(names)), list(map(short, names)))
    axes.set_ylim(len(names) - 0.5, -0.5)


def slant(axes: Axes) -> None:
    """Turn the names along the x axis, upright if there are very many."""
    labels = axes.get_xticklabels()
    for label in labels:
        label.set(rotation=50 if len(labels) <= 30 else 90, ha="right", va="center")
        label.set_rotation_mode("anchor")


def signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−")


def note_held(figure: Figure, held: str) -> None:
    """Name the values of the axes that a figure does not show."""
    if held:
        figure.suptitle(f"With {held}", fontsize=9)


def legend_below(figure: Figure, columns: int = 4) -> None:
    figure.legend(*_legend_entries(figure), loc="outside lower center", ncols=columns)


def legend_beside(figure: Figure) -> None:
    figure.legend(*_legend_entries(figure), loc="outside right center")


def _legend_entries(figure: Figure) -> tuple[list[Any], list[str]]:
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    return list(entries.values()), list(entries)
