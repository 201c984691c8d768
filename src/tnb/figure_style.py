"""One look for every figure, and files whose bytes repeat."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from tnb.atomic import atomic_path

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
COLOUR_NAMES = ["blue", "vermilion", "green", "purple", "orange", "sky", "black", "grey"]

_SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "axes.labelsize": 9,
    "figure.constrained_layout.use": True,
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "grid.color": "#e6e6e6",
    "legend.fontsize": 8,
    "legend.frameon": False,
    "svg.hashsalt": "tnb",
    # A class called "$x$" is text, not a formula.
    "text.parse_math": False,
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
}
_UNDATED = {".svg": {"Date": None, "Creator": None}, ".pdf": {"CreationDate": None}}


@contextmanager
def style() -> Iterator[None]:
    """Draw in the project's style. Also works as a decorator: `@style()`."""
    with mpl.rc_context({**sns.axes_style("whitegrid"), **_SETTINGS}):
        yield


def save(figure: Figure, path: str | Path) -> None:
    """Write the figure atomically, in the format that its suffix names."""
    with style(), atomic_path(path) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("once", "Glyph .* missing from")
        figure.savefig(scratch, dpi=160, metadata=_UNDATED.get(scratch.suffix))
