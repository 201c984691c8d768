"""Why a row got its class: the words that decided it, and the labelled row that is most like it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.progress import Reporter
from tnb.core.wording import shorten
from tnb.features.terms import count_function_words
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.io.table import REASONS
from tnb.learning.log_odds import log_odds_against_rest
from tnb.learning.text.neighbours import unit_rows
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.toolkit.model import TrainedModel

MOST_WORDS = 5
MOST_TRIED = 200  # of a row's terms, those that it has most of
_LEAST_PART = 0.2  # of the strongest word's effect
MOST_CANDIDATES = 10_000  # for the nearest row, so that time stays linear
_ROWS_PER_BLOCK, _ENTRIES_PER_BLOCK = 50, 2_000_000
_SHOWN_CHARACTERS = 120


def reasons(
    model: TrainedModel,
    data: Dataset,
    labels: Labels,
    predicted: Ints,
    rows: Sequence[int] | None,
    reporter: Reporter,
) -> dict[str, Sequence[Any]]:
    """The columns that `explain` adds. They are filled for `rows`, or else for all."""
    assert data.texts is not None
    table, spell = data.table, model.vectorizer.speller()
    wanted = np.arange(len(table)) if rows is None else np.array(rows, np.int64)
    neighbours = _Neighbours(data, labels, count_function_words(model.vectorizer.terms_))
    if not len(neighbours.labelled):
        reporter.say("No row of this input is labelled, so none is named as the nearest.")
    columns: list[list[Any]] = [[None] * len(table) for _ in REASONS]
    words, number, label, text = columns
    with reporter.stage("Explaining", len(wanted)) as advance:
        for block in _blocks(wanted, data.counts.getnnz(axis=1)):
            deciding = _deciding_terms(model, data.counts[block], predicted[block])
            for row, terms, near in zip(block, deciding, neighbours.of(block), strict=True):
                spelling = spell([data.texts[row]])
                words[row] = ", ".join(shorten(spelling.get(term, term)) for term in terms) or None
                if near is not None:
                    number[row] = table.row_name(near) if table.origins else table.row_numbers[near]
                    label[row] = labels.cells[labels.codes[near]]
                    text[row] = shorten(
                        " ".join(data.texts[near][:2000].split()), _SHOWN_CHARACTERS
                    )
            advance(len(block))
    return dict(zip(REASONS, columns, strict=True))


def _blocks(rows: Ints, n_terms: Ints) -> list[Ints]:
    """A row is copied once for each term that is tried, so long rows make short blocks."""
    entries = n_terms[rows] * np.minimum(n_terms[rows], MOST_TRIED)
    filled = np.cumsum(np.maximum(entries, _ENTRIES_PER_BLOCK // _ROWS_PER_BLOCK))
    starts = np.flatnonzero(np.diff(filled // _ENTRIES_PER_BLOCK)) + 1
    return np.split(rows, starts) if len(rows) else []


def _deciding_terms(model: TrainedModel, counts: Any, predicted: Ints) -> Iterator[list[str]]:
    """Those whose removal lowers the score of the row's class most."""
    tried = [row.indices[np.argsort(-row.data, kind="stable")[:MOST_TRIED]] for row in counts]
    owners = np.repeat(np.arange(len(tried)), list(map(len, tried)))
    # The first copy of each row stays whole.
    copies = counts[np.r_[np.arange(len(tried)), owners]]
    removed = np.r_[np.full(len(tried), -1), np.concatenate(tried)]
    copies.data[copies.indices == np.repeat(removed, np.diff(copies.indptr))] = 0
    copies.eliminate_zeros()
    whole, without = np.split(_word_scores(model, copies), [len(tried)])
    losses = whole[owners, predicted[owners]] - without[np.arange(len(owners)), predicted[owners]]
    for row, terms in enumerate(tried):
        loss = losses[owners == row]
        best = np.argsort(-loss, kind="stable")[:MOST_WORDS]
        least = max(_LEAST_PART * loss.max(initial=0), 1e-6)
        yield [model.vectorizer.terms_[terms[index]] for index in best if loss[index] >= least]


def _word_scores(model: TrainedModel, counts: Any) -> Floats:
    """An embedding is of the whole text, so it has no part in what single words do."""
    if model.fitted.method.input == "text":
        return log_odds_against_rest(model.fitted.estimator.word_scores(counts))
    return model.fitted.scores(counts)


class _Neighbours:
    """Nearness is the cosine of tf-idf rows, plus that of the embeddings if there are any."""

    def __init__(self, data: Dataset, labels: Labels, n_function_words: int) -> None:
        counts = SparseRows.from_csr(data.counts[:, n_function_words:])
        labelled = np.random.default_rng(0).permutation(np.flatnonzero(labels.codes >= 0))
        self.labelled = np.sort(labelled[:MOST_CANDIDATES])
        self.views = [tfidf(counts, inverse_document_frequency(counts)).to_csr()]
        if not sparse.issparse(data.X):
            self.views.append(unit_rows(data.X.vectors))
        self.known = [view[self.labelled].T for view in self.views]
        self.known[0] = self.known[0].tocsr()

    def of(self, rows: Ints) -> list[int | None]:
        if not len(self.labelled):
            return [None] * len(rows)
        words, *others = (v[rows] @ known for v, known in zip(self.views, self.known, strict=True))
        nearness = sum(others, words.toarray())
        nearness[rows[:, None] == self.labelled] = 0
        best = nearness.argmax(axis=1)
        return [int(self.labelled[i]) if nearness[at, i] > 0 else None for at, i in enumerate(best)]
