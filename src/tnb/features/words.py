"""Text to word counts: lower-case words of two letters or more, less stop words, stemmed."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, pairwise
from typing import Any

import numpy as np
import Stemmer
from numpy.typing import NDArray

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.errors import InputError, near_names
from tnb.features.stop_words import stop_list
from tnb.kernels.lexicon import Lexicon

NO_LANGUAGE = "none"
_DROPPED = -1
_DOCUMENTS_PER_BATCH = 256
_PAIR_BITS, _GOLDEN_RATIO = 23, 0x9E3779B97F4A7C15
_ASCII_WORDS = bytes(
    ord(chr(code).lower()) if code < 128 and chr(code).isalpha() else ord(" ")
    for code in range(256)
)
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"


def languages() -> list[str]:
    """The Snowball languages, and "none" for neither stems nor stop words."""
    return [*(name for name in Stemmer.algorithms() if "porter" not in name), NO_LANGUAGE]


def known_language(name: str) -> str:
    if (language := str(name).lower()) not in languages():
        raise InputError(f"Unknown language {name!r}. {near_names(language, languages())}")
    return language


def count_words(
    texts: Iterable[str],
    *,
    language: str = "english",
    stem: bool = True,
    stop_words: bool | Iterable[str] = True,
    vocabulary: Sequence[str] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Count terms in each text. Columns are the given vocabulary, or else all terms, sorted."""
    term_of = word_reader(language, stem, stop_words)
    return count_spaced(map(_spaced_words, texts), term_of, vocabulary)


def word_reader(
    language: str, stem: bool, stop_words: bool | Iterable[str]
) -> Callable[[bytes], str]:
    """A function from a word of `tokenize` to its term, which is empty if it is not counted."""
    term_of = term_maker(language, stem, stop_words, _spaced_words)
    return lambda word: term_of(word) if len(word) > 1 else ""


def count_spaced(
    documents: Iterable[bytes],
    term_of: Callable[[bytes], str],
    vocabulary: Sequence[str] | None,
    weigh: Callable[[list[str], Ints, Ints], Floats] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Count the terms of words with spaces between.

    `weigh` takes all the terms, and some occurrences by their columns and places in a document.
    """
    batches, terms, final_column = _looked_up(documents, term_of, vocabulary)
    return _tally(batches, final_column, weigh and partial(weigh, terms)), terms


def count_spaced_and_pairs(
    documents: Iterable[bytes], term_of: Callable[[bytes], str], weigh: Callable[[Ints], Floats]
) -> tuple[SparseRows, SparseRows, list[str]]:
    """Count terms, and neighbouring terms by a hash of the pair. `weigh` takes their places."""
    batches, terms, final_column = _looked_up(documents, term_of, None)

    def by_place(_: Ints, places: Ints) -> Floats:
        return weigh(places)

    counts, pairs = _tally(batches, final_column, by_place), []
    while batches:
        pairs.append(_hashed_pairs(batches.pop(0), final_column))
    return counts, _tally(pairs, np.arange(2**_PAIR_BITS), by_place), terms


def spellings(words: Iterable[bytes], term_of: Callable[[bytes], str]) -> dict[str, str]:
    """Each term's commonest word: "delivery" for "deliveri"."""
    common = Counter(words).most_common()
    return {term_of(word): word.decode().replace("_", " ") for word, _ in common[::-1]}


def tokenize(text: str) -> list[bytes]:
    return _spaced_words(text).split()


def _spaced_words(text: str) -> bytes:
    """The words, in UTF-8 with spaces between."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS)
    return spaced_runs(text, _patterns()[0])


def spaced_runs(text: str, runs: Any) -> bytes:
    """`runs` finds unspaced scripts, which give characters and pairs, and else words."""
    # Case folding would spell "ß" as "ss" and a final sigma as a medial one; stemmers expect both.
    folded = unicodedata.normalize("NFKC", text).replace("İ", "i").replace("\xad", "").lower()
    words = []
    for unspaced, spaced in runs.findall(folded):
        if spaced:
            words.append(spaced.encode())
        else:
            units = [unit.encode() for unit in _patterns()[1].findall(unspaced)]
            words += units + [a + b for a, b in pairwise(units)]
    return b" ".join(words)


@cache
def _patterns() -> tuple[Any, Any]:
    import regex

    unspaced = rf"[[{UNSPACED}]&&\p{{L}}]\p{{M}}*"
    spaced = rf"[\p{{L}}--[{UNSPACED}]]\p{{M}}*"
    runs = regex.compile(rf"((?:{unspaced})+)|((?:{spaced}){{2,}})", regex.VERSION1)
    return runs, regex.compile(r"\P{M}\p{M}*")


def term_maker(
    language: str, stem: bool, stop_words: bool | Iterable[str], split: Callable[[str], bytes]
) -> Callable[[bytes], str]:
    language = known_language(language)
    if isinstance(stop_words, str):
        raise InputError("stop_words must be True, False or a list of words; see `language`.")
    if isinstance(stop_words, bool | np.bool_) or stop_words is None:
        stop_words = stop_list(language) if stop_words and language != NO_LANGUAGE else ()
    stopped = {word for entry in stop_words for word in split(entry).split()}
    reduce: Callable[[str], str] = str
    if stem and language != NO_LANGUAGE:
        reduce = Stemmer.Stemmer("porter" if language == "english" else language, 0).stemWord
    # A stemmer may leave nothing of a single letter.
    return lambda word: "" if word in stopped else (reduce if word[1:] else str)(word.decode())


_Batch = tuple[NDArray[np.int32], Ints]


class _Columns:
    """Each word's column, worked out once for each distinct word."""

    def __init__(self, term_of: Callable[[bytes], str], vocabulary: Sequence[str] | None) -> None:
        self.term_of = term_of
        self.grows = vocabulary is None
        self.of_term = {} if vocabulary is None else {t: i for i, t in enumerate(vocabulary)}
        self.lexicon, self.of_word = Lexicon(), array("i")

    def look_up(self, documents: list[bytes]) -> _Batch:
        numbers, lengths, new_words = self.lexicon.number(documents)
        terms, of_term = map(self.term_of, new_words), self.of_term
        if self.grows:
            self.of_word.extend(
                [of_term.setdefault(t, len(of_term)) if t else _DROPPED for t in terms]
            )
        else:
            self.of_word.extend([of_term.get(term, _DROPPED) for term in terms])
        return np.frombuffer(self.of_word, np.int32).take(numbers), lengths


def _looked_up(
    documents: Iterable[bytes], term_of: Callable[[bytes], str], vocabulary: Sequence[str] | None
) -> tuple[list[_Batch], list[str], Ints]:
    """The documents' terms by number, the terms in their final order, and each number's column."""
    columns = _Columns(term_of, vocabulary)
    batches = [columns.look_up(batch) for batch in _batched(documents)]
    terms = list(columns.of_term) if vocabulary is not None else sorted(columns.of_term)
    final_column = np.empty(len(terms), dtype=np.int64)
    final_column[[columns.of_term[term] for term in terms]] = np.arange(len(terms))
    return batches, terms, final_column


def _hashed_pairs(batch: _Batch, final_column: Ints) -> _Batch:
    found, lengths = batch
    terms = np.r_[final_column, 0][found].astype(np.uint64)
    hashes = (terms << 32 | np.roll(terms, -1)) * np.uint64(_GOLDEN_RATIO) >> 64 - _PAIR_BITS
    is_pair = (found != _DROPPED) & (np.roll(found, -1) != _DROPPED)
    is_pair[np.cumsum(lengths)[lengths > 0] - 1] = False
    return np.where(is_pair, hashes.astype(np.int32), _DROPPED), lengths


def _batched(documents: Iterable[bytes]) -> Iterator[list[bytes]]:
    remaining = iter(documents)
    while batch := list(islice(remaining, _DOCUMENTS_PER_BATCH)):
        yield batch


def _tally(
    batches: list[_Batch], final_column: Ints, weigh: Callable[[Ints, Ints], Floats] | None
) -> SparseRows:
    sizes, indices, counts = [np.zeros(1, np.int64)], [np.zeros(0, np.uint32)], [np.zeros(0, "u4")]
    for found, lengths in batches:
        kept = found != _DROPPED
        rows = np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)[kept]
        keys = rows << 32 | final_column[found[kept]]
        repeats: Any
        if weigh is None:
            cells, repeats = np.unique(keys, return_counts=True)
        else:
            places = np.flatnonzero(kept) - (np.cumsum(lengths) - lengths)[rows]
            weights = weigh(keys & 0xFFFFFFFF, places)
            cells, cell_of = np.unique(keys[weights > 0], return_inverse=True)
            repeats = np.bincount(cell_of, weights[weights > 0])
        sizes.append(np.bincount(cells >> 32, minlength=len(lengths)))
        indices.append(cells.astype(np.uint32))
        counts.append(repeats if weigh else repeats.astype(np.uint32))
    return SparseRows(
        np.cumsum(np.concatenate(sizes)),
        np.concatenate(indices),
        np.concatenate(counts, dtype=np.float64),
        len(final_column),
    )
