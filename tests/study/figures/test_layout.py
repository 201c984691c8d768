import itertools

import pandas as pd
import pytest

from tnb.study.figures.grids import grid_figure
from tnb.study.figures.topics import topics_figure

# The text of an A4 page is about 1.5 times as high as it is wide, and a caption needs room too.
TALLEST = 1.4


def results(n_topics):
    topics = [*(f"topic {number}" for number in range(n_topics)), "(average)"]
    runs = [("topics", "default"), ("grid", "rounds=1"), ("grid", "rounds=5")]
    cells = itertools.product(runs, topics, ["nb", "tnb"], ["printed-best", "exact"])
    columns = ["experiment", "setting", "topic", "method", "ranking"]
    table = pd.DataFrame([(*run, *rest) for run, *rest in cells], columns=columns)
    return table.assign(corpus="a", metric="breakeven", trials=5, mean=0.5, ci_low=0.4, ci_high=0.6)


@pytest.mark.parametrize(("draw", "along"), [(topics_figure, "yaxis"), (grid_figure, "xaxis")])
def test_a_figure_of_many_topics_fits_a_page_and_says_what_it_leaves_out(draw, along):
    def topic_axis(figure):
        return next(a for axes in figure.axes if (a := getattr(axes, along)).get_label_text())

    figure = draw(results(77))
    assert figure.get_figheight() / figure.get_figwidth() < TALLEST
    *shown, last = (label.get_text() for label in topic_axis(figure).get_ticklabels())
    assert last == "(average)"
    assert topic_axis(figure).get_label_text() == f"Topic (the first {len(shown)} of 77)"
    assert topic_axis(draw(results(10))).get_label_text() == "Topic"
