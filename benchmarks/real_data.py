"""Real data for the benchmarks: the study's two data sets, and a file of news made from one.

The package is imported inside the functions, which run in a worker, so that the script that
measures memory stays small.
"""

import csv
import random
from collections import Counter
from pathlib import Path

from processes import ROOT

TOPICS = ("earn", "acq", "crude", "money-fx")
LABELS_PER_CLASS = 8
LEAD_WORDS = 40  # about a headline and a first sentence


def fetch_data(folder: Path) -> None:
    """Put Reuters and Spambase into a folder, from a local copy or else by download."""
    from tnb.study.corpora.fetch import fetch_all
    from tnb.study.workflow.config import read_yaml
    from tnb.study.workflow.layout import data_folders

    config = read_yaml(ROOT / "config/config.yaml")
    fetch_all(config["sources"], data_folders(config["mirrors"]), folder, **config["download"])


def write_news(path: Path, seed: int, *, data: Path, n_rows: int, whole: bool = False) -> None:
    """Write a CSV file of random Reuters stories in five classes, with 8 labels a class.

    The columns are `text`, `label` and `truth`. `data` is a folder that `fetch_data` has filled.
    Unless `whole`, each story is cut to its first words.
    """
    from tnb.study.corpora.reuters import read_modapte

    all_stories = read_modapte(data.glob("reuters21578/*.sgm"))
    stories = [story for story in all_stories if story.text.strip()]
    rows_by_class: Counter[str] = Counter()
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label", "truth"])
        for story in random.Random(seed).sample(stories, n_rows):
            truth = next((topic for topic in TOPICS if topic in story.topics), "other")
            rows_by_class[truth] += 1
            label = truth if rows_by_class[truth] <= LABELS_PER_CLASS else ""
            words = story.text.split()
            text = " ".join(words if whole else words[:LEAD_WORDS])
            writer.writerow([text, label, truth])
