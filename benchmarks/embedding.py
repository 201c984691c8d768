"""The default embedding model beside sentence-transformers, which runs the same model in PyTorch.

    ./run python benchmarks/embedding.py PYTHON_WITH_SENTENCE_TRANSFORMERS

Its weights have 32 bits, and ours are quantised to 8, as each is by default.
Both use every core. A time leaves out the imports and the loading of the model, and our cache of
vectors starts empty. The cosine is the mean between the two sides' vectors of a text.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from printing import print_hardware, print_heading, print_row
from real_data import fetch_data, write_news

from tnb.core.arrays import Singles
from tnb.features.encoders.pretrained import PretrainedModel

N_TEXTS = 5000
N_NEWS_ITEMS = 7600
HEADLINE_WORDS = 10
# It reads texts as JSON, prints its seconds, and saves its vectors in the file that it is given.
_PEER_PROGRAM = """
import json, sys, time, numpy
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
texts = json.load(sys.stdin)
model.encode(["a trial"])
start = time.perf_counter()
vectors = model.encode(texts)
print(time.perf_counter() - start)
numpy.save(sys.argv[1], vectors)
"""


def time_our_model(texts: list[str], cache: Path) -> tuple[float, Singles]:
    """Embed the texts with the default model, and return the seconds taken and the vectors."""
    model = PretrainedModel(cache=cache)
    model.encode(["a trial"])  # loads the model
    start = time.perf_counter()
    vectors = model.encode(texts)
    return time.perf_counter() - start, vectors


def time_peer_model(texts: list[str], python: str, folder: Path) -> tuple[float, Singles]:
    """Embed the texts with sentence-transformers, and return the seconds taken and the vectors."""
    saved = folder / "peer.npy"
    command = [python, "-c", _PEER_PROGRAM, str(saved)]
    seconds = float(subprocess.check_output(command, input=json.dumps(texts), text=True))
    return seconds, np.load(saved)


def print_comparison(kind: str, texts: list[str], peer_python: str, folder: Path) -> None:
    """Embed some of the texts on both sides, and print a row of the table."""
    distinct = list(dict.fromkeys(texts))[:N_TEXTS]  # we would embed a copy only once
    our_seconds, our_vectors = time_our_model(distinct, cache=folder / kind)
    peer_seconds, peer_vectors = time_peer_model(distinct, peer_python, folder)
    cosine = (our_vectors * peer_vectors).sum(axis=1).mean()  # all have length 1
    print_row(
        f"{len(distinct):,} {kind}",
        f"{our_seconds:.0f}",
        f"{peer_seconds:.0f}",
        f"{peer_seconds / our_seconds:.2f}",
        f"{cosine:.3f}",
    )


def load_news_items(folder: Path) -> list[str]:
    """Fetch Reuters into the folder, and return the openings of some random stories."""
    fetch_data(folder)
    path = folder / "news.csv"
    write_news(path, seed=0, data=folder, n_rows=N_NEWS_ITEMS)
    with path.open(newline="", encoding="utf-8") as file:
        return [row["text"] for row in csv.DictReader(file)]


def main() -> None:
    """Compare the two sides on news items and on headlines, and print the table."""
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    peer_python = sys.argv[1]
    print_hardware()
    print_heading("Texts", "Ours (s)", "Peer (s)", "Times faster", "Cosine")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        items = load_news_items(folder)
        headlines = [" ".join(item.split()[:HEADLINE_WORDS]) for item in items]
        print_comparison("news items", items, peer_python, folder)
        print_comparison("headlines", headlines, peer_python, folder)


if __name__ == "__main__":
    main()
