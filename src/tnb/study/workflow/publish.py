"""Copy a finished build over the committed report."""

import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tnb.core.atomic import atomic_path
from tnb.study import BENCHMARK_STEM, is_of_the_benchmark


def publish(
    build: Path, figures: Sequence[str], reports: Path, stem: str, benchmark_names: Sequence[str]
) -> None:
    """Copy every file beside its target first, and replace the targets only if all succeeded.

    `stem` names the report. The study and the benchmark share the folders of tables and figures,
    and each removes only its own retired files.
    """
    copies = {reports / f"{stem}.{kind}": build / f"report.{kind}" for kind in ("pdf", "html")}
    copies |= {reports / "tables" / path.name: path for path in build.glob("tables/*.csv")}
    copies |= {reports / "figures" / path.name: path for path in map(Path, figures)}
    with ExitStack() as staged:
        for target, source in copies.items():
            shutil.copyfile(source, staged.enter_context(atomic_path(target)))
    for path in [*reports.glob("tables/*.csv"), *reports.glob("figures/*.svg")]:
        ours = is_of_the_benchmark(path.name, benchmark_names) == (stem == BENCHMARK_STEM)
        if ours and path not in copies:
            path.unlink()
