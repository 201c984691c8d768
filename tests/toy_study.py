"""A small corpus that is sorted by class, and a way to run experiments on it."""

from dataclasses import replace

import numpy as np
from stand_ins import Encoder

from tnb.learning.text.neighbours import unit_rows
from tnb.models.registry import METHODS
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.experiments.running import Experiment
from tnb.study.workflow.own_methods import own_methods

SIZES = {"blue": 120, "green": 60, "red": 20}


def documents():
    random = np.random.default_rng(0)
    words = np.array([f"{a}{b}z" for a in "bcdfghjklm" for b in "aeiou"])
    found = []
    for index, (name, size) in enumerate(SIZES.items()):
        own = words[index * 8 : index * 8 + 8]
        for row in range(size):
            text = " ".join([*random.choice(words, 4 + row % 9), *random.choice(own, 3)])
            found.append(Document(len(found) + 1, text, frozenset([name]), row % 2 == 1))
    return found


def embedded(corpus):
    vectors = unit_rows(Encoder().encode([*corpus.texts, *corpus.topics]))
    return replace(corpus, vectors=vectors.astype(np.float32))


CORPUS = embedded(count_corpus(documents(), "stems"))


def run(methods, corpus=CORPUS, topics=None, trials=range(2), threads=1, **grid):
    """`methods` are names of ours, or entries as in a config."""
    registry = METHODS | (own_methods(methods) if isinstance(methods, dict) else {})
    grid = {
        "name": "x",
        "methods": list(methods),
        "rankings": ["exact"],
        "extra_metrics": [],
    } | grid
    return Experiment("toy", {"stems": corpus}, grid, registry, 1, threads).run(topics, trials)


def rows_of(draw, corpus=CORPUS):
    """The positions of a draw's labelled and test documents."""
    train, test = (draw[key] for key in ("train_ids", "test_ids"))
    test = np.flatnonzero(corpus.is_test) + 1 if test == "all" else test.split()
    return np.array(train.split(), int) - 1, np.array(test, int) - 1
