"""Documents to a sparse matrix of counts, whatever the rules that make their words and terms.

A document arrives as *spaced words*: UTF-8 bytes, with spaces between the words. A *term* is what
a word is counted as, such as its stem, and each term has a column.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.kernels.lexicon import Lexicon

# From a word to its term, which is empty if the word is not counted.
TermOfWord = Callable[[bytes], str]

_DROPPED = -1  # the term number of a word that is not counted
_DOCUMENTS_PER_BATCH = 256
# Two numbers are packed into one key, with this many bits for the second.
_LOW_BITS = 32
_LOW_MASK = 2**_LOW_BITS - 1
# Fibonacci hashing: multiply a key by 2**64 over the golden ratio, and keep the highest bits.
_GOLDEN_MULTIPLIER = 0x9E3779B97F4A7C15
_PAIR_HASH_BITS = 23


class _Batch(NamedTuple):
    """The words of some documents, end to end, each as the number of its term."""

    term_numbers: NDArray[np.int32]  # (words,)
    lengths: Ints  # (documents,): how many words each has


class _NumberedDocuments(NamedTuple):
    """All documents as term numbers, with the terms and the column of each number."""

    batches: list[_Batch]
    terms: list[str]  # in the order of the columns
    column_of_number: Ints


def count_spaced(
    documents: Iterable[bytes],
    term_of: TermOfWord,
    vocabulary: Sequence[str] | None,
    weigh: Callable[[list[str], Ints, Ints], Floats] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Count the terms of documents. Return the counts (documents, terms) and each column's term.

    A document is UTF-8 bytes with spaces between its words. `term_of` gives a word's term, or "" to
    skip it. The columns are the terms of the `vocabulary` alone, or without one all terms that
    occur, sorted.

    An occurrence counts 1, unless `weigh(terms, columns, places)` gives its weight. That function
    gets all the terms, and for each of some occurrences its column and its place in its document,
    from 0.
    """
    numbered = _number_documents(documents, term_of, vocabulary)
    weigh_occurrences = None if weigh is None else partial(weigh, numbered.terms)
    return _tally(numbered.batches, numbered.column_of_number, weigh_occurrences), numbered.terms


def count_spaced_and_pairs(
    documents: Iterable[bytes], term_of: TermOfWord, weigh: Callable[[Ints], Floats]
) -> tuple[SparseRows, SparseRows, list[str]]:
    """Count the terms of documents, and their pairs of adjacent terms.

    A document is UTF-8 bytes with spaces between its words. `term_of` gives a word's term, or "" to
    skip it. Returns the counts of terms, those of pairs, and the sorted terms. A pair's column is a
    hash of it, so two pairs may share one. `weigh` gives the weights of occurrences from their
    places in their documents.
    """
    batches, terms, column_of_number = _number_documents(documents, term_of, vocabulary=None)

    def weigh_by_place(columns: Ints, places: Ints) -> Floats:
        """Return the occurrences' weights, which do not depend on their columns."""
        return weigh(places)

    term_counts = _tally(batches, column_of_number, weigh_by_place)
    pair_batches = []
    while batches:  # each is freed as soon as its pairs are made
        pair_batches.append(_hash_pairs(batches.pop(0), column_of_number))
    pair_counts = _tally(pair_batches, np.arange(2**_PAIR_HASH_BITS), weigh_by_place)
    return term_counts, pair_counts, terms


class _TermNumbering:
    """Gives each word the number of its term, and works that out once for each distinct word.

    With a vocabulary, a term's number is its place there, and other terms are dropped. Without
    one, terms are numbered as they first appear.
    """

    def __init__(self, term_of: TermOfWord, vocabulary: Sequence[str] | None) -> None:
        self._term_of = term_of
        self._takes_new_terms = vocabulary is None
        self._lexicon = Lexicon()
        self._term_number_of_word = array("i")  # by the word's number in the lexicon
        self.number_of_term: dict[str, int] = {}
        if vocabulary is not None:
            self.number_of_term = {term: number for number, term in enumerate(vocabulary)}

    def number_batch(self, documents: list[bytes]) -> _Batch:
        """Return the term number of every word of some documents, and each document's word count.

        A word that is not counted gets _DROPPED. Without a vocabulary, new terms are added to
        `number_of_term`.
        """
        word_numbers, lengths, new_words = self._lexicon.number_words(documents)
        terms = map(self._term_of, new_words)
        known = self.number_of_term
        if self._takes_new_terms:
            numbers = [known.setdefault(term, len(known)) if term else _DROPPED for term in terms]
        else:
            numbers = [known.get(term, _DROPPED) for term in terms]
        self._term_number_of_word.extend(numbers)
        term_numbers = np.frombuffer(self._term_number_of_word, np.int32).take(word_numbers)
        return _Batch(term_numbers, lengths)


def _number_documents(
    documents: Iterable[bytes], term_of: TermOfWord, vocabulary: Sequence[str] | None
) -> _NumberedDocuments:
    """Replace all documents' words by term numbers, and give each term a column.

    Returns the numbers in batches, the terms in the order of their columns, and each number's
    column. The terms are the `vocabulary`, or else all that occur, sorted.
    """
    numbering = _TermNumbering(term_of, vocabulary)
    batches = [numbering.number_batch(batch) for batch in _in_batches(documents)]
    number_of_term = numbering.number_of_term
    terms = sorted(number_of_term) if vocabulary is None else list(number_of_term)
    column_of_number = np.empty(len(terms), dtype=np.int64)
    column_of_number[[number_of_term[term] for term in terms]] = np.arange(len(terms))
    return _NumberedDocuments(batches, terms, column_of_number)


def _in_batches(documents: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Yield the documents in lists of a fixed size, of which the last may be shorter."""
    remaining = iter(documents)
    while batch := list(islice(remaining, _DOCUMENTS_PER_BATCH)):
        yield batch


def _hash_pairs(batch: _Batch, column_of_number: Ints) -> _Batch:
    """Return a batch in which each word is replaced by a hash of its term and the next word's.

    A pair is dropped if either of its words is, or if it spans two documents.
    """
    # The added entry is the one that the index _DROPPED selects.
    columns = np.append(column_of_number, 0)[batch.term_numbers].astype(np.uint64)
    keys = (columns << _LOW_BITS) | np.roll(columns, -1)
    hashes = (keys * np.uint64(_GOLDEN_MULTIPLIER)) >> (64 - _PAIR_HASH_BITS)

    is_counted = batch.term_numbers != _DROPPED
    starts_pair = is_counted & np.roll(is_counted, -1)
    last_words = np.cumsum(batch.lengths)[batch.lengths > 0] - 1
    starts_pair[last_words] = False
    return _Batch(np.where(starts_pair, hashes.astype(np.int32), _DROPPED), batch.lengths)


def _tally(
    batches: list[_Batch], column_of_number: Ints, weigh: Callable[[Ints, Ints], Floats] | None
) -> SparseRows:
    """Add up the occurrences in each document and column, as a matrix (documents, columns).

    An occurrence counts 1, unless `weigh(columns, places)` gives its weight. Dropped words, and
    occurrences whose weight is not positive, get no entry.
    """
    row_sizes = [np.zeros(1, np.int64)]  # the first row starts at 0
    columns = [np.zeros(0, np.uint32)]
    counts: list[NDArray[np.uint32] | Floats] = [np.zeros(0, np.uint32)]
    for batch in batches:
        cells, cell_counts = _tally_batch(batch, column_of_number, weigh)
        row_sizes.append(np.bincount(cells >> _LOW_BITS, minlength=len(batch.lengths)))
        columns.append(cells.astype(np.uint32))  # the low bits
        counts.append(cell_counts)
    return SparseRows(
        indptr=np.cumsum(np.concatenate(row_sizes)),
        indices=np.concatenate(columns),
        data=np.concatenate(counts, dtype=np.float64),
        n_columns=len(column_of_number),
    )


def _tally_batch(
    batch: _Batch, column_of_number: Ints, weigh: Callable[[Ints, Ints], Floats] | None
) -> tuple[Ints, NDArray[np.uint32] | Floats]:
    """Return the sorted cells of the count matrix that a batch fills, and the count in each.

    A cell is one number, with its row in the high bits and its column in the low ones.
    """
    lengths = batch.lengths
    is_counted = batch.term_numbers != _DROPPED
    rows = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)[is_counted]
    occurrences = (rows << _LOW_BITS) | column_of_number[batch.term_numbers[is_counted]]
    if weigh is None:
        cells, counts = np.unique(occurrences, return_counts=True)
        return cells, counts.astype(np.uint32)
    first_words = np.cumsum(lengths) - lengths
    places = np.flatnonzero(is_counted) - first_words[rows]
    weights = weigh(occurrences & _LOW_MASK, places)
    has_weight = weights > 0
    cells, cell_of_occurrence = np.unique(occurrences[has_weight], return_inverse=True)
    sums = np.bincount(cell_of_occurrence, weights[has_weight])
    return cells, np.asarray(sums, np.float64)
