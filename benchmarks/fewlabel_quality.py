"""The few-label classifier on its development tasks: ablation, calibration and many classes.

    python benchmarks/fewlabel_quality.py DATA [--trials 10]

DATA holds reuters21578/*.sgm, sms/sms.tsv and banking77/train.csv. Tables are printed as Markdown.
The ModApte test set is never scored here, and only the last many-class task has held-out intents.
"""

import argparse
import csv
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from tnb.features.words import count_words
from tnb.kernels.fewlabel.ensemble import PARTS, classify, prepare
from tnb.kernels.rows import Floats, Ints
from tnb.metrics import breakeven, label_metrics
from tnb.study.corpora.reuters import read_modapte

TOPICS = (
    "earn acq money-fx grain crude trade interest wheat ship corn "
    "money-supply dlr sugar oilseed coffee gnp gold veg-oil soybean nat-gas"
)
DEVELOPMENT_INTENTS = 38
POOL_STORIES = 3299
PROBABILITY_EDGES = (0, 0.01, 0.1, 0.5, 0.9, 0.99, 1)


class Split:
    """A corpus cut into an unlabelled pool and the rows from which labels are drawn."""

    def __init__(self, texts: Iterable[str], in_pool: Any) -> None:
        counts = count_words(texts)[0].to_csr()
        self.in_pool, self.source = in_pool, counts[~in_pool]
        self.collection = prepare(counts[in_pool])
        rows = TfidfTransformer(sublinear_tf=True).fit(counts[in_pool]).transform(counts)
        self.pool_tfidf, self.source_tfidf = rows[in_pool], rows[~in_pool]

    def draws(self, classes: Any, sizes: list[int], trials: int) -> Iterator[tuple[Ints, Ints]]:
        """Labelled rows and their codes. A class gives all it has if that is too few."""
        rng, codes = np.random.default_rng(0), classes[~self.in_pool].astype(np.int64)
        for _ in range(trials):
            drawn = [rng.permutation(np.flatnonzero(codes == k))[:n] for k, n in enumerate(sizes)]
            rows = np.concatenate(drawn)
            yield rows, codes[rows]

    def fewlabel(self, rows: Ints, codes: Ints, without: str = "") -> tuple[Floats, Floats]:
        return classify(self.collection, self.source[rows], codes, codes.max() + 1, without)

    def svm(self, rows: Ints, codes: Ints) -> Floats:
        model = LinearSVC(random_state=0).fit(self.source_tfidf[rows], codes)
        return np.asarray(model.decision_function(self.pool_tfidf))


class Tasks(NamedTuple):
    name: str
    split: Split
    targets: list[Any]  # each gives the class of every row
    repeats: int = 1  # a lone target gets more trials


def halves(classes: Ints) -> Any:
    """A random half of each class."""
    shuffled = np.random.default_rng(0).permutation(len(classes))
    chosen = shuffled[np.argsort(classes[shuffled], kind="stable")][::2]
    return np.isin(np.arange(len(classes)), chosen)


def load(folder: Path) -> tuple[list[Tasks], list[Tasks]]:
    """The two-class and the many-class tasks."""
    stories = read_modapte(sorted(folder.glob("reuters21578/*.sgm")))
    stories = [story for story in stories if not story.is_test]
    latest = np.arange(len(stories)) >= len(stories) - POOL_STORIES
    reuters = Split((story.text for story in stories), latest)
    topics = [np.array([name in story.topics for story in stories]) for name in TOPICS.split()]
    lines = (folder / "sms/sms.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n")
    spam = np.array([line.startswith("spam") for line in lines])
    sms = Split((line.split("\t", 1)[1] for line in lines), halves(spam))
    with (folder / "banking77/train.csv").open(encoding="utf-8", newline="") as file:
        queries = list(csv.DictReader(file))
    intents = np.unique([query["category"].lower() for query in queries], return_inverse=True)[1]
    texts, kept = np.array([query["text"] for query in queries]), intents < DEVELOPMENT_INTENTS
    banking = Split(texts[kept].tolist(), halves(intents[kept]))
    two_classes = [
        Tasks("Reuters 1-10", reuters, topics[:10]),
        Tasks("Reuters 11-20", reuters, topics[10:]),
        Tasks("SMS", sms, [spam], repeats=10),
        Tasks("Banking77 1-38", banking, [intents[kept] == k for k in range(DEVELOPMENT_INTENTS)]),
    ]
    many_classes = [
        Tasks("38 intents", banking, [intents[kept]]),
        Tasks("77 intents", Split(texts.tolist(), halves(intents)), [intents]),
    ]
    return two_classes, many_classes


def trials_of(tasks: Tasks, sizes: list[int], trials: int) -> Iterator[tuple[Ints, Ints, Any]]:
    for target in tasks.targets:
        for rows, codes in tasks.split.draws(target, sizes, trials * tasks.repeats):
            yield rows, codes, target[tasks.split.in_pool]


def ablation(tasks: Tasks, sizes: list[int], trials: int) -> dict[str, str]:
    """Breakeven and F1 of the whole method, of the method less each part, and of the SVM."""
    found: dict[str, list[tuple[float, float]]] = {}
    for rows, codes, truth in trials_of(tasks, sizes, trials):
        scores = {
            f"without {part}" if part else "fewlabel": tasks.split.fewlabel(rows, codes, part)[0]
            for part in ("", *PARTS)
        }
        margins = {name: both[:, 1] - both[:, 0] for name, both in scores.items()}
        for name, margin in (margins | {"linear SVM": tasks.split.svm(rows, codes)}).items():
            f1 = float(label_metrics(truth, margin > 0)["f1"])
            found.setdefault(name, []).append((breakeven(truth, margin), f1))
    return {name: pair(values) for name, values in found.items()}


def calibration(tasks: Tasks, trials: int) -> dict[str, str]:
    """With 17 labels: mean probability and share of positives in each band, and share error."""
    probabilities, truths, ratios = [], [], []
    for rows, codes, truth in trials_of(tasks, [9, 8], trials):
        scores, shares = tasks.split.fewlabel(rows, codes)
        probabilities.append(expit(scores[:, 1] - scores[:, 0]))
        truths.append(truth)
        ratios.append(shares[1] / truth.mean())
    both = np.column_stack([np.concatenate(probabilities), np.concatenate(truths)])
    bands = np.digitize(both[:, 0], PROBABILITY_EDGES[1:-1])
    cells = {
        f"{low:g} to {PROBABILITY_EDGES[band + 1]:g}": pair(both[bands == band])
        for band, low in enumerate(PROBABILITY_EDGES[:-1])
    }
    spread = "{1:.2f} ({0:.2f} to {2:.2f})".format(*np.percentile(ratios, [10, 50, 90]))
    return cells | {"estimated over true share": spread}


def many_class_scores(tasks: Tasks, trials: int) -> dict[str, str]:
    """Accuracy and macro-F1."""
    found: dict[str, list[tuple[float, float]]] = {}
    for per_class in (1, 3, 10, 30):
        sizes = [per_class] * (tasks.targets[0].max() + 1)
        for rows, codes, truth in trials_of(tasks, sizes, trials):
            ours, svm = tasks.split.fewlabel(rows, codes)[0], tasks.split.svm(rows, codes)
            for name, best in (("fewlabel", ours.argmax(1)), ("linear SVM", svm.argmax(1))):
                measures = np.mean(best == truth), f1_score(truth, best, average="macro")
                found.setdefault(f"{per_class} a class, {name}", []).append(measures)
    return {name: pair(values) for name, values in found.items()}


def pair(values: Any) -> str:
    return "{:.3f} / {:.3f}".format(*np.mean(values, axis=0))


def show(title: str, columns: dict[str, dict[str, str]]) -> None:
    print(f"| {title} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the three data sets")
    parser.add_argument("--trials", type=int, default=10, help="draws of 17 labels for each class")
    arguments = parser.parse_args()
    for name in ("reuters21578", "sms/sms.tsv", "banking77/train.csv"):
        if not (arguments.data / name).exists():
            parser.error(f"{arguments.data / name} is missing")
    warnings.filterwarnings("ignore", "The number of unique classes")
    two_classes, many_classes = load(arguments.data)
    trials, fewer = max(arguments.trials, 1), max(arguments.trials // 3, 1)
    show("17 labels", {tasks.name: ablation(tasks, [9, 8], trials) for tasks in two_classes})
    show("100 labels", {tasks.name: ablation(tasks, [50, 50], fewer) for tasks in two_classes})
    show("Probability", {tasks.name: calibration(tasks, trials) for tasks in two_classes})
    show("Labels", {tasks.name: many_class_scores(tasks, fewer) for tasks in many_classes})


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
