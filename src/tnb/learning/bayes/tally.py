"""The counts of words, tokens and documents in each class, from which naive Bayes is trained."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.bayes import counting
from tnb.kernels.bayes.counting import WordCounts
from tnb.kernels.bayes.task import Task

_LARGEST_LOG_TABLE = 2**19


class Tally(NamedTuple):
    """Each trial's counts of words, tokens and documents by class. Methods change them in place."""

    words: WordCounts  # trials by classes by words
    tokens: Floats  # trials by classes
    documents: Floats  # trials by classes
    known: Bools  # trials by words: which of them are in the vocabulary
    log_table_size: int  # more than any count in `words`, if all are small whole numbers; else 0

    @classmethod
    def zeros(cls, n_trials: int, n_classes: int, n_words: int, ceiling: float = np.inf) -> "Tally":
        """Return a tally of no documents.

        If all counts will be whole numbers, pass a `ceiling` that none will exceed. Under a small
        one they are kept as integers, whose logarithms can be looked up in a table.
        """
        fits_log_table = ceiling < _LARGEST_LOG_TABLE
        count_type = np.int32 if fits_log_table else np.float64
        return cls(
            words=np.zeros((n_trials, n_classes, n_words), count_type),
            tokens=np.zeros((n_trials, n_classes)),
            documents=np.zeros((n_trials, n_classes)),
            known=np.zeros((n_trials, n_words), np.bool_),
            log_table_size=2 ** int(ceiling).bit_length() if fits_log_table else 0,
        )

    def clear(self) -> None:
        """Set every count to zero, and empty the vocabulary."""
        for array in (self.words, self.tokens, self.documents, self.known):
            array.fill(0)

    def add_documents(self, task: Task, rows: Ints, codes: Ints, weight: float = 1.0) -> None:
        """Count each trial's `rows` of the task, `weight` times over, in the classes `codes`.

        Their words join that trial's vocabulary, even at a weight of 0.
        """
        counting.add_documents(
            indptr=task.rows.indptr,
            indices=task.rows.indices,
            data=task.rows.data,
            lengths=task.lengths,
            rows=rows,
            codes=codes,
            weight=float(weight),
            words=self.words,
            tokens=self.tokens,
            documents=self.documents,
            known=self.known,
        )

    def add_pool_vocabulary(self, task: Task) -> None:
        """Add the pool's words to every trial's vocabulary, without counting them."""
        self.known[:, : task.n_pool_words] = True

    def add_pool_to_class_zero(self, task: Task) -> None:
        """Count the whole pool in class 0 of every trial, and add its words to the vocabulary.

        `move_pool_rows` can then take each row to its own class.
        """
        self.add_pool_vocabulary(task)
        self.words[:, 0, : task.n_pool_words] += task.pool_totals.astype(self.words.dtype)
        self.tokens[:, 0] += task.pool_totals.sum()
        self.documents[:, 0] += task.n_pool

    def add_pool_by_posteriors(self, task: Task, posteriors: Floats) -> None:
        """Count each pool row in every class, weighted by `posteriors[trial, class, row]`.

        The pool's words join the vocabulary. The tally must have been made with no ceiling, since
        these counts are fractions.
        """
        self.add_pool_vocabulary(task)
        counting.add_soft_documents(
            indptr=task.rows.indptr,
            indices=task.rows.indices,
            data=task.rows.data,
            lengths=task.lengths,
            posteriors=posteriors,
            words=self.words,
            tokens=self.tokens,
            documents=self.documents,
        )

    def move_pool_rows(self, task: Task, counted_as: Ints, labels: Ints) -> None:
        """Move each pool row's counts from its class in `counted_as` to its class in `labels`.

        Both are trials by rows. `counted_as` is changed in place, and afterwards equals `labels`.
        """
        counting.move_documents(
            indptr=task.rows.indptr,
            indices=task.rows.indices,
            data=task.rows.data,
            lengths=task.lengths,
            counted_as=counted_as,
            labels=labels,
            words=self.words,
            tokens=self.tokens,
            documents=self.documents,
        )
