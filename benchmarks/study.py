"""The whole study from a new clone of the last commit, beside that of release 0.1.0.

    ./run python benchmarks/study.py

Both run in this environment on every core, with only the two data sets at hand and no kernel
compiled. The install and the download are not timed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from printing import print_hardware, print_heading, print_row
from processes import ROOT, Usage, call_in_worker, measure
from real_data import fetch_data

# The ratio compares each time with that of the first.
COMMITS = {"0.1.0": "d925352", "this one": "HEAD"}


def run_study(commit: str, data: Path, clone: Path) -> Usage:
    """Clone a commit into a new folder, run its study on the data, and return what that took."""
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
    command = [sys.executable, "-m", "snakemake", "--cores", "all", "--config", f"mirrors=[{data}]"]
    variables = {
        "PYTHONPATH": str(clone / "src"),
        "NUMBA_CACHE_DIR": str(clone / "kernels"),
        "TNB_DATA": "",
    }
    return measure(command, folder=clone, variables=variables)


def count_results(clone: Path) -> int:
    """Return the number of rows, without headers, in all of a finished study's result files."""
    files = (clone / "data/results").rglob("*.csv")
    return sum(path.read_bytes().count(b"\n") - 1 for path in files)


def main() -> None:
    """Run the study of each commit, and print the table."""
    print_hardware()
    print_heading("Release", "Results", "Wall (s)", "CPU (s)", "Largest process (GB)", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "mirror")
        call_in_worker(fetch_data, data)
        wall_times = []
        for name, commit in COMMITS.items():
            clone = Path(scratch, commit)
            usage = run_study(commit, data, clone)
            wall_times.append(usage.seconds)
            print_row(
                name,
                f"{count_results(clone):,}",
                f"{usage.seconds:.0f}",
                f"{usage.cpu_seconds:.0f}",
                f"{usage.peak_gigabytes:.2f}",
                f"{usage.seconds / wall_times[0]:.2f}",
            )


if __name__ == "__main__":
    main()
