"""A made-up corpus of any size, with the vocabulary and the subjects of a real one."""

from pathlib import Path

import numpy as np

LABELS_PER_CLASS = 10
POSITIVE_SHARE = 0.2
MEAN_WORDS = 100
SUBJECTS = 40
DIMENSIONS = 384
_BLOCK = 10_000
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]


class _Words(dict[int, str]):
    """A made-up word for each rank. Rarer words are longer."""

    def __missing__(self, rank: int) -> str:
        rest, word = rank + 1, ""
        while rest:
            rest, syllable = divmod(rest - 1, len(_SYLLABLES))
            word += _SYLLABLES[syllable]
        self[rank] = word
        return word


def write_corpus(path: Path, n_documents: int, vectors: bool, seed: int = 0) -> int:
    """Write a corpus with 20 labels, and return the number of distinct words in it.

    Word frequencies follow Zipf's law with a steeper, endless tail, as in real text, so the
    vocabulary grows with about the square root of the corpus. A fifth of each document's words
    come from its subject, and the positive class is a few of the subjects.
    """
    generator, words = np.random.default_rng(seed), _Words()
    knee, subject_words = 8_000, 300
    of_subject = generator.integers(100, knee, (SUBJECTS, subject_words))
    to_label = [LABELS_PER_CLASS, LABELS_PER_CLASS]
    directions, rows = np.random.default_rng(seed).normal(size=(SUBJECTS, DIMENSIONS)), []
    with path.open("w") as file:
        file.write("id,text,label,truth\n")
        for start in range(0, n_documents, _BLOCK):
            size = min(_BLOCK, n_documents - start)
            lengths = generator.lognormal(np.log(MEAN_WORDS) - 0.18, 0.6, size).astype(int) + 1
            subjects = generator.integers(SUBJECTS, size=size)
            if vectors:
                noise = np.random.default_rng(start).normal(0, 3, (size, DIMENSIONS))
                rows.append((directions[subjects] + noise).astype(np.float32))
            draws, kinds = 1 - generator.random((2, lengths.sum()))
            head = 20 * (knee / 20) ** draws - 20
            ranks = np.where(kinds < 0.08, knee / draws, head).astype(np.int64)
            topical = of_subject[
                np.repeat(subjects, lengths), (subject_words**draws).astype(int) - 1
            ]
            ranks = np.where(kinds > 0.8, topical, ranks)
            for row, document in enumerate(np.split(ranks, lengths.cumsum()[:-1])):
                positive = int(subjects[row] < POSITIVE_SHARE * SUBJECTS)
                truth = ("other", "wanted")[positive]
                to_label[positive] -= 1
                label = truth if to_label[positive] >= 0 else ""
                text = " ".join(map(words.__getitem__, document.tolist()))
                file.write(f'{start + row},"{text}, end.",{label},{truth}\n')
    if vectors:
        np.save(path.with_suffix(".npy"), np.concatenate(rows))
    return len(words)
