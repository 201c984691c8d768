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

from made_up import write_corpus
from news import write_news
from processes import ROOT, TNB, apart, fetched, hardware, measure, print_heading, print_row

PEER = [sys.executable, ROOT / "benchmarks/plain_script.py"]


def accuracy(output: Path) -> float:
    with output.open(newline="", encoding="utf-8") as file:
        hits = [r["predicted"] == r["truth"] for r in csv.DictReader(file) if not r["label"]]
    return sum(hits) / len(hits)


def write_made_up(path: Path, seed: int) -> None:
    write_corpus(path, 100_000, False, seed)


def compare(folder: Path, name: str, write: Callable[..., None], turns: int, **ours: str) -> None:
    source, figures = folder / "input.csv", []
    for seed in range(turns):
        apart(partial(write, source, seed=seed))
        (output := folder / "output.csv").unlink(missing_ok=True)
        used = measure([*TNB, "classify", source, "--text", "text", "-o", output], None, **ours)
        our_accuracy, peer = accuracy(output), measure([*PEER, source, output]).seconds
        figures.append((used.seconds, peer, used.peak_gigabytes, our_accuracy, accuracy(output)))
    seconds, peer, *more = map(median, zip(*figures, strict=True))
    print_row(name, f"{seconds:.1f}", f"{peer:.1f}", *(f"{x:.2f}" for x in (seconds / peer, *more)))


def main() -> None:
    print(hardware(), end="\n\n")
    print_heading("File", "Ours (s)", "Peer (s)", "Ratio", "Peak (GB)", "Accuracy", "Peer's")
    with tempfile.TemporaryDirectory() as scratch:
        news = partial(write_news, data=apart(fetched, Path(scratch)), is_whole=False)
        few, many = partial(news, n_rows=200), partial(news, n_rows=7600)
        row = partial(compare, Path(scratch), NUMBA_CACHE_DIR=scratch)
        row("200 news items, first run", few, 1)
        row("200 news items", few, 7)
        row("7,600 news items", many, 5)
        row("7,600 news items, one thread", many, 3, OMP_NUM_THREADS="1")
        row("7,600 whole stories", partial(many, is_whole=True), 5)
        row("100,000 made-up documents", write_made_up, 3)


if __name__ == "__main__":
    main()
