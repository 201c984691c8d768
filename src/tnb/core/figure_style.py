"""One look for every figure, and files whose bytes repeat."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib as mpl
import seaborn as sns
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from tnb.core.atomic import atomic_path

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
COLOUR_NAMES = ["blue", "vermilion", "green", "purple", "orange", "sky", "black", "grey"]

_FONT = "DejaVu Sans"  # it comes with matplotlib
_SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9,
    "axes.labelsize": 9,
    "figure.constrained_layout.use": True,
    "font.family": _FONT,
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


class FontWarning(UserWarning):
    """A figure or a report has empty boxes in place of some letters."""


def warn_of_boxes(letters: set[str]) -> None:
    if letters:
        some = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)[:3])
        more = f" and {len(letters) - 3} more" if len(letters) > 3 else ""
        advice = "Install a font that has them, such as one of the Noto family."
        message = f"Letters that no installed font has are drawn as boxes: {some}{more}. {advice}"
        warnings.warn(message, FontWarning, stacklevel=3)


@contextmanager
def style() -> Iterator[None]:
    """Draw in the project's style. Also works as a decorator: `@style()`."""
    with mpl.rc_context({**sns.axes_style("whitegrid"), **_SETTINGS}):
        yield


def save(figure: Figure, path: str | Path) -> None:
    """Write the figure atomically, in the format that its suffix names."""
    with style(), atomic_path(path) as scratch, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        write = partial(figure.savefig, scratch, dpi=160, metadata=_UNDATED.get(scratch.suffix))
        write()  # tick labels have no text until they are drawn
        texts = figure.findobj(Text)
        shown = {letter for text in texts for letter in text.get_text() if letter.isprintable()}
        families, missing = _fonts_for(shown)
        if families != [_FONT]:
            for text in texts:
                text.set_fontfamily(families)
            write()
    warn_of_boxes(missing)


def _fonts_for(letters: set[str]) -> tuple[list[str], set[str]]:
    """Our font, then the system's fonts that have letters which it lacks; and the letters left."""
    families, missing = [_FONT], letters - _letters_of(font_manager.findfont(_FONT))
    for font in _system_fonts() if missing else []:
        if found := missing & _letters_of(font.fname):
            font_manager.fontManager.addfont(font.fname)
            families.append(font.name)
            missing -= found
    return families, missing


def _system_fonts() -> list[font_manager.FontEntry]:
    """The plainest first. Matplotlib's own list is cached, so it lacks any installed since."""
    fonts = []
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):  # a damaged font, or one of bitmaps
            fonts.append(font_manager.ttfFontProperty(font_manager.get_font(path)))
    return sorted(fonts, key=lambda f: (f.weight != 400, f.style != "normal", "Sans" not in f.name))


def _letters_of(font_file: str) -> set[str]:
    return set(map(chr, font_manager.get_font(font_file).get_charmap()))
