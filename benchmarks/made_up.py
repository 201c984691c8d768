"""A made-up corpus of any size, with the vocabulary and the subjects of a real one.

Word frequencies follow Zipf's law with a steeper, endless tail, as in real text, so the vocabulary
grows with about the square root of the corpus. A fifth of each document's words come from its
subject, and the positive class is a few of the subjects. A word is known by its *rank* in
frequency, from 0.
"""

from collections import Counter
from pathlib import Path

import numpy as np

from tnb.core.arrays import Ints

LABELS_PER_CLASS = 10
POSITIVE_SHARE = 0.2
MEAN_WORDS = 100
SUBJECTS = 40
DIMENSIONS = 384

_DOCUMENTS_PER_BLOCK = 10_000
# Lengths are log-normal. Their logarithm has this standard deviation, and its mean is lowered by
# half of the variance, so that the lengths themselves have the mean MEAN_WORDS.
_LOG_LENGTH_SPREAD = 0.6
_LOG_LENGTH_MEAN = np.log(MEAN_WORDS) - 0.18
# Up to this rank, a word's frequency is proportional to 1 / (rank + _ZIPF_SHIFT).
_TAIL_START = 8_000
_ZIPF_SHIFT = 20
_TAIL_SHARE = 0.08
# The share of a document's words that do not come from its subject.
_GENERAL_SHARE = 0.8
_WORDS_PER_SUBJECT = 300
# The words below this rank are like stop words, and belong to no subject.
_FIRST_SUBJECT_RANK = 100
_EMBEDDING_NOISE = 3
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]


class _Spellings(dict[int, str]):
    """A made-up word for each rank, spelt when it is first needed. Rarer words are longer."""

    def __missing__(self, rank: int) -> str:
        """Spell a rank as a numeral whose digits are syllables, and remember the word."""
        word = ""
        remaining = rank + 1
        while remaining:
            remaining, syllable = divmod(remaining - 1, len(_SYLLABLES))
            word += _SYLLABLES[syllable]
        self[rank] = word
        return word


def write_corpus(path: Path, n_documents: int, vectors: bool, seed: int = 0) -> None:
    """Write a CSV file of made-up documents in the classes "wanted" and "other", with 20 labels.

    The columns are `id`, `text`, `label` and `truth`. With `vectors`, made-up embeddings go into
    a .npy file of the same name.
    """
    generator = np.random.default_rng(seed)
    subject_words = generator.integers(
        _FIRST_SUBJECT_RANK, _TAIL_START, (SUBJECTS, _WORDS_PER_SUBJECT)
    )
    directions = np.random.default_rng(seed).normal(size=(SUBJECTS, DIMENSIONS))
    spellings = _Spellings()
    rows_by_class: Counter[str] = Counter()
    embeddings = []
    with path.open("w") as file:
        file.write("id,text,label,truth\n")
        for start in range(0, n_documents, _DOCUMENTS_PER_BLOCK):
            size = min(_DOCUMENTS_PER_BLOCK, n_documents - start)
            subjects, documents = _draw_documents(generator, subject_words, size)
            if vectors:
                noise = np.random.default_rng(start).normal(0, _EMBEDDING_NOISE, (size, DIMENSIONS))
                embeddings.append((directions[subjects] + noise).astype(np.float32))
            for row, (subject, ranks) in enumerate(zip(subjects, documents, strict=True), start):
                truth = "wanted" if subject < POSITIVE_SHARE * SUBJECTS else "other"
                rows_by_class[truth] += 1
                label = truth if rows_by_class[truth] <= LABELS_PER_CLASS else ""
                text = " ".join(map(spellings.__getitem__, ranks.tolist()))
                file.write(f'{row},"{text}, end.",{label},{truth}\n')
    if vectors:
        np.save(path.with_suffix(".npy"), np.concatenate(embeddings))


def _draw_documents(
    generator: np.random.Generator, subject_words: Ints, count: int
) -> tuple[Ints, list[Ints]]:
    """Draw some documents, and return the subject of each and the ranks of its words.

    `subject_words` has a row of ranks for each subject, the most typical first.
    """
    lengths = generator.lognormal(_LOG_LENGTH_MEAN, _LOG_LENGTH_SPREAD, count).astype(int) + 1
    subjects = generator.integers(SUBJECTS, size=count)
    # Two numbers in (0, 1] for each word: one picks it within a source, and one picks the source.
    quantiles, sources = 1 - generator.random((2, lengths.sum()))

    from_head = _ZIPF_SHIFT * (_TAIL_START / _ZIPF_SHIFT) ** quantiles - _ZIPF_SHIFT
    from_tail = _TAIL_START / quantiles
    general = np.where(sources < _TAIL_SHARE, from_tail, from_head).astype(np.int64)
    place_in_subject = (_WORDS_PER_SUBJECT**quantiles).astype(int) - 1
    from_subject = subject_words[np.repeat(subjects, lengths), place_in_subject]
    ranks = np.where(sources > _GENERAL_SHARE, from_subject, general)
    return subjects, np.split(ranks, lengths.cumsum()[:-1])
