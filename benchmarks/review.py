"""The wait from a label to the next row of a review, beside ASReview's u4 in scikit-learn.

    python benchmarks/review.py --sizes 5000 100000

The documents are those of made_up.py. Each review starts with some earlier labels, since a fit
takes longer the more there are. The times include storing the decision and any new fit.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from made_up import write_corpus
from printing import print_heading, print_row
from scipy import sparse
from sklearn.svm import LinearSVC

import tnb
from tnb.core.arrays import Bools, Singles
from tnb.study.experiments.reviews.u4 import COST, u4_features, u4_weights

TIMED_LABELS = 60
TIMED_PEER_FITS = 5
SORTED_CLASSES = 77


class Job(NamedTuple):
    """A search or a sorting to time: each row's true class, and the options that start it."""

    name: str
    truth: list[str]
    find: str | None = None
    classes: list[str] | None = None


class Waits(NamedTuple):
    """The seconds that a reader waited."""

    for_first_row: float  # from the start of creating the review
    after_each_label: list[float]


def seconds_taken(work: Callable[[], object]) -> float:
    """Call a function, and return how many seconds it took."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_review(path: Path, data: pd.DataFrame, vectors: Singles, job: Job, n_labels: int) -> Waits:
    """Create a review with `n_labels` earlier labels, label further rows, and time each wait."""
    data = data.assign(truth=job.truth)
    start = time.perf_counter()
    earlier_labels = data["truth"].where(data.index < n_labels)
    review = tnb.Review.create(
        path,
        data.assign(label=earlier_labels),
        text="text",
        label="label",
        find=job.find,
        classes=job.classes,
        embed=vectors,
    )
    offered = review.next()
    for_first_row = time.perf_counter() - start

    def label_and_get_next() -> None:
        """Label the row that was offered last, and ask for another."""
        review.label(offered[-1], job.truth[offered[-1]])
        offered.extend(review.next())

    return Waits(for_first_row, [seconds_taken(label_and_get_next) for _ in range(TIMED_LABELS)])


def time_peer(features: sparse.csr_matrix, is_relevant: Bools) -> float:
    """Return the median seconds that u4 takes to pick a row, given the first rows' labels."""

    def fit_and_pick() -> None:
        """Fit the SVM to the labelled rows, and find the best of all rows."""
        labelled = features[: len(is_relevant)]
        svm = LinearSVC(C=COST).fit(labelled, is_relevant, u4_weights(is_relevant))
        svm.decision_function(features).argmax()

    return float(np.median([seconds_taken(fit_and_pick) for _ in range(TIMED_PEER_FITS)]))


def milliseconds(seconds: float) -> str:
    """Write a time in whole milliseconds."""
    return f"{1000 * seconds:,.0f}"


def print_waits(folder: Path, size: int, label_counts: list[int]) -> None:
    """Print a row of the table for each job and number of labels, on `size` made-up documents."""
    corpus = folder / "corpus.csv"
    write_corpus(corpus, size, vectors=True)
    data = pd.read_csv(corpus)
    vectors = np.load(corpus.with_suffix(".npy"))
    peer_features = u4_features(data["text"].tolist())
    is_wanted = (data["truth"] == "wanted").to_numpy()
    classes = [f"class {code}" for code in vectors[:, :SORTED_CLASSES].argmax(axis=1)]
    jobs = [
        Job("find", np.where(is_wanted, "wanted", "not wanted").tolist(), find="wanted"),
        Job("sort", classes, classes=sorted(set(classes))),
    ]
    path = folder / "review.tnbreview"
    for job, n_labels in product(jobs, label_counts):
        path.unlink(missing_ok=True)
        waits = time_review(path, data, vectors, job, n_labels)
        peer_cells = ["", ""]
        if job.find is not None:
            peer_seconds = time_peer(peer_features, is_wanted[:n_labels])
            ratio = np.mean(waits.after_each_label) / peer_seconds
            peer_cells = [milliseconds(peer_seconds), f"{ratio:.2f}"]
        print_row(
            f"{size:,}",
            job.name,
            f"{n_labels:,}",
            f"{waits.for_first_row:.0f}",
            milliseconds(float(np.median(waits.after_each_label))),
            milliseconds(max(waits.after_each_label)),
            *peer_cells,
        )


def main() -> None:
    """Print the table of waits in Markdown, for the sizes on the command line."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 100_000])
    parser.add_argument("--labels", type=int, nargs="+", default=[100, 1000])
    arguments = parser.parse_args()
    print_heading(
        "Rows",
        "Job",
        "Labels",
        "Start (s)",
        "Median (ms)",
        "Longest (ms)",
        "u4 (ms)",
        "Mean / u4",
        text_columns=[1],
    )
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            print_waits(Path(folder), size, arguments.labels)


if __name__ == "__main__":
    main()
