"""The steps that `classify` and `evaluate` share: checking options, reading, counting words."""

import re
import warnings
from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np

from tnb.errors import InputError
from tnb.features.words import known_language
from tnb.io.datasets import Dataset, Source
from tnb.io.labels import Labels
from tnb.messages import Option
from tnb.models.vectorizer import TextVectorizer
from tnb.toolkit.reporter import Advance, Reporter
from tnb.wording import plural, quoted, shorten

_TEXTS_PER_STEP = 2000


def check_whole(name: str, value: Any, least: int) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(Option(name), f" takes whole numbers from {least} up, not {value!r}.")


def refuse_beside(option: str, purpose: str, **others: Any) -> None:
    for name, value in others.items():
        if value:
            problem = f" is for {purpose}, so it does not go with "
            raise InputError(Option(name), problem, Option(option), ".")


def new_vectorizer(language: str | None, source: Source) -> TextVectorizer:
    if language is not None and not source.text:
        problem = " is for text. Name the column of text with "
        raise InputError(Option("language"), problem, Option("text"), ".")
    return TextVectorizer(known_language(language or "english"))


def reading(source: Source, reporter: Reporter) -> Any:
    name = source.paths[0].name if source.paths else "the data frame"
    return reporter.stage(f"Reading {name if len(source.data) == 1 else 'the inputs'}")


def describe(data: Dataset, labels: Labels, reporter: Reporter) -> None:
    """Say what was read, and everything that had to be decided on the way."""
    table, labelled = data.table, int(np.count_nonzero(labels.codes >= 0))
    names = ", ".join(repr(shorten(table.names[column])) for column in data.columns[:6])
    names += ", ..." if len(data.columns) > 6 else ""
    kind = "feature" if data.categories else "numeric feature"
    numbers = f"{plural(len(data.columns), kind)} ({names})"
    used = f"text in {names}" if data.texts else numbers
    if data.label_column is not None:
        used += f"; {labelled:,} labelled and {len(table) - labelled:,} unlabelled"
    reporter.say(f"Read {plural(len(table), 'row')} of {table.source}, with {used}.", kind="status")
    reporter.pass_on(table.notes)


def columns_used(data: Dataset) -> str:
    table = data.table
    used = [table.names[column] for column in data.columns]
    known = {*data.columns, data.label_column, *table.earlier_output()}
    unused = [name for column, name in enumerate(table.names) if column not in known]
    return f"Columns used: {quoted(used, 20)}." + f" Not used: {quoted(unused, 20)}." * bool(unused)


def count_words(texts: list[str], vectorizer: TextVectorizer, reporter: Reporter) -> Any:
    """A new vectorizer learns its words from the texts."""
    count = vectorizer.transform if hasattr(vectorizer, "terms_") else vectorizer.fit_transform
    if note := vectorizer.stemmer_note():
        reporter.say(note)
    with reporter.stage("Counting words", len(texts)) as advance, warnings.catch_warnings():
        warnings.filterwarnings("ignore", re.escape(note) + "$")
        return count(_tracked(texts, advance))


def _tracked(texts: list[str], advance: Advance) -> Iterator[str]:
    for start in range(0, len(texts), _TEXTS_PER_STEP):
        yield from texts[start : start + _TEXTS_PER_STEP]
        advance(_TEXTS_PER_STEP)
