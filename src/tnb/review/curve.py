"""The figure of `tnb.simulate`."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from tnb.core.figure_style import PALETTE, style
from tnb.review.replay import SearchMeasures


@style()
def recall_figure(in_order: Any, outcome: SearchMeasures, target: float) -> Figure:
    figure = Figure(figsize=(6, 3.6))
    axes, total = figure.subplots(), len(in_order)
    recall = np.r_[0, np.cumsum(in_order)] / in_order.sum()
    axes.plot(recall, drawstyle="steps-post", label="The review")
    axes.plot([0, total], [0, 1], color="#999999", linewidth=1, label="A random order")
    axes.axhline(target, color="black", linestyle=":", linewidth=1, label="The target")
    stop = outcome.read_at_stop, outcome.recall_at_stop
    axes.plot(*stop, "o", color=PALETTE[1], clip_on=False, label=f"May stop, at {stop[0]:,}")
    axes.set(xlabel="Rows read", ylabel="Relevant rows found", xlim=(0, total), ylim=(0, 1.03))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="lower right")
    return figure
