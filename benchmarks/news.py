"""Real news items for the benchmarks: Reuters stories in five classes, with 8 labels a class."""

import csv
import random
from collections import Counter
from pathlib import Path

TOPICS = ("earn", "acq", "crude", "money-fx")
LABELS_PER_CLASS = 8
LEAD_WORDS = 40  # about a headline and a first sentence


def write_news(path: Path, data: Path, n_rows: int, is_whole: bool, seed: int) -> None:
    """Each seed draws other stories. `data` is a folder from `processes.fetched`."""
    from tnb.study.corpora.reuters import read_modapte

    stories = [
        story for story in read_modapte(data.glob("reuters21578/*.sgm")) if story.text.strip()
    ]
    seen: Counter[str] = Counter()
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label", "truth"])
        for story in random.Random(seed).sample(stories, n_rows):
            truth = next((topic for topic in TOPICS if topic in story.topics), "other")
            seen[truth] += 1
            text = " ".join(story.text.split()[: None if is_whole else LEAD_WORDS])
            writer.writerow([text, truth if seen[truth] <= LABELS_PER_CLASS else "", truth])
