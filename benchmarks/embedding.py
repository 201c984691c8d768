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
from news import write_news
from processes import fetched, hardware, print_heading, print_row

from tnb.features.encoders.pretrained import PretrainedModel

N_TEXTS, HEADLINE_WORDS = 5000, 10
_PEER = """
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


def compare(name: str, texts: list[str], peer_python: str, folder: Path) -> None:
    (model := PretrainedModel(cache=folder / name)).encode(["a trial"])
    start = time.perf_counter()
    vectors = model.encode(texts)
    ours, theirs = time.perf_counter() - start, folder / "peer.npy"
    command = [peer_python, "-c", _PEER, str(theirs)]
    peer = float(subprocess.check_output(command, input=json.dumps(texts), text=True))
    cosine = (vectors * np.load(theirs)).sum(axis=1).mean()
    print_row(name, f"{ours:.0f}", f"{peer:.0f}", f"{peer / ours:.2f}", f"{cosine:.3f}")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(hardware(), end="\n\n")
    print_heading("Texts", "Ours (s)", "Peer (s)", "Times faster", "Cosine")
    with tempfile.TemporaryDirectory() as scratch:
        write_news(news := Path(scratch, "news.csv"), fetched(Path(scratch)), 7600, False, 0)
        with news.open(newline="", encoding="utf-8") as file:
            items = [row["text"] for row in csv.DictReader(file)]
        headlines = [" ".join(item.split()[:HEADLINE_WORDS]) for item in items]
        for name, texts in {"news items": items, "headlines": headlines}.items():
            distinct = list(dict.fromkeys(texts))[:N_TEXTS]  # we would embed a copy only once
            compare(f"{len(distinct):,} {name}", distinct, sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
