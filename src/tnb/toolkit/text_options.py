"""The options for reading texts: how words are counted, and which embedder is used."""

import os
from pathlib import Path

from tnb.core.arrays import Singles
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.features.embeddings import Embedder, EmbedderChoice, embed, open_embedder
from tnb.features.encoders.model_files import DEFAULT_MODEL
from tnb.features.words import NO_LANGUAGE, WordOptions, known_language
from tnb.io.argument_types import StopWords
from tnb.io.datasets import DataSource
from tnb.io.word_lists import read_word_list


def require_text(source: DataSource, **options: object) -> None:
    """Refuse any of these options that is not None, if the source has no column of text."""
    for name, value in options.items():
        if value is not None and not source.text:
            problem = " is for text. Name the column of text with "
            raise InputError(Option(name), problem, Option("text"), ".")


def input_files(
    source: DataSource, stop_words: StopWords | None, embedder: EmbedderChoice | None
) -> list[Path]:
    """Return the files of a run's data, and any of its stop words or ready vectors."""
    return [*source.paths, *files_among(stop_words, embedder)]


def files_among(*values: object) -> list[Path]:
    """Return, as paths, those of the values that name an existing file."""
    paths = (Path(value) for value in values if isinstance(value, str | os.PathLike))
    return [path for path in paths if path.is_file()]


def read_word_options(
    language: str | None, stop_words: StopWords | None, reporter: Reporter
) -> WordOptions:
    """Return a vectorizer's `language` and `stop_words` as a dict, from the user's options.

    The defaults are English and the usual stop words. A file of stop words is read.
    """
    stop_list = _read_stop_words(stop_words, reporter)
    return WordOptions(language=known_language(language or "english"), stop_words=stop_list)


def _read_stop_words(stop_words: StopWords | None, reporter: Reporter) -> bool | list[str]:
    """Return True for the usual stop words, False for none, or the user's own, sorted.

    None asks for the usual ones, and "none" for none. Any other string or path is a file to read.
    """
    if stop_words is None:
        return True
    if isinstance(stop_words, bool):
        return stop_words
    if isinstance(stop_words, str) and stop_words.lower() == "none":
        return False
    if isinstance(stop_words, str | os.PathLike):
        stop_words, notes = read_word_list(Path(stop_words))
        reporter.drain_notes(notes)
    return sorted(map(str, stop_words))


def wanted_embedder(
    embed: EmbedderChoice | None, embedder: EmbedderChoice | None
) -> EmbedderChoice | None:
    """Return the embedder that the options `embed` and `embedder` ask for, or None for words only.

    Either can name an embedder, and `embedder` wins. True means the default model.
    """
    choice = embed if embedder is None else embedder
    return None if choice is False else choice


def open_chosen_embedder(
    choice: EmbedderChoice | None, texts: list[str], language: str, reporter: Reporter
) -> Embedder | None:
    """Open and return the embedder that a user chose, or None if there is none.

    The user is told if it is the default model, which is English, and the language is another.
    """
    embedder = open_embedder(choice, texts)
    if getattr(embedder, "name", "") == DEFAULT_MODEL and language not in ("english", NO_LANGUAGE):
        problem = "The default embedding model was trained on English. Name another with "
        reporter.say(problem, Option("embedder"), ", or compare with and without it.")
    return embedder


def embed_with_progress(texts: list[str], embedder: Embedder | None, reporter: Reporter) -> Singles:
    """Return a vector for each text, and report progress. No embedder gives empty vectors."""
    if embedder is None:
        return embed(texts, None)
    with reporter.stage("Embedding", len(texts)) as advance:
        return embed(texts, embedder, advance)
