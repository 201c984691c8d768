"""The corpus on which methods are tuned. It holds nothing of the test rows.

In a *development corpus*, the rows that are marked as test rows are development rows. So an
experiment runs on it as on any corpus.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tnb.core.arrays import Ints, SparseRows
from tnb.core.errors import InputError
from tnb.io.cells import fold_text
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
    documents = _training_documents(corpus)
    strata, codes = np.unique(_rarest_topics(documents), return_inverse=True)
    parts = splitting.split_at_random(
        codes, strata.tolist(), DEVELOPMENT_SHARE, f"{name}/development", seed
    )
    divided = [
        document._replace(is_test=part == splitting.TEST)
        for document, part in zip(documents, parts.tolist(), strict=True)
    ]
    counts = _counts_of_rows(corpus, np.flatnonzero(~corpus.is_test))
    studied = _studied_in(documents, corpus)
    return Corpus.from_documents(divided, counts, studied, corpus.language)


def with_own_rows(corpus: Corpus, development: Sequence[Document], tokens: str) -> Corpus:
    """Return the training rows followed by the corpus's own development rows, counted anew.

    `tokens` names the preprocessing. Rows of a class that no training row has are left out, and
    `InputError` is raised if that leaves none.
    """
    training = _training_documents(corpus)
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


def _training_documents(corpus: Corpus) -> list[Document]:
    """Return the documents of the corpus's training part, in its order."""
    return [
        Document(
            id=int(corpus.ids[row]),
            text=corpus.texts[row],
            topics=frozenset(corpus.topics[i] for i in np.flatnonzero(corpus.membership[:, row])),
            is_test=False,
        )
        for row in np.flatnonzero(~corpus.is_test)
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
