"""Letters that the bundled fonts lack come from the system's, or the user is told of them."""

from functools import partial

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from matplotlib.figure import Figure
from pypdf import PdfReader

from tnb.core.figure_style import save
from tnb.study.workflow.report import typeset

# So rare a Chinese letter that the usual Chinese fonts lack it.
LETTER = "\U0002b820"
WARNING = f"drawn as boxes: {LETTER} (U+2B820). Install a font"


def install_font(home, family, letters, style="Regular", weight=400):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    font, glyphs = FontBuilder(1000), dict.fromkeys([".notdef", "triangle"], pen.glyph())
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, letters), "triangle"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    name = f"{family.replace(' ', '')}-{style}"
    font.setupNameTable({"familyName": family, "styleName": style, "psName": name})
    font.setupOS2(usWeightClass=weight, fsType=0)
    font.setupPost()
    (home / ".fonts").mkdir(exist_ok=True)
    font.save(home / ".fonts" / f"{name}.ttf")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Typst and matplotlib find the fonts in this folder's `.fonts`, and no others."""
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}/.fonts</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    find = partial(font_manager.findSystemFonts, [tmp_path / ".fonts"])
    monkeypatch.setattr(font_manager, "findSystemFonts", find)
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    return tmp_path


def pdf_of(name, folder):
    (folder / "template").mkdir(exist_ok=True)
    page = '#set document(date: none)\n#json("facts.json").name'
    (folder / "template/report.typ").write_text(page)
    typeset(folder / "template", {"name": name}, [], {"pdf": folder / "a.pdf"})
    return (folder / "a.pdf").read_bytes()


def fonts_in(pdf):
    fonts = PdfReader(pdf).pages[0]["/Resources"]["/Font"].values()
    return {font["/BaseFont"].split("+")[-1].removesuffix("-Identity-H") for font in fonts}


@pytest.mark.filterwarnings("error")
def test_a_report_ignores_the_systems_fonts_unless_it_needs_them(home):
    before = pdf_of("café", home)
    install_font(home, "Libertinus Serif", "café")
    assert pdf_of("café", home) == before


def test_a_report_warns_of_a_letter_until_a_font_has_it(home, recwarn):
    pdf_of(f"café {LETTER}", home)
    assert WARNING in str(recwarn.pop().message)
    install_font(home, "Triangles", LETTER)
    pdf_of(f"café {LETTER}", home)
    assert not recwarn
    assert fonts_in(home / "a.pdf") == {"LibertinusSerif-Regular", "Triangles-Regular"}


def test_a_figure_warns_of_a_letter_until_a_font_has_it_and_takes_the_plain_one(home, recwarn):
    figure = Figure()
    figure.subplots().barh([f"café {LETTER}"], [1])
    save(figure, home / "a.svg")
    assert [WARNING in str(warning.message) for warning in recwarn] == [True]
    recwarn.clear()
    install_font(home, "Triangles", LETTER, "Bold", 700)
    install_font(home, "Triangles", LETTER)
    (home / ".fonts/damaged.ttf").write_text("not a font")
    save(figure, home / "a.svg")
    assert not recwarn
    assert "Triangles-Regular" in (home / "a.svg").read_text()
