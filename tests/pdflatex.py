"""Compile LaTeX tables as the docs say a paper may."""

import re
import shutil
import subprocess

from conftest import lacking
from pypdf import PdfReader


def compiled_text(folder):
    """Compile every table in the folder, check that each fits its page, and return the words."""
    if not shutil.which("pdflatex"):
        lacking("needs pdflatex with booktabs: install texlive-latex-recommended")
    inputs = "".join(rf"\input{{{path.name}}}\clearpage" for path in sorted(folder.glob("*.tex")))
    preamble = r"\documentclass{article}\usepackage{booktabs}"
    (folder / "paper.ltx").write_text(rf"{preamble}\begin{{document}}{inputs}\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.ltx"]
    # The second run reads what the captions left in the auxiliary file.
    for _ in range(2):
        subprocess.run(command, cwd=folder, capture_output=True, timeout=300)
    log = (folder / "paper.log").read_text(errors="replace")
    assert re.findall(r"^(?:!|Overfull|Missing char|LaTeX Warning).*", log, re.MULTILINE) == []
    pages = PdfReader(folder / "paper.pdf").pages
    return " ".join(word for page in pages for word in page.extract_text().split())
