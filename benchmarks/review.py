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
from typing import Any

import numpy as np
import pandas as pd
from made_up import write_corpus
from sklearn.svm import LinearSVC

import tnb
from tnb.study.experiments.reviews.u4 import COST, u4_features, u4_weights

STEPS, PEER_STEPS, SORTED_CLASSES = 60, 5, 77


def timed(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def our_waits(path: Path, data: pd.DataFrame, n_labels: int, **options: Any) -> list[float]:
    """The first is for creating the review and getting its first row."""
    start = time.perf_counter()
    shown = data.assign(label=data["truth"].where(data.index < n_labels))
    review = tnb.Review.create(path, shown, text="text", label="label", **options)
    rows = review.next()

    def step() -> None:
        review.label(rows[-1], data["truth"][rows[-1]])
        rows.extend(review.next())

    return [time.perf_counter() - start, *(timed(step) for _ in range(STEPS))]


def peer_wait(features: Any, is_relevant: Any) -> float:
    def step() -> None:
        known = features[: len(is_relevant)], is_relevant, u4_weights(is_relevant)
        LinearSVC(C=COST).fit(*known).decision_function(features).argmax()

    return float(np.median([timed(step) for _ in range(PEER_STEPS)]))


def compare(folder: Path, size: int, label_counts: list[int]) -> None:
    write_corpus(corpus := folder / "corpus.csv", size, vectors=True)
    data, vectors = pd.read_csv(corpus), np.load(corpus.with_suffix(".npy"))
    features, is_wanted = u4_features(data["text"].tolist()), data["truth"] == "wanted"
    classes = [f"class {code}" for code in vectors[:, :SORTED_CLASSES].argmax(axis=1)]
    jobs: dict[str, Any] = {
        "find": (np.where(is_wanted, "wanted", "not wanted"), {"find": "wanted"}),
        "sort": (classes, {"classes": sorted(set(classes))}),
    }
    for (job, (truth, options)), n_labels in product(jobs.items(), label_counts):
        options["embed"] = vectors
        (path := folder / "review.tnbreview").unlink(missing_ok=True)
        start, *waits = our_waits(path, data.assign(truth=truth), n_labels, **options)
        cells = [f"{size:,}", job, f"{n_labels:,}", f"{start:.0f}"]
        cells += [f"{1000 * wait:,.0f}" for wait in (np.median(waits), max(waits))]
        peer = peer_wait(features, is_wanted[:n_labels].to_numpy()) if job == "find" else None
        cells += [f"{1000 * peer:,.0f}", f"{np.mean(waits) / peer:.2f}"] if peer else ["", ""]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 100_000])
    parser.add_argument("--labels", type=int, nargs="+", default=[100, 1000])
    arguments = parser.parse_args()
    print("| Rows | Job | Labels | Start (s) | Median (ms) | Longest (ms) | u4 (ms) | Mean / u4 |")
    print("|--:|---|--:|--:|--:|--:|--:|--:|")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            compare(Path(folder), size, arguments.labels)


if __name__ == "__main__":
    main()
