"""Compile the Typst source to a PDF and a self-contained HTML page."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import typst

from tnb.core.atomic import atomic_path
from tnb.core.errors import InputError
from tnb.study.analysis.results import Published
from tnb.study.analysis.tables import read_tables, reason_skipped
from tnb.study.workflow.facts import gather_facts


def compile_report(files: Any, figures: dict[str, Any], details: Any, pdf: str, html: str) -> None:
    """`files` are the job's inputs. `figures` has the data set and entry of each figure's file."""
    template, published = Path(files.template).parent, Path(files.published[0]).parent
    tables = read_tables(files.tables)
    facts = gather_facts(tables, Published.load(published), details)
    drawn = [Path(file) for file, about in figures.items() if not reason_skipped(tables, *about)]
    with atomic_path(pdf) as new_pdf, atomic_path(html) as new_html:
        typeset(template, facts, drawn, {"pdf": new_pdf, "html": new_html})


def typeset(
    template: Path, facts: dict[str, Any], figures: list[Path], outputs: dict[Any, Path]
) -> None:
    """Write the report in each format. The article refuses facts that contradict its words."""
    with tempfile.TemporaryDirectory() as scratch:
        # Copying contents alone keeps the copy of a read-only install writable.
        for path in filter(Path.is_file, template.rglob("*")):
            copy = Path(scratch, path.relative_to(template))
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, copy)
        for path in figures:
            shutil.copyfile(path, Path(scratch, path.name))
        names = {"figures": [path.stem for path in figures]}
        text = json.dumps(facts | names, ensure_ascii=False)
        Path(scratch, "facts.json").write_text(text, encoding="utf-8")
        compiler = typst.Compiler(str(Path(scratch, "report.typ")), font_paths=_fonts_for(text))
        try:
            for kind, path in outputs.items():
                compiler.compile(output=str(path), format=kind)
        except typst.TypstError as error:
            raise InputError(f"The report cannot be built: {error.diagnostic}") from None


def _fonts_for(text: str) -> typst.Fonts:
    """Typst's own fonts if they suffice, so that the PDF's bytes are the same on every machine."""
    fonts = typst.Fonts(include_system_fonts=False)
    letters = {letter for letter in set(text) if letter.isprintable() and not letter.isascii()}
    if missing := {letter for letter in letters if not _can_show(letter, fonts)}:
        from tnb.core.figure_style import warn_of_boxes  # matplotlib is slow to load

        fonts = typst.Fonts(include_system_fonts=True)
        warn_of_boxes({letter for letter in missing if not _can_show(letter, fonts)})
    return fonts


def _can_show(letter: str, fonts: typst.Fonts) -> bool:
    """Typst draws a box in silence, except in PDF/A, which forbids it and requires a date."""
    page = b"#set document(date: datetime(year: 2000, month: 1, day: 1)); a#sys.inputs.letter"
    try:
        typst.compile(page, font_paths=fonts, sys_inputs={"letter": letter}, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True
