"""Rows that stand for the same document: the same DOI, or nearly the same text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tnb.features.terms import spaced_terms
from tnb.kernels.lexicon import Lexicon

LEAST_WORDS = 20  # in a shorter text, one word can change the meaning
LEAST_OVERLAP = 0.8  # of the runs of three words in either text
_DOI = re.compile(r"10\.\d{4,9}/\S*[^\s.,;]")
_SIGNS = re.compile(r"(?<=\w)[+#-]+(?!\w)|(?<!\w)-(?=\d)")  # as in C++, A- and -5
_DENIALS = {b"no", b"not", b"never", b"without"}
_BANDS, _HASHES_PER_BAND = 8, 3
_TEXTS_PER_STEP = 1000


class Duplicate(NamedTuple):
    of: int
    reason: str


def find_duplicates(texts: Sequence[str], dois: Sequence[str], n_old: int) -> dict[int, Duplicate]:
    """For the rows from `n_old` on. Of a group, an old row is kept, or else the first full one."""
    words = [b" ".join(spaced_terms(t, "none").translate(None, b"?!").split()) for t in texts]
    keys = [doi_in(cell).lower() for cell in dois]
    # Many articles are called "Editorial", and their DOIs tell them apart.
    some_doi = {text: key for text, key in zip(words, keys, strict=True) if key}
    wholes = [
        own if _is_long(own) else own and (own, key or some_doi.get(own), *_SIGNS.findall(text))
        for own, key, text in zip(words, keys, texts, strict=True)
    ]
    pairs = [*_equal(keys), *_equal(wholes), *_near(words)]
    ends = np.array(pairs, np.int64).reshape(-1, 2).T
    links = sparse.coo_matrix((np.ones(len(pairs)), tuple(ends)), (len(texts), len(texts)))
    group_of, groups = connected_components(links, directed=False)[1], defaultdict(list)
    for row in np.unique(ends).tolist():
        groups[group_of[row]].append(row)
    duplicates = {}
    for rows in groups.values():
        longest = max(len(words[row]) for row in rows)
        kept = next(row for row in rows if row < n_old or 2 * len(words[row]) >= longest)
        for row in (row for row in rows if row != kept and row >= n_old):
            reason = "same text" if words[row] == words[kept] else "nearly the same text"
            if keys[row] == keys[kept] != "":
                reason = "same DOI"
            duplicates[row] = Duplicate(kept, reason)
    return duplicates


def doi_in(cell: str) -> str:
    """The DOI alone, which a cell may hold as a link, or else nothing."""
    return found[0] if (found := _DOI.search(unquote(cell))) else ""


def _is_long(words: bytes) -> bool:
    return words.count(b" ") + 1 >= LEAST_WORDS


def _equal(keys: Sequence[Any]) -> Iterator[tuple[int, int]]:
    first: dict[Any, int] = {}
    for row, key in enumerate(keys):
        if key and first.setdefault(key, row) != row:
            yield row, first[key]


def _near(words: list[bytes]) -> Iterator[tuple[int, int]]:
    """MinHash proposes the pairs, so that time grows with the rows and not with their square."""
    rows = list({text: row for row, text in enumerate(words) if _is_long(text)}.values())
    if not rows:
        return
    sketches, proposed = _sketches([words[row] for row in rows]), set[tuple[int, int]]()
    for band in np.split(sketches, _BANDS, axis=1):
        _, first, bucket = np.unique(band.sum(axis=1), return_index=True, return_inverse=True)
        leaders = first[bucket]
        agrees = (sketches == sketches[leaders]).mean(axis=1) >= 0.5
        led = np.flatnonzero(agrees & (leaders != np.arange(len(rows))))
        proposed.update(zip(led.tolist(), leaders[led].tolist(), strict=True))
    for one, other in proposed:
        if _are_near(words[rows[one]].split(), words[rows[other]].split()):
            yield rows[one], rows[other]


def _sketches(texts: list[bytes]) -> Any:
    random, lexicon, sketches = np.random.default_rng(0), Lexicon(), []
    odd = random.integers(2**63, size=3 + _BANDS * _HASHES_PER_BAND, dtype=np.uint64) * 2 + 1
    for start in range(0, len(texts), _TEXTS_PER_STEP):
        numbers, lengths, _ = lexicon.number(texts[start : start + _TEXTS_PER_STEP])
        codes, ends = numbers.astype(np.uint64) + 1, np.cumsum(lengths)
        runs = odd[0] * codes + odd[1] * np.roll(codes, -1) + odd[2] * np.roll(codes, -2)
        runs = np.delete(runs ^ runs >> 32, np.r_[ends - 1, ends - 2])
        starts = np.cumsum(lengths - 2) - (lengths - 2)
        sketches.append(np.column_stack([np.minimum.reduceat(runs * by, starts) for by in odd[3:]]))
    return np.concatenate(sketches)


def _are_near(one: list[bytes], other: list[bytes]) -> bool:
    """Parts 1 and 2 of a study differ, and so do a claim and its denial."""
    own = set(one) - set(other), set(other) - set(one)
    if _DENIALS & (own[0] | own[1]) or all(re.search(rb"\d", b" ".join(side)) for side in own):
        return False
    ours, theirs = (set(zip(text, text[1:], text[2:], strict=False)) for text in (one, other))
    return len(ours & theirs) >= LEAST_OVERLAP * len(ours | theirs)
