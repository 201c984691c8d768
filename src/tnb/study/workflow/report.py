"""Compile the Typst source to a PDF and a self-contained HTML page."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import typst

from tnb.core.errors import InputError
from tnb.study.analysis.results import Tables
from tnb.study.analysis.tables import reason_skipped
from tnb.study.workflow.job_params import PlannedFigure

# A page that shows one letter. It has a date, since PDF/A requires one.
_PAGE_OF_ONE_LETTER = (
    b"#set document(date: datetime(year: 2000, month: 1, day: 1)); a#sys.inputs.letter"
)


def figures_with_results(figures: Mapping[str, PlannedFigure], tables: Tables) -> list[Path]:
    """Return the paths of the figures, less those that only say that every setting was skipped."""
    files = []
    for file, figure in figures.items():
        entry = figure["entry"]
        if not reason_skipped(
            tables, figure["data_set"], entry.get("experiment"), entry.get("rows")
        ):
            files.append(Path(file))
    return files


def remove_other_figures(figures: Sequence[str], folder: Path, logs: Path) -> None:
    """Delete from a build's `folder` of figures those that were drawn for an earlier config.

    The folder `logs` tells which were ever drawn, so that no file of the user's is touched.
    """
    current = set(map(Path, figures))
    for log in logs.glob("*/*.log"):
        figure = folder / log.relative_to(logs).with_suffix(".svg")
        if figure not in current:
            figure.unlink(missing_ok=True)
            figure.with_suffix(".pdf").unlink(missing_ok=True)
            log.unlink()


def typeset(
    template: Path,
    facts: Mapping[str, object],
    figures: Sequence[Path],
    outputs: Mapping[Literal["pdf", "html"], Path],
) -> None:
    """Compile the Typst source in the folder `template` to each format and path in `outputs`.

    The source is given the figures' files, and `facts` as JSON. Any Typst error raises InputError,
    as when the article finds that the facts contradict its words.
    """
    figure_names = [path.stem for path in figures]
    facts_json = json.dumps({**facts, "figures": figure_names}, ensure_ascii=False)
    with tempfile.TemporaryDirectory() as scratch_name:
        scratch = Path(scratch_name)
        _copy_contents(template, scratch)
        for path in figures:
            shutil.copyfile(path, scratch / path.name)
        (scratch / "facts.json").write_text(facts_json, encoding="utf-8")
        compiler = typst.Compiler(str(scratch / "report.typ"), font_paths=_fonts_for(facts_json))
        try:
            for file_format, path in outputs.items():
                compiler.compile(output=str(path), format=file_format)
        except typst.TypstError as error:
            raise InputError(f"The report cannot be built: {error.diagnostic}") from None


def _copy_contents(source: Path, destination: Path) -> None:
    """Copy a folder's files and subfolders without their permissions, which may be read-only."""
    for path in source.rglob("*"):
        if path.is_file():
            copy = destination / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _fonts_for(text: str) -> typst.Fonts:
    """Return Typst's bundled fonts if they can show the text, and else those with the system's too.

    Bundled fonts make the PDF the same on every machine. Letters that no font has cause a warning.
    """
    bundled_fonts = typst.Fonts(include_system_fonts=False)
    letters = {letter for letter in set(text) if letter.isprintable() and not letter.isascii()}
    missing = {letter for letter in letters if not _can_show(letter, bundled_fonts)}
    if not missing:
        return bundled_fonts
    from tnb.core.figure_style import warn_of_missing_letters  # matplotlib is slow to load

    all_fonts = typst.Fonts(include_system_fonts=True)
    warn_of_missing_letters({letter for letter in missing if not _can_show(letter, all_fonts)})
    return all_fonts


def _can_show(letter: str, fonts: typst.Fonts) -> bool:
    """Return whether one of the fonts has the letter.

    Typst draws a box in silence for a letter that none has, except in PDF/A, which forbids that.
    """
    try:
        typst.compile(
            _PAGE_OF_ONE_LETTER,
            font_paths=fonts,
            sys_inputs={"letter": letter},
            pdf_standards="a-2b",
        )
    except typst.TypstError:
        return False
    return True
