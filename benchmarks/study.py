"""The whole study from a new clone of the last commit, beside that of release 0.1.0.

    ./run python benchmarks/study.py

Both run in this environment on every core, with only the two data sets at hand and no kernel
compiled. The install and the download are not timed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from processes import ROOT, Usage, apart, fetched, hardware, measure, print_heading, print_row

COMMITS = {"0.1.0": "d925352", "this one": "HEAD"}


def run_study(commit: str, data: Path, clone: Path) -> Usage:
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
    command = [sys.executable, "-m", "snakemake", "--cores", "all", "--config", f"mirrors=[{data}]"]
    own = {"PYTHONPATH": str(clone / "src"), "NUMBA_CACHE_DIR": str(clone / "kernels")}
    return measure(command, clone, TNB_DATA="", **own)


def main() -> None:
    print(hardware(), end="\n\n")
    print_heading("Release", "Results", "Wall (s)", "CPU (s)", "Largest process (GB)", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        data, first = apart(fetched, Path(scratch, "mirror")), None
        for name, commit in COMMITS.items():
            seconds, cpu, peak = run_study(commit, data, clone := Path(scratch, commit))
            files, first = (clone / "data/results").rglob("*.csv"), first or seconds
            results = sum(path.read_bytes().count(b"\n") - 1 for path in files)
            cells = f"{results:,}", f"{seconds:.0f}", f"{cpu:.0f}", f"{peak:.2f}"
            print_row(name, *cells, f"{seconds / first:.2f}")


if __name__ == "__main__":
    main()
