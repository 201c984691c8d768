"""Print a benchmark's results as a Markdown table, under a line about the machine."""

import os
import platform
import re
from collections.abc import Container
from importlib.metadata import version
from pathlib import Path


def print_hardware() -> None:
    """Print the processor, its cores, and the versions of Python and scikit-learn."""
    cpu_info = Path("/proc/cpuinfo")
    listing = cpu_info.read_text() if cpu_info.exists() else ""
    model_name = re.search(r"model name\s*: (.*)", listing)
    processor = model_name[1] if model_name else platform.machine()
    print(
        f"{processor}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, scikit-learn {version('scikit-learn')}",
        end="\n\n",
    )


def print_heading(*titles: str, text_columns: Container[int] = (0,)) -> None:
    """Print the top of a table. Columns of numbers align right, and `text_columns` left."""
    print_row(*titles)
    rules = ["---" if column in text_columns else "--:" for column in range(len(titles))]
    print(f"|{'|'.join(rules)}|")


def print_row(*cells: str) -> None:
    """Print a row of a table at once, since the next may take minutes."""
    print("|", " | ".join(cells), "|", flush=True)
