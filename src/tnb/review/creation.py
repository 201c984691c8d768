"""Start a review's file, and add rows to it."""

import secrets
from pathlib import Path
from typing import Any

from tnb import __version__
from tnb.core.errors import InputError
from tnb.core.progress import Reporter
from tnb.core.wording import plural
from tnb.features.embeddings import EmbedderRecord, embed, open_embedder, reopen_embedder
from tnb.io.datasets import Source
from tnb.review import intake, store
from tnb.review.arguments import class_of
from tnb.review.decisions import Decision
from tnb.review.journal import Journal
from tnb.review.rows import StoredRows
from tnb.review.settings import Settings, Start, starting_classes, starting_descriptions
from tnb.toolkit import texts


def create_file(path: Path, source: Source, start: Start, reporter: Reporter) -> None:
    store.check_new(path, source.paths)
    data, labels = intake.read_rows(source, reporter)
    classes = starting_classes(start.find, start.classes, labels.classes if labels else [])
    find, rows = None if start.find is None else classes[0], data.texts or []
    described = [
        [class_of(name, classes, bool(find)), words]
        for name, words in starting_descriptions(find, start.describe, start.keywords)
    ]
    given = intake.earlier_labels(data.table, labels, classes, bool(find), start.positive)
    reporter.pass_on(data.table.notes)
    given |= intake.known_rows(start.known, len(rows), find)
    embedder = texts.opened_embedder(start.embed, rows, start.word_options["language"], reporter)
    if embedder is None:
        intake.check_descriptions(described, rows, start.word_options, reporter)
    of_descriptions = embed([words for _, words in described], embedder if described else None)
    vectors, record = texts.embedded(rows, embedder, reporter), EmbedderRecord.of(embedder)
    with reporter.stage("Looking for duplicates"):
        duplicates = StoredRows().duplicates_among(data)
    added = Decision.now("add rows", None, len(rows) - len(duplicates))
    settings = Settings(
        find=find,
        classes=classes,
        text=[data.table.names[column] for column in data.columns],
        seed=int(start.seed),
        recall=float(start.recall),
        word_options=start.word_options,
        descriptions=described,
        description_vectors=of_descriptions.tolist(),
        embedder=None if record is None else [record.name, record.fingerprint],
        created=added.time,
        version=__version__,
        token=secrets.token_hex(8),
    )
    decisions = [*intake.earlier_decisions(given, duplicates, {}, reporter.say), added]
    with reporter.stage("Storing the rows"), store.new_file(path) as file:
        file.append("settings", [settings.as_record()])
        StoredRows().store(file, data, vectors, duplicates)
        file.append("decisions", map(Decision.as_record, decisions))
    _report(len(rows), len(duplicates), reporter)


def add_rows(journal: Journal, source: Source, positive: Any, named: Any, to: Reporter) -> range:
    data, labels = intake.read_rows(source, to)
    stored, settings, rows = journal.rows, journal.settings, data.texts or []
    vectors = texts.embedded(rows, _same_embedder(settings, named, rows), to)
    if vectors.shape[1] != stored.vectors.shape[1]:
        sizes = f"{stored.vectors.shape[1]:,} numbers, but these have {vectors.shape[1]:,}"
        raise InputError(f"The review's embeddings have {sizes}.")
    while True:
        with journal.reading(), to.stage("Looking for duplicates"):
            first, duplicates = len(stored), stored.duplicates_among(data)
        is_known = {path.resolve() for path in source.paths} & {*stored.paths}
        if is_known and len(duplicates) == len(rows):
            raise InputError(f"The review has all the rows of {data.table.source} already.")
        with journal.writing() as file:
            if len(stored) != first:  # another process added rows during the slow search
                continue
            state, is_search = journal.log.state, settings.find is not None
            given = intake.earlier_labels(data.table, labels, state.classes, is_search, positive)
            given = {first + row: label for row, label in given.items()}
            decisions = intake.earlier_decisions(given, duplicates, state.labels, to.say)
            decisions.append(Decision.now("add rows", None, len(rows) - len(duplicates)))
            stored.store(file, data, vectors, duplicates)
            file.append("decisions", map(Decision.as_record, decisions))
        to.pass_on(data.table.notes)
        _report(len(rows), len(duplicates), to)
        return range(first, first + len(rows))


def description_vector(journal: Journal, name: str, words: str, to: Reporter) -> list[float]:
    settings = journal.settings
    if settings.embedder is None:
        intake.check_descriptions([[name, words]], journal.rows.texts, settings.word_options, to)
        return []
    if (embedder := reopen_embedder(EmbedderRecord(*settings.embedder))) is None:
        raise InputError(f"The embeddings are of {settings.embedder[0]}, so new words have none.")
    return list(embed([words], embedder)[0].tolist())


def _same_embedder(settings: Settings, named: Any, rows: list[str]) -> Any:
    instead = None if named is True else open_embedder(named, rows)
    if settings.embedder is None:
        return instead
    if (found := reopen_embedder(EmbedderRecord(*settings.embedder), instead)) is None:
        raise InputError(f"The review's embeddings are of {settings.embedder[0]}. Pass `embed`.")
    return found


def _report(n_rows: int, n_duplicates: int, reporter: Reporter) -> None:
    twins = f", of which {n_duplicates:,} will not be shown again" * bool(n_duplicates)
    reporter.say(f"Stored {plural(n_rows, 'row')}{twins}.", kind="status")
