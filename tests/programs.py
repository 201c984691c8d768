"""The manual's example of a program as a method, and a check that its language is installed."""

import re
import shutil

from conftest import lacking
from paths import ROOT

SECTION = (ROOT / "docs/methods.md").read_text().partition("## A program as a method")[2]


def example(language):
    """Return the section's first block of code in this language."""
    return re.search(rf"```{language}\n(.*?)```", SECTION, re.DOTALL)[1]


def require(program):
    if not shutil.which(program):
        lacking(f"{program} is not on the PATH")
