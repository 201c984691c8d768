"""Text to weighted terms for `TextClassifier`: all words, numbers, emoji and a few signs."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.features.markup import without_markup
from tnb.features.placeholders import without_placeholders
from tnb.features.stop_words import stop_list
from tnb.features.words import (
    UNSPACED,
    count_spaced,
    count_spaced_and_pairs,
    known_language,
    spaced_runs,
    term_maker,
)

# A title or first sentence says most: the word at place i counts 1 + 3 exp(-i / 15) times.
LEAD_WEIGHT, LEAD_WORDS = 3.0, 15.0
# Function words tell a question from a complaint, and later in a text they are only noise.
MINOR_WORDS, MINOR_WEIGHT = 20, 0.5
_SIGNS = b"?!$%"
_ASCII_TERMS = bytes(
    code if code < 128 and (chr(code).isalnum() or code in _SIGNS) else ord(" ")
    for code in range(256)
)
_NEGATED = re.compile(rb" (not|no|never)(?= +([^ ?!]+))")
_DENIALS = {"no", "nor", "not", "neither", "without"}
_MINOR = " "  # starts a function word's term, and sorts before all else


def count_terms(
    texts: Iterable[str],
    *,
    language: str = "english",
    stem: bool = True,
    stop_words: bool | Iterable[str] = True,
    vocabulary: Sequence[str] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Weighted counts. Columns are the given vocabulary, or else all terms, sorted."""
    split = partial(spaced_terms, language=known_language(language))
    return count_spaced(
        map(split, texts), term_reader(language, stem, stop_words), vocabulary, _weigh
    )


def count_terms_and_pairs(
    texts: Iterable[str], language: str = "english", stop_words: bool | Iterable[str] = True
) -> tuple[SparseRows, SparseRows, list[str]]:
    """For a search, in which function words count throughout: they tell a trial from a review."""
    spaced = map(partial(spaced_terms, language=known_language(language)), texts)
    return count_spaced_and_pairs(spaced, term_reader(language, True, stop_words), _lead_weights)


def term_reader(
    language: str, stem: bool, stop_words: bool | Iterable[str]
) -> Callable[[bytes], str]:
    """A function from a word of `spaced_terms` to its term, which is empty if it is not counted.

    The lists that we have for other languages hold words such as "work", so none is used.
    """
    language, is_usual = known_language(language), isinstance(stop_words, bool | np.bool_)

    def listed(entry: str) -> bytes:
        """A list's "isn't" does not mean that "not" is to go."""
        return _spaced(re.sub("(?i)n['’]t$", "", entry.strip(" ,;")), language)

    unlisted = term_maker(language, stem, False if is_usual else stop_words, listed)
    stem_of = term_maker(language, stem, False, listed)
    entries = stop_words if isinstance(stop_words, Iterable) else ()
    stopped = {stem_of(word) for entry in entries for word in listed(entry).split()}

    def term_of(word: bytes) -> str:
        return "" if (found := unlisted(word)) in stopped else found

    has_list = is_usual and stop_words and language == "english"
    minor = {word.encode() for word in stop_list("english") - _DENIALS} if has_list else ()

    def term(word: bytes) -> str:
        denial, _, denied = word.rpartition(b"_")
        if denial:
            return term_of(denial) and term_of(denied) and f"{denial.decode()}_{term_of(denied)}"
        return f"{_MINOR}{word.decode()}" if word in minor else term_of(word)

    return term


def spaced_terms(text: str, language: str) -> bytes:
    """The terms before stemming, in UTF-8 with spaces between. "Not clear" adds not_clear."""
    return _spaced(without_placeholders(without_markup(text)), language)


def _spaced(text: str, language: str) -> bytes:
    if language == "turkish":
        text = text.replace("I\u0307", "i").replace("I", "ı")
    if language == "english":
        text = text.replace("İ", "i").lower().replace("’", "'")
        text = text.replace("can't", "cannot").replace("cannot", "can not").replace("n't", " not")
    if not text.isascii():
        spaced = spaced_runs(text, _runs())
    else:
        spaced = text.lower().encode().translate(_ASCII_TERMS)
        for sign in _SIGNS:
            spaced = spaced.replace(b"%c" % sign, b" %c " % sign)
    if language != "english":
        return spaced
    return _NEGATED.sub(lambda found: b"%b %b_%b" % found.group(0, 1, 2), b" " + spaced)


@cache
def _runs() -> Any:
    import regex

    word = rf"(?:[[\p{{L}}\p{{N}}]--[{UNSPACED}]][\p{{M}}--\p{{Variation_Selector}}]*)+"
    sign = rf"\p{{Regional_Indicator}}{{2}}|[\p{{Extended_Pictographic}}\p{{Sc}}{_SIGNS.decode()}]"
    unspaced = rf"(?:[[{UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*)+"
    return regex.compile(rf"({unspaced})|({word}|{sign})", regex.VERSION1)


def count_function_words(terms: list[str]) -> int:
    """How many of some sorted terms are function words. They come first."""
    return bisect_left(terms, chr(ord(_MINOR) + 1))


def _lead_weights(places: Ints) -> Floats:
    return 1 + LEAD_WEIGHT * np.exp(-places / LEAD_WORDS)


def _weigh(terms: list[str], columns: Ints, places: Ints) -> Floats:
    is_minor = columns < count_function_words(terms)
    weights = _lead_weights(places)
    return np.where(is_minor, weights * MINOR_WEIGHT * (places < MINOR_WORDS), weights)
