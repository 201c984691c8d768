"""Wall time and peak memory of `tnb classify` as the number of documents grows.

    python benchmarks/scale.py --sizes 10000 100000 1000000 --methods tnb fewlabel

Each run is a process of its own, timed from start to finish on one thread: imports, reading the
CSV, counting words, training and writing. A small run first compiles the kernels. The method
`vectors` is fewlabel with ready embeddings, which leaves out the model's fixed time for each text.
"""

import argparse
import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

LABELS_PER_CLASS = 10
POSITIVE_SHARE = 0.2
MEAN_WORDS = 100
SUBJECTS = 40
READY, DIMENSIONS = "vectors", 384
_BLOCK = 10_000
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int


class _Words(dict[int, str]):
    """A made-up word for each rank. Rarer words are longer."""

    def __missing__(self, rank: int) -> str:
        rest, word = rank + 1, ""
        while rest:
            rest, syllable = divmod(rest - 1, len(_SYLLABLES))
            word += _SYLLABLES[syllable]
        self[rank] = word
        return word


def write_corpus(path: Path, n_documents: int, vectors: bool, seed: int = 0) -> int:
    """Write a corpus with 20 labels, and return the number of distinct words in it.

    Word frequencies follow Zipf's law with a steeper, endless tail, as in real text, so the
    vocabulary grows with about the square root of the corpus. A fifth of each document's words
    come from its subject, and the positive class is a few of the subjects.
    """
    import numpy as np

    generator, words = np.random.default_rng(seed), _Words()
    knee, subject_words = 8_000, 300
    of_subject = generator.integers(100, knee, (SUBJECTS, subject_words))
    to_label = [LABELS_PER_CLASS, LABELS_PER_CLASS]
    directions, rows = np.random.default_rng(seed).normal(size=(SUBJECTS, DIMENSIONS)), []
    with path.open("w") as file:
        file.write("id,text,label,truth\n")
        for start in range(0, n_documents, _BLOCK):
            size = min(_BLOCK, n_documents - start)
            lengths = generator.lognormal(np.log(MEAN_WORDS) - 0.18, 0.6, size).astype(int) + 1
            subjects = generator.integers(SUBJECTS, size=size)
            if vectors:
                noise = np.random.default_rng(start).normal(0, 3, (size, DIMENSIONS))
                rows.append((directions[subjects] + noise).astype(np.float32))
            draws, kinds = 1 - generator.random((2, lengths.sum()))
            head = 20 * (knee / 20) ** draws - 20
            ranks = np.where(kinds < 0.08, knee / draws, head).astype(np.int64)
            topical = of_subject[
                np.repeat(subjects, lengths), (subject_words**draws).astype(int) - 1
            ]
            ranks = np.where(kinds > 0.8, topical, ranks)
            for row, document in enumerate(np.split(ranks, lengths.cumsum()[:-1])):
                positive = int(subjects[row] < POSITIVE_SHARE * SUBJECTS)
                truth = ("other", "wanted")[positive]
                to_label[positive] -= 1
                label = truth if to_label[positive] >= 0 else ""
                text = " ".join(map(words.__getitem__, document.tolist()))
                file.write(f'{start + row},"{text}, end.",{label},{truth}\n')
    if vectors:
        np.save(path.with_suffix(".npy"), np.concatenate(rows))
    return len(words)


def classify(corpus: Path, output: Path, method: str) -> Usage:
    command = [sys.executable, "-m", "tnb", "classify", str(corpus), "--text", "text"]
    command += ["--label", "label", "--positive", "wanted", "-o", str(output)]
    command += (
        ["--embedder", str(corpus.with_suffix(".npy"))] if method == READY else ["--method", method]
    )
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, stderr=log, env=os.environ | _ONE_THREAD)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{method} ended with status {process.returncode}:\n{log.read()}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit)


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
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--methods", nargs="+", default=["tnb", "fewlabel"])
    parser.add_argument("--scratch", help="a folder with 1.5 GB free for each million documents")
    arguments = parser.parse_args()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    print(
        f"One thread; {platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{memory:.0f} GB, Python {platform.python_version()}.\n\n"
        "| Documents | File (MB) | Distinct words | Method | Wall (s) | CPU (s) | Peak (GB) "
        "| Breakeven |\n|--:|--:|--:|---|--:|--:|--:|--:|"
    )
    # A child's peak memory starts at its parent's, so a worker does everything large.
    with (
        tempfile.TemporaryDirectory(dir=arguments.scratch) as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as worker,
    ):
        corpus, output = Path(folder, "corpus.csv"), Path(folder, "classified.csv")
        worker.submit(write_corpus, corpus, 1000, READY in arguments.methods).result()
        for method in arguments.methods:
            classify(corpus, output, method)
        for size in arguments.sizes:
            distinct = worker.submit(
                write_corpus, corpus, size, READY in arguments.methods
            ).result()
            for method in arguments.methods:
                usage = classify(corpus, output, method)
                quality = worker.submit(checked_breakeven, output, size).result()
                print(
                    f"| {size:,} | {corpus.stat().st_size / 1e6:,.0f} | {distinct:,} | {method} "
                    f"| {usage.seconds:.1f} | {usage.cpu_seconds:.1f} "
                    f"| {usage.peak_bytes / 1e9:.2f} | {quality:.2f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
