"""Text to weighted terms for `TextClassifier`: all words, numbers, emoji and a few signs."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.features.counting import TermOfWord, count_spaced, count_spaced_and_pairs
from tnb.features.markup import without_markup
from tnb.features.placeholders import without_placeholders
from tnb.features.stop_words import stop_list
from tnb.features.words import UNSPACED_SCRIPTS, known_language, make_stemmer, split_unicode

if TYPE_CHECKING:
    import regex

# A title or first sentence says most: the word at place i counts 1 + 3 exp(-i / 15) times.
LEAD_WEIGHT = 3.0
LEAD_WORDS = 15.0
# Function words tell a question from a complaint, and later in a text they are only noise. So they
# count only in the first so many places, and there at a lower weight.
FUNCTION_WORD_PLACES = 20
FUNCTION_WORD_WEIGHT = 0.5
_FUNCTION_WORD_MARK = " "  # starts a function word's term, and sorts before all else
# These are on the stop list, but count as other words do.
_NEGATIONS = {"no", "nor", "not", "neither", "without"}
_NEGATION_AND_NEXT_WORD = re.compile(rb" (not|no|never)(?= +([^ ?!]+))")
_SIGNS = b"?!$%"
# A table for `bytes.translate` that makes a space of all but letters, digits and those signs.
_KEEP_ASCII_TERMS = bytes(
    code if code < 128 and (chr(code).isalnum() or code in _SIGNS) else ord(" ")
    for code in range(256)
)


def count_terms(
    texts: Iterable[str],
    *,
    language: str = "english",
    stem: bool = True,
    stop_words: bool | Iterable[str] = True,
    vocabulary: Sequence[str] | None = None,
) -> tuple[SparseRows, list[str]]:
    """Return the weighted counts of each text's terms, of shape (texts, terms), and the terms.

    Terms are words, stemmed by default, and numbers, emoji and some signs. The first word counts 4
    times, and later ones fall toward once. With `stop_words=True`, English function words count
    half, and only among a text's first 20 words; a list of stop words drops them.

    The terms are the `vocabulary`, which must be sorted, or else all that occur, sorted.
    """
    documents = map(partial(spaced_terms, language=known_language(language)), texts)
    term_of = make_term_reader(language, stem, stop_words)
    return count_spaced(documents, term_of, vocabulary, _occurrence_weights)


def count_terms_and_pairs(
    texts: Iterable[str], language: str = "english", stop_words: bool | Iterable[str] = True
) -> tuple[SparseRows, SparseRows, list[str]]:
    """Return the counts of each text's stemmed terms, those of adjacent pairs, and the terms.

    Early words count more, and a pair's column is a hash of it. This serves a search, in which
    function words count throughout: they tell a trial from a review.
    """
    documents = map(partial(spaced_terms, language=known_language(language)), texts)
    term_of = make_term_reader(language, stem=True, stop_words=stop_words)
    return count_spaced_and_pairs(documents, term_of, _lead_weights)


def count_function_words(terms: list[str]) -> int:
    """Return how many of some sorted terms are function words, such as "the".

    Their terms start with a space, and so come first.
    """
    after_the_mark = chr(ord(_FUNCTION_WORD_MARK) + 1)
    return bisect_left(terms, after_the_mark)


def spaced_terms(text: str, language: str) -> bytes:
    """Return a text's words, numbers and signs in lower case, as UTF-8 bytes with spaces between.

    Signs are emoji and the likes of ? and $. HTML is left out, and so are stand-ins for a missing
    text, such as "[deleted]". In English, "not clear" also adds not_clear.
    """
    return _split_plain_text(without_placeholders(without_markup(text)), language)


def make_term_reader(language: str, stem: bool, stop_words: bool | Iterable[str]) -> TermOfWord:
    """Return a function from a word, as bytes, to the term that it counts as, or "" if to none.

    The term is the word's stem if `stem` is set. A list of `stop_words` drops every word with the
    stem of a listed one. `stop_words=True` drops nothing: an English function word stays whole, and
    is marked by a leading space. The usual lists of other languages hold words such as "work", so
    none is used.
    """
    language = known_language(language)
    function_words: set[bytes] = set()
    if isinstance(stop_words, bool | np.bool_):
        if stop_words and language == "english":
            function_words = {word.encode() for word in stop_list("english") - _NEGATIONS}
        stop_words = False
    stem_of = _stemmer_dropping_all_forms(language, stem, stop_words)

    def term_of(word: bytes) -> str:
        """Return a word's term, or "" if it is dropped. Of "not_clear", only "clear" is stemmed."""
        negation, _, negated = word.rpartition(b"_")
        if negation:
            is_counted = stem_of(negation) and stem_of(negated)
            return f"{negation.decode()}_{stem_of(negated)}" if is_counted else ""
        if word in function_words:
            return _FUNCTION_WORD_MARK + word.decode()
        return stem_of(word)

    return term_of


def _stemmer_dropping_all_forms(
    language: str, stem: bool, stop_words: bool | Iterable[str]
) -> TermOfWord:
    """Return a function that gives a word's stem, or "" if a listed stop word has that stem."""
    split_entry = partial(_split_stop_list_entry, language=language)
    stem_unless_listed = make_stemmer(language, stem, stop_words, split_entry)
    stem_any_word = make_stemmer(language, stem, False, split_entry)
    entries = stop_words if isinstance(stop_words, Iterable) else ()
    listed_stems = {stem_any_word(word) for entry in entries for word in split_entry(entry).split()}

    def stem_of(word: bytes) -> str:
        """Return a word's stem, or an empty text if the stop list has a form of the word."""
        word_stem = stem_unless_listed(word)
        return "" if word_stem in listed_stems else word_stem

    return stem_of


def _split_stop_list_entry(entry: str, language: str) -> bytes:
    """Return the words that an entry of a stop list drops, as UTF-8 bytes with spaces between.

    An ending "n't" is cut off first, since a list's "isn't" does not mean that "not" is to go.
    """
    without_negation = re.sub("(?i)n['’]t$", "", entry.strip(" ,;"))
    return _split_plain_text(without_negation, language)


def _split_plain_text(text: str, language: str) -> bytes:
    """Return a text's words, numbers and signs in lower case, as UTF-8 bytes with spaces between.

    In English, "n't" becomes "not". After "not", "no" or "never", a pair with the next word is
    added: "not clear" gives "not not_clear clear".
    """
    if language == "turkish":
        text = text.replace("I\N{COMBINING DOT ABOVE}", "i").replace("I", "ı")
    if language == "english":
        text = text.replace("İ", "i").lower().replace("’", "'")
        text = text.replace("can't", "cannot").replace("cannot", "can not").replace("n't", " not")
    if text.isascii():
        spaced = text.lower().encode().translate(_KEEP_ASCII_TERMS)
        for sign in _SIGNS:
            spaced = spaced.replace(b"%c" % sign, b" %c " % sign)
    else:
        spaced = split_unicode(text, _term_pattern())
    if language == "english":
        return _NEGATION_AND_NEXT_WORD.sub(_add_negated_word, b" " + spaced)
    return spaced


def _add_negated_word(match: re.Match[bytes]) -> bytes:
    """Return a matched negation, followed by its pair with the next word: " not not_clear"."""
    return b" %b %b_%b" % (match[1], match[1], match[2])


@cache
def _term_pattern() -> "regex.Pattern[str]":
    """Compile the pattern with which `split_unicode` finds words, numbers, emoji and signs."""
    import regex

    word = rf"(?:[[\p{{L}}\p{{N}}]--[{UNSPACED_SCRIPTS}]][\p{{M}}--\p{{Variation_Selector}}]*)+"
    sign = rf"\p{{Regional_Indicator}}{{2}}|[\p{{Extended_Pictographic}}\p{{Sc}}{_SIGNS.decode()}]"
    unspaced_run = rf"(?:[[{UNSPACED_SCRIPTS}]&&[\p{{L}}\p{{N}}]]\p{{M}}*)+"
    return regex.compile(rf"({unspaced_run})|({word}|{sign})", regex.VERSION1)


def _lead_weights(places: Ints) -> Floats:
    """Return how much a word counts at each of some places in a text: most at the start."""
    return 1 + LEAD_WEIGHT * np.exp(-places / LEAD_WORDS)


def _occurrence_weights(terms: list[str], columns: Ints, places: Ints) -> Floats:
    """Return the weight of each occurrence of a term, which falls from 4 toward 1 with its place.

    A function word gets half of that among a text's first 20 words, and 0 after them. `terms` must
    be sorted.
    """
    weights = _lead_weights(places)
    as_function_word = np.where(places < FUNCTION_WORD_PLACES, weights * FUNCTION_WORD_WEIGHT, 0)
    is_function_word = columns < count_function_words(terms)
    return np.where(is_function_word, as_function_word, weights)
