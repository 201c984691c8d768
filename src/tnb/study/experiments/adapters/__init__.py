"""The classifiers as experiments call them: each module has `run(trials, requests)`.

A job imports only the modules that it needs, and only those decide when it is stale.
"""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.models.method import Method
from tnb.study.experiments.design import Cell

Result = TypeVar("Result")


@dataclass
class Pool:
    """The unlabelled documents, with a memory for work that depends on nothing else."""

    counts: SparseRows  # of the whole corpus
    rows: Ints
    corpus: Any = None  # without its labels, for the methods that read more than counts
    _done: dict[str, Any] = field(default_factory=dict)
    _lock: Any = field(default_factory=threading.RLock)

    def once(self, name: str, compute: Callable[[], Result]) -> Result:
        with self._lock:
            if name not in self._done:
                self._done[name] = compute()
            result: Result = self._done[name]
            return result

    @property
    def corpus_matrix(self) -> Any:
        return self.once("corpus", self.counts.to_csr)

    @property
    def matrix(self) -> Any:
        return self.once("pool", lambda: self.corpus_matrix[self.rows])


class Trials(NamedTuple):
    """Draws of labelled documents that share a pool."""

    pool: Pool
    rows: Ints  # trials by labelled documents
    codes: Ints  # 1 for positive; with all classes at once, each one's position
    true_codes: Ints | None = None  # of the pool; given to oracles only
    first: int = 0  # the number of the first trial
    classes: Sequence[str] = ()  # their names, where all are taken at once

    @property
    def n_classes(self) -> int:
        """Every draw has a row of each, or no row at all."""
        return len(self.classes) or int(self.codes[0].max()) + 1


class FitError(Exception):
    """Its arguments are a method's name and a trial's number, and its cause is what went wrong."""


class Request(NamedTuple):
    method: Method
    cell: Cell


class Outcome(NamedTuple):
    """A method's answers for consecutive trials, as trials by pool documents."""

    request: Request
    first_trial: int
    scores: Floats  # of the positive class; with more than two classes they are not used
    predicted: NDArray[Any] | None = None  # class codes, where they are not `scores > 0`
    shares: Floats | None = None  # estimated shares of positives, if the method makes them
    stopped_early: NDArray[np.bool_] | None = None
    flips: Ints | None = None  # labels that an error-minimising search changed

    @classmethod
    def of_trial(cls, request: Request, trial: int, scores: Floats, **more: Any) -> "Outcome":
        """From a margin for each document, or from a score for each document and class."""
        if scores.ndim == 1:
            return cls(request, trial, scores[None], **more)
        margins = scores[:, 1] - scores[:, 0]
        return cls(request, trial, margins[None], scores.argmax(axis=1)[None], **more)

    @property
    def labels(self) -> NDArray[Any]:
        return self.scores > 0 if self.predicted is None else self.predicted
