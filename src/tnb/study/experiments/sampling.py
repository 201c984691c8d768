"""Which documents a trial sees. A draw's identity omits the experiment, so all of them pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Ints
from tnb.study import ALL_CLASSES
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.design import Cell
from tnb.study.seeds import generator


class TooFewDocumentsError(Exception):
    """The corpus cannot fill a setting. The message is the reason for skipping it."""


class Sizes(NamedTuple):
    train_positives: int
    train_negatives: int
    test_positives: int
    test_negatives: int

    @property
    def name(self) -> str:
        return "train={}+{};test={}+{}".format(*self)


class Sampler:
    """Draws for one topic: labelled rows from the training set, pools from the test set."""

    classes = ()  # its two have no names

    def __init__(self, corpus: Corpus, corpus_name: str, topic: str, seed: int) -> None:
        self.seed, self.identity = seed, (corpus_name, topic)
        self.codes = corpus.positive(topic)
        self.test_rows = np.flatnonzero(corpus.is_test)
        self.strata = [
            np.flatnonzero((corpus.is_test == in_test) & (self.codes == label))
            for in_test in (False, True)
            for label in (True, False)
        ]
        self.available = Sizes(*map(len, self.strata))

    def sizes(self, cell: Cell) -> Sizes:
        sizes = Sizes(*self._train_sizes(cell), *self._test_sizes(cell))
        for kind, wanted, there in zip(Sizes._fields, sizes, self.available, strict=True):
            kind = kind.replace("train_", "training_").replace("_", " ")
            if max(wanted, 1) > there:
                raise TooFewDocumentsError(f"needs {max(wanted, 1)} {kind}, has {there}")
            if wanted < 1:
                raise TooFewDocumentsError(f"leaves no {kind}")
        return sizes

    def takes_whole_test_set(self, sizes: Sizes) -> bool:
        return sizes[2:] == self.available[2:]

    def takes_every_label(self, sizes: Sizes) -> bool:
        return sizes[:2] == self.available[:2]

    def labelled(self, sizes: Sizes, trial: int) -> Ints:
        return _drawn(self.seed, (*self.identity, "train"), self.strata[:2], sizes[:2], trial)

    def pool(self, sizes: Sizes, trial: int) -> Ints:
        return _drawn(self.seed, (*self.identity, "test"), self.strata[2:], sizes[2:], trial)

    def _train_sizes(self, cell: Cell) -> tuple[int, ...]:
        if cell.labels == "all":
            return self.available[:2]
        labels = int(cell.labels)
        if cell.train_positives == "half":
            positives = min(labels // 2, self.available.train_positives)
        elif cell.train_positives == "natural":
            # The training set's share, so that no test label has a say in the draw.
            share = self.available.train_positives / max(sum(self.available[:2]), 1)
            positives = min(max(1, round(labels * share)), labels - 1)
        else:
            positives = int(cell.train_positives)
        return positives, labels - positives

    def _test_sizes(self, cell: Cell) -> tuple[int, ...]:
        all_positives, all_negatives = self.available[2:]
        total = all_positives + all_negatives
        if cell.test_share == "natural":
            size = total if cell.test_size == "all" else int(cell.test_size)
            if size > total:
                raise TooFewDocumentsError(f"needs {size} test documents, has {total}")
            share = all_positives / max(total, 1)
        else:
            share = float(cell.test_share)
            largest = int(min(all_positives / share, all_negatives / (1 - share)) + 1e-9)
            size = largest if cell.test_size == "all" else int(cell.test_size)
        positives = max(1, round(size * share))
        return positives, size - positives


class ClassSizes(NamedTuple):
    labels: tuple[int, ...]  # of each class
    test_positives: None = None

    @property
    def name(self) -> str:
        mix = "equal" if len(set(self.labels)) == 1 else "natural"
        return f"train={sum(self.labels)};classes={len(self.labels)};{mix}"


class ClassSampler:
    """Draws for all classes at once. Only documents with just one of the classes take part."""

    def __init__(self, corpus: Corpus, corpus_name: str, classes: Sequence[str], seed: int) -> None:
        self.seed, self.identity, self.classes = seed, (corpus_name, ALL_CLASSES), classes
        members = np.array([corpus.positive(name) for name in classes])
        self.codes = np.where(members.sum(axis=0) == 1, members.argmax(axis=0), -1)
        self.test_rows = np.flatnonzero(corpus.is_test & (self.codes >= 0))
        self.strata = [
            np.flatnonzero(~corpus.is_test & (self.codes == code)) for code in range(len(classes))
        ]

    def sizes(self, cell: Cell) -> ClassSizes:
        available = np.array(list(map(len, self.strata)))
        total = int(cell.labels_per_class or 0) * len(available)
        if len(available) < 2 or not len(self.test_rows):
            raise TooFewDocumentsError("needs two classes and a test document")
        if cell.class_mix == "equal":
            wanted = np.full(len(available), total // len(available))
        elif total <= available.sum():
            wanted = _at_their_shares(available, total)
        else:
            raise TooFewDocumentsError(f"needs {total} training documents, has {available.sum()}")
        for name, needed, there in zip(self.classes, wanted, available, strict=True):
            if needed > there:
                raise TooFewDocumentsError(f"needs {needed} of {name!r} to train on, has {there}")
        return ClassSizes(tuple(wanted.tolist()))

    def takes_whole_test_set(self, sizes: ClassSizes) -> bool:
        return True

    def takes_every_label(self, sizes: ClassSizes) -> bool:
        """Never said, since documents of other classes may be left out."""
        return False

    def labelled(self, sizes: ClassSizes, trial: int) -> Ints:
        return _drawn(self.seed, (*self.identity, "train"), self.strata, sizes.labels, trial)

    def pool(self, sizes: ClassSizes, trial: int) -> Ints:
        return self.test_rows


def _at_their_shares(available: Ints, total: int) -> Ints:
    """One label for each class, then each further one to the class furthest below its share."""
    due, counts = total * available / available.sum(), np.ones(len(available), np.int64)
    for _ in range(total - len(counts)):
        counts[np.argmax(due - counts)] += 1
    return counts


def _drawn(
    seed: int, identity: Sequence[str], strata: list[Ints], sizes: Sequence[int], trial: int
) -> Ints:
    random = generator(seed, *identity, *sizes, trial)
    pairs = zip(strata, sizes, strict=True)
    drawn = [random.choice(rows, size, replace=False) for rows, size in pairs]
    # Corpus order, so that the drawing leaves no trace of a row's label in its position.
    return np.sort(np.concatenate(drawn))
