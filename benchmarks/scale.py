"""Wall time and peak memory of whole processes as the number of documents grows.

    python benchmarks/scale.py --sizes 10000 100000 1000000 --work classify evaluate find sort

`find` and `sort` create a review and label 50 rows. `vectors` is `classify` with ready embeddings,
which leaves out the model's fixed time for each text. A small run first compiles the kernels.
"""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

from made_up import write_corpus
from printing import print_hardware, print_heading, print_row
from processes import TNB, Command, Usage, call_in_worker, measure

DEFAULT_WORK = ("classify", "evaluate", "find", "sort")
ALL_WORK = (*DEFAULT_WORK, "vectors")
WARM_UP_DOCUMENTS = 300
_REVIEW_PROGRAM = """
import sys, tnb
path, corpus, job = sys.argv[1:]
options = {"find": "wanted"} if job == "find" else {"classes": ["wanted", "other"]}
review = tnb.Review.create(path, corpus, text="text", **options)
answers = ["wanted", "not wanted" if job == "find" else "other"]
for step in range(50):
    review.label(review.next()[0], answers[step % 2])
"""


def build_command(work: str, corpus: Path, output: Path) -> Command:
    """Return the command that does one kind of work on the corpus. Only some write `output`."""
    if work in ("find", "sort"):
        review = output.with_suffix(".tnbreview")
        return [sys.executable, "-c", _REVIEW_PROGRAM, review, corpus, work]
    if work == "evaluate":
        return [*TNB, "evaluate", corpus, "--text", "text", "--label", "truth", "--sizes", "20"]
    classify: Command = [*TNB, "classify", corpus, "--text", "text", "--positive", "wanted"]
    if work == "vectors":
        return [*classify, "-o", output, "--embedder", corpus.with_suffix(".npy")]
    return [*classify, "-o", output]


def read_breakeven(output: Path, n_documents: int) -> float:
    """Return the breakeven of an output's unlabelled rows, refusing one that lost or moved rows."""
    from tnb import breakeven

    ids = []
    is_wanted = []
    scores = []
    with output.open(newline="") as file:
        for row in csv.DictReader(file):
            ids.append(int(row["id"]))
            if not row["label"]:
                is_wanted.append(row["truth"] == "wanted")
                scores.append(float(row["score"]))
    if ids != list(range(n_documents)):
        raise RuntimeError("The output does not have the input's rows.")
    return breakeven(is_wanted, scores)


def run_work(work: str, corpus: Path, n_documents: int) -> tuple[Usage, float | None]:
    """Do one kind of work, and return what it took and, if it scored the rows, their breakeven."""
    with tempfile.TemporaryDirectory(dir=corpus.parent) as folder:
        output = Path(folder, "classified.csv")
        usage = measure(build_command(work, corpus, output))
        if not output.exists():
            return usage, None
        return usage, call_in_worker(read_breakeven, output, n_documents)


def print_measurement(work: str, corpus: Path, n_documents: int) -> None:
    """Do one kind of work, and print its row of the table."""
    usage, breakeven = run_work(work, corpus, n_documents)
    print_row(
        work,
        f"{n_documents:,}",
        f"{corpus.stat().st_size / 1e6:,.0f}",
        f"{usage.seconds:.1f}",
        f"{usage.peak_gigabytes:.2f}",
        "" if breakeven is None else f"{breakeven:.2f}",
    )


def main() -> None:
    """Measure each kind of work at each size, and print the table."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--work", nargs="+", choices=ALL_WORK, default=DEFAULT_WORK)
    parser.add_argument("--scratch", help="a folder with 3 GB free for each million documents")
    arguments = parser.parse_args()
    needs_vectors = "vectors" in arguments.work
    print_hardware()
    print_heading("Work", "Documents", "File (MB)", "Wall (s)", "Peak (GB)", "Breakeven")
    with tempfile.TemporaryDirectory(dir=arguments.scratch) as folder:
        corpus = Path(folder, "corpus.csv")
        call_in_worker(write_corpus, corpus, WARM_UP_DOCUMENTS, vectors=needs_vectors)
        for work in arguments.work:
            run_work(work, corpus, WARM_UP_DOCUMENTS)
        for size in arguments.sizes:
            call_in_worker(write_corpus, corpus, size, vectors=needs_vectors)
            for work in arguments.work:
                print_measurement(work, corpus, size)


if __name__ == "__main__":
    main()
