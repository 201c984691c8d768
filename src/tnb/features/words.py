"""Text to word counts: lower-case words of two letters or more, less stop words, stemmed."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, TypedDict

import numpy as np
import Stemmer

from tnb.core.arrays import SparseRows
from tnb.core.errors import InputError, suggest_names
from tnb.features.counting import TermOfWord, count_spaced
from tnb.features.stop_words import stop_list

if TYPE_CHECKING:
    import regex

NO_LANGUAGE = "none"
# The scripts that put no spaces between words, as the inside of a character class of `regex`.
UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# A table for `bytes.translate` that puts letters in lower case, and makes all else a space.
_KEEP_ASCII_LETTERS = bytes(
    ord(chr(code).lower()) if code < 128 and chr(code).isalpha() else ord(" ")
    for code in range(256)
)


class WordOptions(TypedDict):
    """The user's choices of how words are counted, as keywords for the counters and vectorizers."""

    language: str  # one of `languages()`
    stop_words: bool | list[str]  # True for the language's usual list, and False for none


def languages() -> list[str]:
    """Return the languages that Snowball can stem, and "none" for neither stems nor stop words."""
    stemmed = [name for name in Stemmer.algorithms() if "porter" not in name]
    return [*stemmed, NO_LANGUAGE]


def known_language(name: str) -> str:
    """Return a language's name in lower case, and refuse one that is not among `languages()`."""
    language = str(name).lower()
    if language not in languages():
        raise InputError(f"Unknown language {name!r}. {suggest_names(language, languages())}")
    return language


def count_words(
    texts: Iterable[str],
    *,
    language: str = "english",
    stem: bool | str = True,
    stop_words: bool | Iterable[str] = True,
    vocabulary: Sequence[str] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Count each text's words. Return the counts, of shape (texts, terms), and the terms.

    Words are runs of letters, in lower case, and single ASCII letters are dropped. By default stop
    words are dropped too, and the rest are stemmed. The terms are the `vocabulary`, or else all
    that occur, sorted. `stem` may name an algorithm of PyStemmer, in place of the language's.
    """
    term_of = make_word_reader(language, stem, stop_words)
    return count_spaced(map(_spaced_words, texts), term_of, vocabulary)


def tokenize(text: str) -> list[bytes]:
    """Return a text's runs of letters as a list of UTF-8 bytes, in lower case.

    Nothing is stemmed, and stop words stay. A script without spaces gives its characters and their
    adjacent pairs.
    """
    return _spaced_words(text).split()


def make_word_reader(
    language: str, stem: bool | str, stop_words: bool | Iterable[str]
) -> TermOfWord:
    """Return a function from a lower-case word, as bytes, to the term that it counts as.

    The term is the word's stem if `stem` is set, and "" for a stop word or a single ASCII letter.
    """
    stem_unless_stopped = make_stemmer(language, stem, stop_words, _spaced_words)
    return lambda word: stem_unless_stopped(word) if len(word) > 1 else ""


def make_stemmer(
    language: str,
    stem: bool | str,
    stop_words: bool | Iterable[str],
    split_entry: Callable[[str], bytes],
) -> TermOfWord:
    """Return a function that gives a word's stem, or an empty text for a stop word.

    Without `stem`, or without a language, words stay whole. `split_entry` turns an entry of the
    stop list into spaced words, in the way that the documents are split.
    """
    language = known_language(language)
    entries = _stop_list_entries(language, stop_words)
    stopped = {word for entry in entries for word in split_entry(entry).split()}
    stem_word: Callable[[str], str] = str
    if stem and language != NO_LANGUAGE:
        usual_algorithm = "porter" if language == "english" else language
        algorithm = stem if isinstance(stem, str) else usual_algorithm
        cache_size = 0  # each distinct word is stemmed only once
        stem_word = Stemmer.Stemmer(algorithm, cache_size).stemWord

    def stem_unless_stopped(word: bytes) -> str:
        """Return a word's stem, or an empty text for a stop word."""
        if word in stopped:
            return ""
        # A stemmer may leave nothing of a single letter.
        return stem_word(word.decode()) if len(word) > 1 else word.decode()

    return stem_unless_stopped


def commonest_word_of_terms(words: Iterable[bytes], term_of: TermOfWord) -> dict[str, str]:
    """Map each term to the commonest of the words that give it: "deliveri" to "delivery".

    An underscore in the word becomes a space, so "not_clear" is shown as "not clear".
    """
    rarest_first = reversed(Counter(words).most_common())
    # A commoner word comes later, and so replaces a rarer one with the same term.
    return {term_of(word): word.decode().replace("_", " ") for word, _ in rarest_first}


def split_unicode(text: str, word_pattern: "regex.Pattern[str]") -> bytes:
    """Return the words of a text in any script, as UTF-8 bytes with spaces between.

    The text is first normalised (NFKC) and put in lower case, and loses its soft hyphens.

    `word_pattern` has two groups. The first matches a run in a script without spaces, whose words
    are taken to be its characters and their adjacent pairs. The second matches any other word.
    """
    normalised = (
        unicodedata.normalize("NFKC", text).replace("İ", "i").replace("\N{SOFT HYPHEN}", "")
    )
    words = []
    # Case folding would spell "ß" as "ss" and a final sigma as a medial one; stemmers expect both.
    for unspaced_run, word in word_pattern.findall(normalised.lower()):
        if word:
            words.append(word.encode())
        else:
            characters = [match.encode() for match in _character_pattern().findall(unspaced_run)]
            words += characters
            words += [first + second for first, second in pairwise(characters)]
    return b" ".join(words)


def _stop_list_entries(language: str, stop_words: bool | Iterable[str] | None) -> Iterable[str]:
    """Return the entries of a stop list: the language's for True, and none for False or None.

    A list of words is returned as it is, and a single string raises an InputError.
    """
    if isinstance(stop_words, str):
        raise InputError("stop_words must be True, False or a list of words; see `language`.")
    if stop_words is None or isinstance(stop_words, bool | np.bool_):
        return stop_list(language) if stop_words and language != NO_LANGUAGE else ()
    return stop_words


def _spaced_words(text: str) -> bytes:
    """Return a text's runs of letters in lower case, as UTF-8 bytes with spaces between."""
    if text.isascii():
        return text.encode().translate(_KEEP_ASCII_LETTERS)
    return split_unicode(text, _word_pattern())


@cache
def _word_pattern() -> "regex.Pattern[str]":
    """Compile the pattern with which `split_unicode` finds words of two letters or more."""
    import regex

    unspaced_letter = rf"[[{UNSPACED_SCRIPTS}]&&\p{{L}}]\p{{M}}*"
    other_letter = rf"[\p{{L}}--[{UNSPACED_SCRIPTS}]]\p{{M}}*"
    return regex.compile(rf"((?:{unspaced_letter})+)|((?:{other_letter}){{2,}})", regex.VERSION1)


@cache
def _character_pattern() -> "regex.Pattern[str]":
    """Compile a pattern for one character together with its combining marks."""
    import regex

    return regex.compile(r"\P{M}\p{M}*")
