"""A diagram of the transductive loop."""

from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from tnb.core.figure_style import style
from tnb.study.figures import layout
from tnb.study.figures.marks import COLOURS

_DATA_FILL = "#f2f2f2"
_MODEL_FILL = "#dcebf5"
_OUTLINE = "#555555"


class _Box(NamedTuple):
    """A box of the diagram, with the position of its centre."""

    text: str
    x: float
    y: float
    fill: str


class _Arrow(NamedTuple):
    """An arrow between two boxes, which are given by their keys in `_BOXES`."""

    start: str
    end: str
    caption: str = ""
    caption_offset: tuple[float, float] = (0, 0)  # from the middle of the arrow


_BOXES = {
    "labelled": _Box("Labelled\ndocuments", x=0, y=2, fill=_DATA_FILL),
    "first": _Box("Naive Bayes on\nthe labels", x=1, y=2, fill=_MODEL_FILL),
    "unlabelled": _Box("Unlabelled\ntest documents", x=0, y=0, fill=_DATA_FILL),
    "guessed": _Box("Test documents,\nwith guessed labels", x=1, y=0, fill=_DATA_FILL),
    "second": _Box("Naive Bayes on\nthe guesses", x=2.2, y=0, fill=_MODEL_FILL),
    "mixture": _Box("Mixture of the\ntwo posteriors", x=2.2, y=2, fill=_MODEL_FILL),
    "answer": _Box("Final labels\nand scores", x=3.2, y=2, fill=_DATA_FILL),
}
_ARROWS = [
    _Arrow("labelled", "first", "train", (-0.02, 0.2)),
    _Arrow("unlabelled", "guessed"),
    _Arrow("first", "guessed", "label once", (-0.21, 0)),
    _Arrow("guessed", "second", "train", (0.02, 0.2)),
    _Arrow("first", "mixture", "TrainWeight", (0, 0.2)),
    _Arrow("second", "mixture", "TestWeight,\ndoubled each round", (0.36, 0)),
    _Arrow("mixture", "guessed", "relabel", (-0.17, 0.13)),
    _Arrow("mixture", "answer"),
]
# Each round passes through these boxes.
_REPEATED = {"guessed", "second", "mixture"}


@style()
def loop_figure() -> Figure:
    """Draw transductive naive Bayes as boxes and arrows, with the arrows of a round in colour."""
    figure, (panel,) = layout.row_of_panels(1, height=1.8)
    panel.set(xlim=(-0.4, 3.55), ylim=(-0.55, 2.55))
    panel.set_axis_off()
    drawn_boxes = {name: _draw_box(panel, box) for name, box in _BOXES.items()}
    for arrow in _ARROWS:
        _draw_arrow(panel, arrow, drawn_boxes[arrow.start], drawn_boxes[arrow.end])
    return figure


def _draw_box(panel: Axes, box: _Box) -> Text:
    """Draw a box's text in a rounded frame, and return the matplotlib `Text`."""
    frame = {"boxstyle": "round,pad=0.5", "fc": box.fill, "ec": _OUTLINE, "lw": 0.7}
    return panel.text(box.x, box.y, box.text, ha="center", va="center", bbox=frame, fontsize=8)


def _draw_arrow(panel: Axes, arrow: _Arrow, start: Text, end: Text) -> None:
    """Draw an arrow from the frame of one drawn box to that of another, and its caption."""
    start_x, start_y = start.get_position()
    end_x, end_y = end.get_position()
    is_repeated = {arrow.start, arrow.end} <= _REPEATED
    properties = {
        "arrowstyle": "-|>",
        "color": COLOURS["vermilion"] if is_repeated else _OUTLINE,
        "patchA": start.get_bbox_patch(),
        "patchB": end.get_bbox_patch(),
    }
    panel.annotate("", xy=(end_x, end_y), xytext=(start_x, start_y), arrowprops=properties)
    x_offset, y_offset = arrow.caption_offset
    caption_x = (start_x + end_x) / 2 + x_offset
    caption_y = (start_y + end_y) / 2 + y_offset
    panel.text(caption_x, caption_y, arrow.caption, ha="center", va="center", fontsize=7.5)
