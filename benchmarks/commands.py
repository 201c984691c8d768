"""`tnb classify` beside a plain scikit-learn script, each as a whole process.

    ./run python benchmarks/commands.py

Every turn has a new file, which both sides classify. The table has their medians. The first run
has an empty cache of kernels, as after an install, and the others use the one that it filled.
"""

import csv
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from made_up import write_corpus
from printing import print_hardware, print_heading, print_row
from processes import ROOT, TNB, Command, call_in_worker, measure
from real_data import fetch_data, write_news

PEER: Command = [sys.executable, ROOT / "benchmarks/plain_script.py"]


class Case(NamedTuple):
    """A row of the table: a kind of file, and how often to classify one."""

    name: str
    write_input: Callable[[Path, int], None]  # takes a path and a seed
    n_turns: int
    one_thread: bool = False  # for our side only


class Turn(NamedTuple):
    """How both sides did on one file."""

    our_seconds: float
    our_peak_gigabytes: float
    our_accuracy: float
    peer_seconds: float
    peer_accuracy: float


def list_cases(data: Path) -> list[Case]:
    """Return the rows of the table, in the order in which they must run."""
    few_items = partial(write_news, data=data, n_rows=200)
    many_items = partial(write_news, data=data, n_rows=7600)
    return [
        Case("200 news items, first run", few_items, n_turns=1),
        Case("200 news items", few_items, n_turns=7),
        Case("7,600 news items", many_items, n_turns=5),
        Case("7,600 news items, one thread", many_items, n_turns=3, one_thread=True),
        Case("7,600 whole stories", partial(many_items, whole=True), n_turns=5),
        Case("100,000 made-up documents", write_made_up, n_turns=3),
    ]


def write_made_up(path: Path, seed: int) -> None:
    """Write a CSV file of 100,000 made-up documents."""
    write_corpus(path, 100_000, vectors=False, seed=seed)


def read_accuracy(output: Path) -> float:
    """Return the share of an output file's unlabelled rows whose prediction is true."""
    with output.open(newline="", encoding="utf-8") as file:
        unlabelled = (row for row in csv.DictReader(file) if not row["label"])
        hits = [row["predicted"] == row["truth"] for row in unlabelled]
    return sum(hits) / len(hits)


def run_turn(case: Case, seed: int, folder: Path) -> Turn:
    """Write a new input file, and measure how each side classifies it."""
    source = folder / "input.csv"
    output = folder / "output.csv"
    call_in_worker(case.write_input, source, seed)
    output.unlink(missing_ok=True)
    variables = {"NUMBA_CACHE_DIR": str(folder)}
    if case.one_thread:
        variables["OMP_NUM_THREADS"] = "1"
    ours = measure([*TNB, "classify", source, "--text", "text", "-o", output], variables=variables)
    our_accuracy = read_accuracy(output)
    peer = measure([*PEER, source, output])
    return Turn(
        our_seconds=ours.seconds,
        our_peak_gigabytes=ours.peak_gigabytes,
        our_accuracy=our_accuracy,
        peer_seconds=peer.seconds,
        peer_accuracy=read_accuracy(output),
    )


def print_medians(name: str, turns: list[Turn]) -> None:
    """Print a row of the table with the median of each figure over the turns."""
    medians = Turn._make(median(values) for values in zip(*turns, strict=True))
    print_row(
        name,
        f"{medians.our_seconds:.1f}",
        f"{medians.peer_seconds:.1f}",
        f"{medians.our_seconds / medians.peer_seconds:.2f}",
        f"{medians.our_peak_gigabytes:.2f}",
        f"{medians.our_accuracy:.2f}",
        f"{medians.peer_accuracy:.2f}",
    )


def main() -> None:
    """Run every case, and print the table."""
    print_hardware()
    print_heading("File", "Ours (s)", "Peer (s)", "Ratio", "Peak (GB)", "Accuracy", "Peer's")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        call_in_worker(fetch_data, folder)
        for case in list_cases(folder):
            print_medians(case.name, [run_turn(case, seed, folder) for seed in range(case.n_turns)])


if __name__ == "__main__":
    main()
