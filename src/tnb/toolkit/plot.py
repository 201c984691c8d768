"""The figure of `tnb.evaluate`."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tnb.core.figure_style import PALETTE, style
from tnb.toolkit.holdout import Score

_NAMES = {"f1": "F1", "breakeven": "Breakeven", "accuracy": "Accuracy"}
_MARKERS = "osD^vP"


@style()
def evaluation_figure(results: Sequence[Score], title: str) -> Figure:
    """A panel for each metric: learning curves, or one interval a method if there is one size."""
    present = list(dict.fromkeys(result.metric for result in results))
    metrics = [metric for metric in present if metric in _NAMES] if len(present) > 3 else present
    methods = list(dict.fromkeys(result.method for result in results))
    sizes = sorted({result.labels for result in results})
    height = 3.2 if len(sizes) > 1 else 1.2 + 0.3 * len(methods)
    figure = Figure(figsize=(2 + 2.4 * len(metrics), height))
    panels = figure.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
    for axes, metric in zip(panels, metrics, strict=True):
        draw = _curves if len(sizes) > 1 else _intervals
        draw(axes, [result for result in results if result.metric == metric], methods)
        axes.set_title(_NAMES.get(metric, metric.title()))
    if len(sizes) > 1:
        panels[0].set_ylabel("Mean and 95% interval")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    figure.suptitle(title)
    return figure


def _curves(axes: Axes, results: list[Score], methods: list[str]) -> None:
    for method, colour, marker in zip(methods, cycle(PALETTE), cycle(_MARKERS)):
        points = [(r.labels, r.mean, r.ci_low, r.ci_high) for r in results if r.method == method]
        sizes, mean, low, high = np.array(points).T
        axes.plot(sizes, mean, color=colour, marker=marker, markersize=4, label=method)
        axes.fill_between(sizes, low, high, color=colour, alpha=0.15, linewidth=0)
    ticks = sorted({result.labels for result in results})
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(ticks, [f"{size:,}" for size in ticks])
    axes.set_xlabel("Labelled rows")


def _intervals(axes: Axes, results: list[Score], methods: list[str]) -> None:
    for result in results:
        place = methods.index(result.method)
        colour = PALETTE[place % len(PALETTE)]
        axes.plot([result.ci_low, result.ci_high], [place, place], color=colour)
        axes.plot(result.mean, place, "o", color=colour)
    axes.set_yticks(range(len(methods)), methods)
    axes.set(xlim=(-0.03, 1.03), ylim=(len(methods) - 0.5, -0.5), xlabel="Mean and 95% interval")
