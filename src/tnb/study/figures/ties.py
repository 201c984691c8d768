"""Why ties decide the paper's table, and how well each explanation fits it."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.study import AVERAGE
from tnb.study.analysis.results import select
from tnb.study.figures import marks
from tnb.study.figures.names import EXPLANATION_TITLES, tick
from tnb.study.figures.slices import along, averages, levels, with_axes

_ROUNDS = {0: "nb", 1: "tnb"}


@style()
def ties_figure(
    ties: pd.DataFrame, table: pd.DataFrame, published: pd.Series | None = None
) -> Figure:
    orders = {
        "printed-best": ("positives first", "-"),
        "printed-expected": ("no order preferred", "--"),
    }
    rows, _ = along(
        averages(table, "ties", method="tnb", ranking=["exact", *orders]), "digits", "rounds"
    )
    digits = levels(rows, "digits")
    shown_digits = min(digits, key=lambda value: abs(value - 10))
    figure, (left, right) = marks.panels(2, 2.85)

    counts = ties[ties["setting"].isin(rows["setting"]) & (ties["topic"] != AVERAGE)]
    counts = select(with_axes(counts), method="tnb", digits=shown_digits, rounds=list(_ROUNDS))
    topics = marks.readable_topics(counts["topic"])
    places = np.arange(len(topics))
    for rounds, part in counts.groupby("rounds"):
        by_topic = part.set_index("topic").reindex(topics)
        marks.dots(left, places, by_topic, **marks.look(_ROUNDS[rounds]))
    left.barh(
        places, by_topic["positives"], 0.7, color="#d9d9d9", label="Positives in the test set"
    )
    marks.name_rows(left, topics)
    title = f"Documents that tie at 1, to {shown_digits:g} digits"
    left.set(title=title, xlabel="Test documents", ylabel=marks.topic_label(counts["topic"]))

    for rounds, part in select(rows, rounds=[0, 1]).groupby("rounds"):
        look = marks.look(_ROUNDS[rounds])
        exact = part[part["ranking"] == "exact"].head(1)
        for ranking, (name, dashes) in orders.items():
            printed = part[part["ranking"] == ranking].sort_values("digits")
            both = pd.concat([printed, exact])
            if len(printed):
                named = look | {"label": f"{look['label']}, {name}", "ls": dashes}
                marks.line(right, np.arange(len(both)), both, markersize=4.5, **named)
    if published is not None:
        marks.published_marks(right, digits.index(shown_digits), published["tnb"], "tnb")
    right.set_xticks(range(len(digits) + 1), [*map(tick, digits), "exact"])
    right.set(title="What the order of the ties is worth", ylim=(0, 1))
    right.set(xlabel="Significant digits printed", ylabel="Average breakeven")
    marks.legend_below(figure, 4)
    return figure


@style()
def explanations_figure(explanations: pd.DataFrame) -> Figure:
    """Each explanation's value for TNB against the published one, topic by topic."""
    errors = select(explanations, topic=AVERAGE).set_index("explanation")["error"]
    figure, all_axes = marks.panels(len(errors), 2.1, sharey=True)
    errors = errors[[name for name in EXPLANATION_TITLES if name in errors]]
    for axes, (name, error) in zip(all_axes, errors.items(), strict=True):
        rows = explanations[explanations["explanation"] == name]
        rows = rows[rows["topic"] != AVERAGE]
        marks.dots(axes, rows["published"], rows, color=marks.VERMILION)
        axes.axline((0, 0), slope=1, color=marks.BLACK, lw=0.8)
        axes.set_title(f"{EXPLANATION_TITLES[name]}\nmean error {error:.3f}")
        axes.set(xlabel="Measured breakeven", ylabel="", ylim=(0.5, 1))
        axes.set_xlim(0, 1)
    all_axes[0].set_ylabel("Published breakeven")
    return figure
