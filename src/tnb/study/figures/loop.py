"""A diagram of the transductive loop."""

from matplotlib.figure import Figure

from tnb.core.figure_style import style
from tnb.study.figures import marks

_DATA, _MODEL = "#f2f2f2", "#dcebf5"
_BOXES = {
    "labelled": ("Labelled\ndocuments", 0, 2, _DATA),
    "first": ("Naive Bayes on\nthe labels", 1, 2, _MODEL),
    "unlabelled": ("Unlabelled\ntest documents", 0, 0, _DATA),
    "guessed": ("Test documents,\nwith guessed labels", 1, 0, _DATA),
    "second": ("Naive Bayes on\nthe guesses", 2.2, 0, _MODEL),
    "mixture": ("Mixture of the\ntwo posteriors", 2.2, 2, _MODEL),
    "answer": ("Final labels\nand scores", 3.2, 2, _DATA),
}
# From, to, the caption, and the caption's offset from the middle of the arrow.
_ARROWS = [
    ("labelled", "first", "train", (-0.02, 0.2)),
    ("unlabelled", "guessed", "", (0, 0)),
    ("first", "guessed", "label once", (-0.21, 0)),
    ("guessed", "second", "train", (0.02, 0.2)),
    ("first", "mixture", "TrainWeight", (0, 0.2)),
    ("second", "mixture", "TestWeight,\ndoubled each round", (0.36, 0)),
    ("mixture", "guessed", "relabel", (-0.17, 0.13)),
    ("mixture", "answer", "", (0, 0)),
]


@style()
def loop_figure() -> Figure:
    figure, (axes,) = marks.panels(1, 1.8)
    axes.set(xlim=(-0.4, 3.55), ylim=(-0.55, 2.55))
    axes.set_axis_off()
    boxes = {}
    for name, (text, x, y, colour) in _BOXES.items():
        frame = {"boxstyle": "round,pad=0.5", "fc": colour, "ec": "#555555", "lw": 0.7}
        boxes[name] = axes.text(x, y, text, ha="center", va="center", bbox=frame, fontsize=8)
    for start, end, text, (dx, dy) in _ARROWS:
        (x0, y0), (x1, y1) = boxes[start].get_position(), boxes[end].get_position()
        in_loop = {start, end} <= {"guessed", "second", "mixture"}
        arrow = {"arrowstyle": "-|>", "color": marks.VERMILION if in_loop else "#555555"}
        ends = {"patchA": boxes[start].get_bbox_patch(), "patchB": boxes[end].get_bbox_patch()}
        axes.annotate("", (x1, y1), (x0, y0), arrowprops=arrow | ends)
        middle = (x0 + x1) / 2 + dx, (y0 + y1) / 2 + dy
        axes.text(*middle, text, ha="center", va="center", fontsize=7.5)
    return figure
