"""The classifiers as experiments call them.

Each module here is an *adapter*: its function `run(trials, requests)` yields the answers of some
methods on some trials. A method's `fast_path` names its adapter, and one without is run by
estimator.py, or by command.py if it is a program. A job imports only the adapters that it needs,
and only those decide when it is stale.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Bools, Floats, Ints, SparseRows
from tnb.models.method import Method
from tnb.study.corpora.corpus import Corpus, Memo
from tnb.study.experiments.design import Cell, adapter_module

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

# Class codes of any width. With two classes they may be booleans, which are true for positive.
ClassCodes = NDArray[np.integer] | Bools


@dataclass
class Pool:
    """The test documents that a method may see without their labels, and must answer for."""

    counts: SparseRows  # of the whole corpus
    rows: Ints  # those of the pool
    corpus_without_labels: Corpus | None = None  # for the methods that read more than counts
    memo: Memo = field(default_factory=Memo)  # for work that depends on the pool and on no label

    @classmethod
    def of_corpus(cls, corpus: Corpus, rows: Ints) -> "Pool":
        """Return the pool of these rows, through which no label of the corpus can be reached."""
        return cls(corpus.counts, rows, corpus.without_labels)

    @property
    def corpus(self) -> Corpus:
        """The whole corpus without its labels. A pool of counts alone raises `ValueError`."""
        if self.corpus_without_labels is None:
            raise ValueError("This pool has word counts only, and no texts or embeddings.")
        return self.corpus_without_labels

    @property
    def corpus_matrix(self) -> "csr_matrix":
        """The word counts of every document of the corpus, as a SciPy matrix."""
        return self.memo.once("corpus matrix", self.counts.to_csr)

    @property
    def matrix(self) -> "csr_matrix":
        """The word counts of the pool's documents, as a SciPy matrix."""
        return self.memo.once("pool matrix", lambda: self.corpus_matrix[self.rows])


class Trials(NamedTuple):
    """Consecutive trials that share a pool. Each has its own draw of labelled documents."""

    pool: Pool
    rows: Ints  # in the corpus, as trials by labelled documents
    codes: Ints  # their classes: 1 for positive, or with all classes at once an index of `classes`
    true_codes: Ints | None = None  # of the pool's documents; given to oracles only
    first_number: int = 0  # the first trial's number within the experiment
    classes: Sequence[str] = ()  # their names, where all are taken at once

    @property
    def n_trials(self) -> int:
        """The number of trials."""
        return len(self.rows)

    @property
    def n_classes(self) -> int:
        """The number of classes to tell apart."""
        # Where the classes have no names, every draw has a row of each.
        return len(self.classes) or int(self.codes[0].max()) + 1

    def draws(self) -> Iterator[tuple[int, Ints, Ints]]:
        """Yield each trial's index from 0, with the rows and codes of its labelled documents."""
        for index in range(self.n_trials):
            yield index, self.rows[index], self.codes[index]


class FitError(Exception):
    """A method's estimator failed in a trial. What went wrong is this error's cause."""

    def __init__(self, method: str, trial: int) -> None:
        super().__init__(method, trial)
        self.method = method
        self.trial = trial


class Request(NamedTuple):
    """A method to run, with the values of the axes that it reads."""

    method: Method
    cell: Cell  # the other axes have their defaults


class Outcome(NamedTuple):
    """A method's answers in consecutive trials. Each array has a row or a value for each trial."""

    request: Request
    first_index: int  # where its first trial is among those that the adapter was given
    # Of the positive class, as trials by pool documents. With more than two classes none is used.
    scores: Floats
    predicted: ClassCodes | None = None  # needed only where it is not `scores > 0`
    shares: Floats | None = None  # estimated shares of positives, if the method makes them
    stopped_early: Bools | None = None  # whether it ran fewer rounds than were asked for
    flips: Ints | None = None  # how many labels an error-minimising search changed

    @classmethod
    def of_trial(
        cls, request: Request, index: int, scores: Floats, class_shares: Floats | None = None
    ) -> "Outcome":
        """Return the outcome of a single trial, the one at `index`, from the pool's scores.

        `scores` holds a margin for each document, or a score for each document and class. In the
        second case the best-scoring class is predicted, and only class 1's margin over class 0 is
        kept. `class_shares` is the method's estimate of each class's share of the pool, if it has
        one, of which only class 1's is kept.
        """
        shares = None if class_shares is None else class_shares[1:2]
        if scores.ndim == 1:
            return cls(request, index, scores[np.newaxis], shares=shares)
        margins = scores[:, 1] - scores[:, 0]
        predicted = scores.argmax(axis=1)
        return cls(request, index, margins[np.newaxis], predicted[np.newaxis], shares=shares)

    @classmethod
    def stack(cls, outcomes: Sequence["Outcome"], order: Ints) -> "Outcome":
        """Join the one-trial outcomes of a request, with each pool's documents put in a new order.

        `order` has a row for each trial, which lists the positions of its documents.
        """
        arrays = {}
        for name in ("scores", "predicted", "shares", "stopped_early", "flips"):
            parts = [getattr(outcome, name) for outcome in outcomes]
            if parts[0] is None:
                continue
            arrays[name] = np.concatenate(parts)
            is_by_document = arrays[name].ndim == 2
            if is_by_document:
                arrays[name] = np.take_along_axis(arrays[name], order, axis=1)
        return cls(outcomes[0].request, first_index=0, **arrays)

    @property
    def labels(self) -> ClassCodes:
        """The class that the method gives each document, as trials by pool documents."""
        return self.scores > 0 if self.predicted is None else self.predicted


Adapter = Callable[[Trials, Sequence[Request]], Iterator[Outcome]]


def load_adapter(method: Method) -> Adapter:
    """Import the adapter that runs the method, and return its function `run`."""
    return import_module(adapter_module(method)).run
