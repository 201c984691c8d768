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
from processes import TNB, apart, hardware, measure, print_heading, print_row

WORK = ("classify", "evaluate", "find", "sort", "vectors")
_REVIEW = """
import sys, tnb
path, corpus, job = sys.argv[1:]
options = {"find": "wanted"} if job == "find" else {"classes": ["wanted", "other"]}
review = tnb.Review.create(path, corpus, text="text", **options)
answers = ["wanted", "not wanted" if job == "find" else "other"]
for step in range(50):
    review.label(review.next()[0], answers[step % 2])
"""


def command(work: str, corpus: Path, output: Path) -> list[object]:
    if work in ("find", "sort"):
        return [sys.executable, "-c", _REVIEW, output.with_suffix(".tnbreview"), corpus, work]
    if work == "evaluate":
        return [*TNB, "evaluate", corpus, "--text", "text", "--label", "truth", "--sizes", "20"]
    ready = ["--embedder", corpus.with_suffix(".npy")] * (work == "vectors")
    return [
        *TNB,
        "classify",
        corpus,
        "--text",
        "text",
        "--positive",
        "wanted",
        "-o",
        output,
        *ready,
    ]


def checked_breakeven(output: Path, n_documents: int) -> float:
    """The breakeven on the unlabelled rows, once every row is known to be there, in order."""
    from tnb import breakeven

    with output.open(newline="") as file:
        rows = [
            (int(row["id"]), row["label"], row["truth"] == "wanted", float(row["score"]))
            for row in csv.DictReader(file)
        ]
    if [row[0] for row in rows] != list(range(n_documents)):
        raise RuntimeError("The output does not have the input's rows.")
    truth, scores = zip(*(row[2:] for row in rows if not row[1]), strict=True)
    return breakeven(truth, scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--work", nargs="+", choices=WORK, default=WORK[:4])
    parser.add_argument("--scratch", help="a folder with 3 GB free for each million documents")
    arguments = parser.parse_args()
    print(hardware(), end="\n\n")
    print_heading("Work", "Documents", "File (MB)", "Wall (s)", "Peak (GB)", "Breakeven")
    with tempfile.TemporaryDirectory(dir=arguments.scratch) as folder:
        corpus = Path(folder, "corpus.csv")
        for turn, size in enumerate([300, *arguments.sizes]):
            apart(write_corpus, corpus, size, "vectors" in arguments.work)
            for work in arguments.work:
                with tempfile.TemporaryDirectory(dir=folder) as outputs:
                    output = Path(outputs, "classified.csv")
                    seconds, _, gigabytes = measure(command(work, corpus, output))
                    found = apart(checked_breakeven, output, size) if output.exists() else None
                if turn:
                    cells = f"{size:,}", f"{corpus.stat().st_size / 1e6:,.0f}", f"{seconds:.1f}"
                    quality = "" if found is None else f"{found:.2f}"
                    print_row(work, *cells, f"{gigabytes:.2f}", quality)


if __name__ == "__main__":
    main()
