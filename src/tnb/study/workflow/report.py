"""Compile the Typst source to a PDF and a self-contained HTML page."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import typst

from tnb.atomic import atomic_path
from tnb.study.analysis.results import Published
from tnb.study.analysis.tables import read_tables, reason_skipped
from tnb.study.workflow.facts import gather_facts


def compile_report(files: Any, figures: dict[str, Any], details: Any, pdf: str, html: str) -> None:
    """`files` are the job's inputs. `figures` has the data set and entry of each figure's file."""
    template, published = Path(files.template[0]).parent, Path(files.published[0]).parent
    tables = read_tables(files.tables)
    facts = gather_facts(tables, Published.load(published), details)
    drawn = [Path(file) for file, about in figures.items() if not reason_skipped(tables, *about)]
    facts["figures"] = [path.stem for path in drawn]
    with tempfile.TemporaryDirectory() as scratch:
        for path in [*template.iterdir(), *drawn]:
            if path.is_file():
                shutil.copyfile(path, Path(scratch, path.name))
        Path(scratch, "facts.json").write_text(json.dumps(facts), encoding="utf-8")
        # Bundled fonts only, so that the PDF's bytes are the same on every machine.
        compiler = typst.Compiler(str(Path(scratch, "report.typ")), ignore_system_fonts=True)
        with atomic_path(pdf) as new_pdf, atomic_path(html) as new_html:
            compiler.compile(output=str(new_pdf), format="pdf")
            compiler.compile(output=str(new_html), format="html")
