"""The corpus on which methods are tuned. It holds nothing of the test rows.

In a *development corpus*, the rows that are marked as test rows are development rows. So an
experiment runs on it as on any corpus. A training or development row that repeats a test row is a
*test copy*, and is left out too.
"""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np

from tnb.core.arrays import Ints, SparseRows
from tnb.core.errors import InputError
from tnb.io.cells import fold_text
from tnb.io.row_identity import cell_key
from tnb.study.corpora import splitting
from tnb.study.corpora.corpus import Corpus, Document
from tnb.study.corpora.counting import count_corpus

# Of each class's training rows. On Reuters that gives about as many rows as the test part has.
DEVELOPMENT_SHARE = 1 / 3


def with_held_back_rows(corpus: Corpus, name: str, seed: int) -> Corpus:
    """Return the training rows alone, with a random third of each class as development rows.

    A document with several topics counts under its rarest. Words that only test rows have are
    dropped from the vocabulary.
    """
    rows = _training_rows(corpus)
    documents = _documents_in(corpus, rows)
    strata, codes = np.unique(_rarest_topics(documents), return_inverse=True)
    parts = splitting.split_at_random(
        codes, strata.tolist(), DEVELOPMENT_SHARE, f"{name}/development", seed
    )
    divided = [
        document._replace(is_test=part == splitting.TEST)
        for document, part in zip(documents, parts.tolist(), strict=True)
    ]
    counts = _counts_of_rows(corpus, rows)
    studied = _studied_in(documents, corpus)
    return Corpus.from_documents(divided, counts, studied, corpus.language)


def with_own_rows(corpus: Corpus, development: Sequence[Document], tokens: str) -> Corpus:
    """Return the training rows followed by the corpus's own development rows, counted anew.

    `tokens` names the preprocessing. Test copies and rows of a class that no training row has are
    left out, and `InputError` is raised if that leaves none.
    """
    training = _documents_in(corpus, _training_rows(corpus))
    development = _without_test_copies(corpus, development)
    if not development:
        raise InputError(
            "Every development row repeats a test row, on which no method may be tuned. Give the "
            "corpus other development rows, or none, so that some training rows are held back."
        )
    # A separate file may write a class's name in another case.
    spelling = {fold_text(topic): topic for document in training for topic in document.topics}
    respelt = [
        document._replace(
            topics=frozenset(spelling[fold_text(topic)] for topic in document.topics),
            is_test=True,
        )
        for document in development
        if all(fold_text(topic) in spelling for topic in document.topics)
    ]
    if not respelt:
        raise InputError("No development row has a class that the training rows have.")
    studied = _studied_in(training, corpus)
    return count_corpus([*training, *respelt], tokens, corpus.language, studied)


def check_apart_from_test_rows(corpus: Corpus, development: Sequence[Document], path: str) -> None:
    """Raise `InputError` if a development file has all the test texts, or nothing but such."""
    test_texts = {corpus.texts[row] for row in np.flatnonzero(corpus.is_test)}
    development_texts = {document.text for document in development}
    if test_texts <= development_texts or development_texts <= test_texts:
        raise InputError(
            f"{path} repeats the corpus's test rows, on which no method may be tuned. Name another "
            "file as `dev_path`, or leave that key out."
        )


def count_test_copies(corpus: Corpus, development: Sequence[Document]) -> int:
    """Return how many of the training rows and of these development rows repeat a test row."""
    n_rows = int(np.count_nonzero(~corpus.is_test)) + len(development)
    return n_rows - len(_training_rows(corpus)) - len(_without_test_copies(corpus, development))


def _training_rows(corpus: Corpus) -> Ints:
    """Return the training rows that are no test copies, or raise `InputError` if there are none."""
    test_keys = _test_keys(corpus)
    training = np.flatnonzero(~corpus.is_test)
    rows = training[[_row_key(corpus, row) not in test_keys for row in training.tolist()]]
    if not len(rows):
        raise InputError(
            "Every training row repeats a test row, on which no method may be tuned. Give the "
            "corpus other training rows, or do without `tune`."
        )
    return rows


def _without_test_copies(corpus: Corpus, documents: Sequence[Document]) -> list[Document]:
    """Return the documents whose text is not that of a test row."""
    test_keys = _test_keys(corpus)
    return [document for document in documents if _text_key(document.text) not in test_keys]


def _test_keys(corpus: Corpus) -> set[Hashable]:
    """Return the keys of the test rows. An empty row gives nothing away, and so has none."""
    keys = (_row_key(corpus, row) for row in np.flatnonzero(corpus.is_test).tolist())
    return set(filter(None, keys))


def _row_key(corpus: Corpus, row: int) -> Hashable:
    """Return what a row shares with its copies: its text's key, or without a text its counts."""
    counts = corpus.counts
    cells = slice(counts.indptr[row], counts.indptr[row + 1])
    words_and_counts = zip(counts.indices[cells], counts.data[cells], strict=True)
    return _text_key(corpus.texts[row]) or frozenset(words_and_counts)


def _text_key(text: str) -> str:
    """Return a text's letters and digits, or its symbols if it has nothing else."""
    return cell_key(text) or fold_text(text)


def _documents_in(corpus: Corpus, rows: Ints) -> list[Document]:
    """Return these rows of the corpus as training documents."""
    return [
        Document(
            id=int(corpus.ids[row]),
            text=corpus.texts[row],
            topics=frozenset(corpus.topics[i] for i in np.flatnonzero(corpus.membership[:, row])),
            is_test=False,
        )
        for row in rows
    ]


def _rarest_topics(documents: Sequence[Document]) -> list[str]:
    """Return each document's rarest topic, or "" if it has none."""
    sizes = Counter(topic for document in documents for topic in document.topics)
    return [
        min(sorted(document.topics), key=sizes.__getitem__, default="") for document in documents
    ]


def _studied_in(documents: Sequence[Document], corpus: Corpus) -> list[str]:
    """Return those of the corpus's studied topics that any of these documents has."""
    present = {topic for document in documents for topic in document.topics}
    return [topic for topic in corpus.studied if topic in present]


def _counts_of_rows(corpus: Corpus, rows: Ints) -> SparseRows:
    """Return the word counts of these rows, with a column for each word that they have."""
    counts = corpus.counts.to_csr()[rows]
    return SparseRows.from_csr(counts[:, np.flatnonzero(counts.getnnz(axis=0))])
