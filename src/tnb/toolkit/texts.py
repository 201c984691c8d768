"""From a dataset's texts to what a method learns from: counted words, and perhaps embeddings."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tnb.core.arrays import Singles
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Advance, Reporter
from tnb.core.wording import plural, shorten
from tnb.features.embeddings import embed, open_embedder
from tnb.features.encoders.model_files import DEFAULT_MODEL
from tnb.features.placeholders import is_placeholder
from tnb.features.terms import count_function_words
from tnb.features.words import NO_LANGUAGE, known_language
from tnb.io.datasets import Dataset, Source
from tnb.io.table import as_text
from tnb.io.word_lists import read_word_list
from tnb.learning.text.collection import Documents
from tnb.models.counters import TermVectorizer, WordCounter
from tnb.models.method import Method

_TEXTS_PER_STEP = 2000
_LEAST_REPEATS, _LEAST_SHARE, _MOSTLY_DISTINCT = 5, 0.05, 0.9
_CELLS_EXAMINED = 20_000


def require_text(source: Source, **options: Any) -> None:
    for name, value in options.items():
        if value is not None and not source.text:
            problem = " is for text. Name the column of text with "
            raise InputError(Option(name), problem, Option("text"), ".")


def require_default(methods: list[Method], **options: Any) -> None:
    for name, value in options.items():
        if value is not None and all(method.input != "text" for method in methods):
            raise InputError(Option(name), " works with ", Option("method", "fewlabel"), " only.")


def files_among(*values: Any) -> list[Path]:
    """Those that a run reads, and so must not write."""
    return [Path(x) for x in values if isinstance(x, str | os.PathLike) and Path(x).is_file()]


def word_options(language: str | None, stop_words: Any, reporter: Reporter) -> dict[str, Any]:
    """The parameters of a vectorizer. `stop_words` may be "none", or a file of words."""
    if isinstance(stop_words, str) and stop_words.lower() == "none":
        stop_words = False
    if isinstance(stop_words, str | os.PathLike):
        stop_words, notes = read_word_list(Path(stop_words))
        reporter.pass_on(notes)
    if not isinstance(stop_words, bool | None):
        stop_words = sorted(map(str, stop_words))
    stop_words = True if stop_words is None else stop_words
    return {"language": known_language(language or "english"), "stop_words": stop_words}


def new_vectorizer(method: Method, options: dict[str, Any]) -> WordCounter:
    if method.input == "text":
        return TermVectorizer(**options)
    from tnb.models.vectorizer import TextVectorizer  # the default needs no scikit-learn

    return TextVectorizer(**options)


def wanted_embedder(embed: Any, embedder: Any) -> Any:
    """What the two options ask for, or None. In Python, either can name the embedder."""
    wanted = embed if embedder is None else embedder
    return None if wanted is False else wanted


def opened_embedder(wanted: Any, texts: list[str], language: str, reporter: Reporter) -> Any:
    embedder = open_embedder(wanted, texts)
    if getattr(embedder, "name", "") == DEFAULT_MODEL and language not in ("english", NO_LANGUAGE):
        problem = "The default embedding model was trained on English. Name another with "
        reporter.say(problem, Option("embedder"), ", or compare with and without it.")
    return embedder


def read_texts(
    texts: list[str], vectorizer: WordCounter, embedder: Any, reporter: Reporter
) -> tuple[Any, Any]:
    """The counts, and the rows as the method takes them. A new vectorizer learns its words."""
    count = vectorizer.transform if hasattr(vectorizer, "terms_") else vectorizer.fit_transform
    if note := vectorizer.stemmer_note():
        reporter.say(note)
    with reporter.stage("Counting words", len(texts)) as advance, warnings.catch_warnings():
        warnings.filterwarnings("ignore", re.escape(note) + "$")
        counts = count(_tracked(texts, advance))
    if not isinstance(vectorizer, TermVectorizer):
        return counts, counts
    vectors = embedded(texts, embedder, reporter)
    return counts, Documents(counts, vectors, count_function_words(vectorizer.terms_))


def embedded(texts: list[str], embedder: Any, reporter: Reporter) -> Singles:
    if embedder is None:
        return embed(texts, None)
    with reporter.stage("Embedding", len(texts)) as advance:
        return embed(texts, embedder, advance)


def note_repeats(data: Dataset, drops_placeholders: bool, reporter: Reporter) -> None:
    """A cell that recurs in a column of otherwise distinct texts may only stand for a gap."""
    table = data.table
    for column in data.columns:
        cells = table.columns[column]
        seen = Counter(filter(None, (as_text(cell).strip() for cell in cells[:_CELLS_EXAMINED])))
        for text, count in seen.most_common(1):
            others = seen.total() - count
            is_common = count >= max(_LEAST_REPEATS, _LEAST_SHARE * seen.total())
            if not is_common or not others or len(seen) - 1 < _MOSTLY_DISTINCT * others:
                continue
            rows = plural(sum(as_text(cell).strip() == text for cell in cells), "row")
            found = f"Column {table.names[column]!r} is {shorten(text)!r} in {rows}"
            if drops_placeholders and is_placeholder(text):
                reporter.say(f"{found}, which is read as blank.")
            else:
                reporter.say(f"{found}. If that stands for a missing text, blank those cells.")


def _tracked(texts: list[str], advance: Advance) -> Iterator[str]:
    for start in range(0, len(texts), _TEXTS_PER_STEP):
        yield from texts[start : start + _TEXTS_PER_STEP]
        advance(_TEXTS_PER_STEP)
