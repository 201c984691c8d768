"""Copy a finished build over the committed report."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tnb.atomic import atomic_path


def publish(build: Path, figures: Sequence[str], reports: Path) -> None:
    """Copy every file beside its target first, and replace the targets only if all succeeded."""
    copies = {reports / name: build / name for name in ("report.pdf", "report.html")}
    copies |= {reports / "tables" / path.name: path for path in build.glob("tables/*.csv")}
    copies |= {reports / "figures" / path.name: path for path in map(Path, figures)}
    with ExitStack() as staged:
        for target, source in copies.items():
            shutil.copyfile(source, staged.enter_context(atomic_path(target)))
    for path in [*reports.glob("tables/*.csv"), *reports.glob("figures/*.svg")]:
        if path not in copies:
            path.unlink()
