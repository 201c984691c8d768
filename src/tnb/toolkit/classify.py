"""`tnb.classify`: a class and a score for every row."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tnb.core.arrays import Ints
from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import OnMessage, OnProgress, Reporter
from tnb.features.embeddings import EmbedderRecord
from tnb.io import replacing, writers
from tnb.io.datasets import Dataset, Source, as_input, listed, read_dataset
from tnb.io.formats import excel
from tnb.io.labels import Labels, find_class, read_training_labels
from tnb.io.table import CHOSEN_BY, Table
from tnb.models.method import Method
from tnb.models.registry import choose_method
from tnb.toolkit import added_labels, descriptions, inputs, shortlist, texts, training
from tnb.toolkit.class_summary import class_summary
from tnb.toolkit.counts import COLUMNS, check_sample, count_classes, counts_summary
from tnb.toolkit.descriptions import Described
from tnb.toolkit.label_origins import any_chosen, label_origins, note_chosen, refuse_as_sample
from tnb.toolkit.model import TrainedModel, check_model_target, load_model
from tnb.toolkit.overwriting import Guard
from tnb.toolkit.predictions import predict, with_predictions
from tnb.toolkit.reasons import reasons
from tnb.toolkit.result import Result
from tnb.toolkit.suspects import check_suspects, find_suspects

if TYPE_CHECKING:
    from pandas import DataFrame

_NOTHING_TO_PREDICT = (
    "Every row is labelled, so there is nothing to predict. Leave a label blank to have "
    "it predicted, or measure the methods with `evaluate`."
)


@dataclass(repr=False)
class Classification(Result):
    """`table` has the input's rows with `predicted` and `score`, and `model` made them."""

    model: TrainedModel
    _counts: Table | None = None

    @cached_property
    def counts(self) -> "DataFrame | None":
        """With `random_sample`, each class's count in the whole collection, and its interval."""
        from tnb.io.formats.frames import to_frame

        return None if self._counts is None else to_frame(self._counts)


def classify(
    data: Any,
    *,
    text: Any = None,
    label: str | int | None = None,
    unlabeled: Any = None,
    ignore: Any = None,
    categorical: Any = None,
    method: str | None = None,
    language: str | None = None,
    stop_words: Any = None,
    embed: Any = False,
    embedder: Any = None,
    describe: Any = None,
    positive: Any = None,
    top: int | None = None,
    uncertain: int | None = None,
    suspects: int | None = None,
    explain: bool = False,
    add_labels: Any = None,
    chosen: bool = False,
    random_sample: bool = False,
    counts: str | Path | None = None,
    model: TrainedModel | str | Path | None = None,
    save_model: str | Path | None = None,
    output: str | Path | None = None,
    force: bool = False,
    escape_formulas: bool = False,
    header: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    progress: OnProgress | None = None,
    on_message: OnMessage | None = None,
) -> Classification:
    """Learn from the labelled rows of paths or data frames, and classify every row.

    Parameters
    ----------
    text : The column of text, or a list of them. Without it, the other columns are features.
    label : The column of labels, "label" by default. A blank or missing label means unlabelled.
    unlabeled : Labels that also mean unlabelled, such as "NA" or -1.
    ignore, categorical : The columns that are not features, and those that hold categories.
    method, language : By default "fewlabel" in "english" for text, and "lda" for numbers.
    stop_words : Words not to count, as a list or a file, or False or "none" to count them all.
    embed, embedder : Whether to use sentence embeddings too, and which: see `TextClassifier`.
    describe : A dict from classes to descriptions or keywords. With it, no labels are needed.
    positive : The class to score every row for, in place of its predicted class.
    top, uncertain : Keep so many unlabelled rows: the best for `positive`, or the most doubtful.
    suspects : Keep so many labelled rows: those whose labels are most likely wrong.
    explain : Add the words that decided each row, and the nearest labelled row.
    add_labels : Such lists with their labels filled in, as paths or data frames.
    chosen : The labelled rows were picked by a model's scores. `add_labels` implies that.
    random_sample, counts : They were drawn at random, which gives `result.counts`; and its file.
    model : A trained model or its file, to apply in place of training one.
    save_model, output, force, escape_formulas : As `result.model.save` and `result.write`.
    progress : Called with the name of the work, the steps done, and their total or None.
    on_message : Called with "status", "note" or "warning" and the text, as each arises.
    header, encoding, separator, quotes, decimal, sheet : How to read a file; detected by default.

    >>> import tnb
    >>> result = tnb.classify("examples/beans.csv", label="variety", ignore="sample")
    >>> list(result.table.columns[-2:]), result.model.classes
    (['predicted', 'score'], ['broad', 'kidney', 'runner'])
    """
    how = header, encoding, separator, quotes, decimal, sheet
    source = Source(data, text, label, ignore, *how, unlabeled, categorical)
    reporter = Reporter(progress, on_message)
    lists, model = list(map(as_input, listed(add_labels))), as_input(model)
    shortlist.check_options(positive, top=top, uncertain=uncertain, suspects=suspects)
    described = descriptions.parse_descriptions(describe)
    wanted, is_list = texts.wanted_embedder(embed, embedder), bool(top or uncertain or suspects)
    if model:
        refuse = partial(inputs.refuse_beside, "model", "training")
        refuse(method=method, categorical=categorical, language=language, save_model=save_model)
        refuse(add_labels=lists, describe=described, suspects=suspects)
        refuse(stop_words=stop_words is not None, chosen=chosen)
    if counts and not random_sample:
        what = ", by which you state that the labelled rows were drawn at random from all the rows."
        raise InputError(Option("counts"), " needs ", Option("random_sample", True), what)
    learner = choose_method(method, source.features)
    if not model:
        of_default = {"embed": wanted, "describe": described or None}
        texts.require_text(source, language=language, stop_words=stop_words, **of_default)
        texts.require_default([learner], **of_default)
    vectorizer = texts.new_vectorizer(learner, texts.word_options(language, stop_words, reporter))
    read = [path for path in (*source.data, model, *lists) if isinstance(path, Path)]
    read += texts.files_among(stop_words, wanted)
    files = _Files(read, lists, output, counts, save_model, force)
    files.check_targets()

    trained = model if isinstance(model, TrainedModel | None) else load_model(model)
    dataset = _read_rows(source, trained, bool(described), explain, reporter)
    if trained:
        learner, vectorizer = trained.fitted.method, trained.vectorizer
    elif dataset.label_column is None and (is_list or lists):
        added_labels.add_label_column(dataset)
    picked, carried = _add_lists(dataset, files, source, reporter)
    labels = _read_labels(dataset, trained, described, source.unlabeled)
    if suspects:
        check_suspects(labels)
    origins = label_origins(dataset.table, labels, picked, bool(chosen))
    chosen = bool(chosen) or any_chosen(origins)
    if random_sample:
        if chosen:
            raise refuse_as_sample()
        check_sample(labels)
    guard = files.check_contents(dataset, source, can_add_labels=trained is None)
    _check_columns(dataset, learner)
    code = None if positive is None else find_class(positive, labels.classes)
    if output and Path(output).suffix.lower() == ".xlsx" and not is_list:
        excel.check_fits(dataset.table)
    inputs.describe(dataset, labels, reporter)
    if (labels.codes >= 0).all() and not suspects:
        reporter.say(_NOTHING_TO_PREDICT)

    embedder = _encode_texts(dataset, learner, vectorizer, trained, wanted, reporter)
    if trained is None:
        about = descriptions.read_descriptions(described, labels, vectorizer, embedder, reporter)
        trained = training.train(learner, dataset, labels, vectorizer, about, chosen, reporter)
        trained.inputs, trained.embedder = read, EmbedderRecord.of(embedder)
    files.save(trained, reporter)

    found = predict(trained.fitted, dataset, labels, code, reporter)
    summary, sizes = _summarise(dataset, labels, found.codes, trained, random_sample, reporter)
    rows = None
    if top:
        rows = shortlist.best_rows(found.scores, labels.codes, top)
    elif uncertain:
        rows = shortlist.uncertain_rows(dataset, found.margins, labels.codes, uncertain)
    elif suspects:
        rows = find_suspects(learner, dataset, labels, found, suspects, reporter)
    if rows is not None and carried:
        rows = list(dict.fromkeys([*rows, *carried]))
        reporter.say(
            f"The labelled rows of {output} stay in it, below the new ones.", kind="status"
        )
    why = reasons(trained, dataset, labels, found.codes, rows, reporter) if explain else {}
    if origins and not is_list and (learner.input == "text" or CHOSEN_BY in dataset.table.names):
        why[CHOSEN_BY] = origins
    table = with_predictions(dataset.table, labels, found, why, is_list, reporter)
    result = Classification(summary, table, rows, files.kept, guard, reporter, trained, sizes)
    if output:
        result.write(output, escape_formulas, force)
    if counts and sizes:
        reporter.pass_on(writers.write_table(sizes, Path(counts), escape_formulas))
    return result


class _Files(NamedTuple):
    """What a run reads, and what it is asked to write."""

    read: list[Path]
    lists: list[Any]
    output: str | Path | None
    counts: str | Path | None
    model: str | Path | None
    force: bool

    def renews(self, given: Any) -> bool:
        """Whether it is a list that the output replaces, as no other input may be."""
        if not self.output or not any(given is filled for filled in self.lists):
            return False
        return isinstance(given, Path) and given.resolve() == Path(self.output).resolve()

    @property
    def kept(self) -> list[Path]:
        return [path for path in self.read if not self.renews(path)]

    def check_targets(self) -> None:
        taken = [*self.read, as_input(self.output)]
        if self.output:
            replacing.check_output(Path(self.output), self.kept)
        if self.counts:
            replacing.check_output(Path(self.counts), [*taken, as_input(self.model)])
        if self.model:
            check_model_target(Path(self.model), taken, self.force)

    def check_contents(self, data: Dataset, source: Source, can_add_labels: bool) -> Guard:
        """Returns the guard of the output, which looks again before it is written."""
        if self.counts and not self.force:
            Guard(data, source, COLUMNS).check(Path(self.counts))
        guard = Guard(data, source)
        guard.can_add_labels = can_add_labels
        if self.output and not self.force:
            guard.check(Path(self.output), labels_are_read=any(map(self.renews, self.lists)))
        return guard

    def save(self, trained: TrainedModel, reporter: Reporter) -> None:
        if self.model:
            with reporter.stage("Saving the model"):
                trained.save(self.model, self.force)
            reporter.say(f"Saved the model to {self.model}.", kind="status")


def _read_rows(
    source: Source, trained: TrainedModel | None, is_described: bool, explain: bool, to: Reporter
) -> Dataset:
    with inputs.reading(source, to):
        if trained:
            data = training.read_for(trained, source)
        else:
            data = read_dataset(source, needs_labels=not is_described)
    if explain and not data.texts:
        raise InputError(Option("explain"), " is for text, and these rows are numbers.")
    return data


def _add_lists(
    data: Dataset, files: _Files, source: Source, reporter: Reporter
) -> tuple[list[int], list[int]]:
    """Returns the rows that were picked in a list, and those labelled in the one being renewed."""
    picked: list[int] = []
    carried: list[int] = []
    for filled in files.lists:
        is_picked = added_labels.add_labels(data, filled, source, reporter)
        picked += filter(is_picked.__getitem__, is_picked)
        carried += list(is_picked) * files.renews(filled)
    return picked, carried


def _read_labels(
    data: Dataset, trained: TrainedModel | None, described: Described, unlabeled: list[str]
) -> Labels:
    if trained:
        return training.labels_for(trained, data, unlabeled)
    if described:
        return descriptions.described_labels(data, described, unlabeled)
    return read_training_labels(data.table, data.label_column, unlabeled)


def _check_columns(data: Dataset, method: Method) -> None:
    table, takes_any_sign = data.table, method.features == "numbers" and method.preparation != "log"
    if data.texts is None and not takes_any_sign and (data.X < 0).any():
        row, column = np.argwhere(data.X < 0)[0]
        problem = f"{table.place(row, data.columns[column])} is negative, which {method.name}"
        raise InputError(problem, " cannot use. Try ", Option("method", "lda"), ".")
    for column in table.earlier_output():
        if column in (data.label_column, *data.columns):
            raise InputError(
                f"Column {table.names[column]!r} is an earlier run's output and would be "
                "replaced. Rename it to learn from it."
            )


def _encode_texts(
    data: Dataset, method: Method, vectorizer: Any, trained: Any, wanted: Any, to: Reporter
) -> Any:
    """Put any texts in the form that the method takes, and return the embedder."""
    if trained:
        embedder = training.embedder_for(trained, wanted, data.texts or [], to)
    else:
        embedder = texts.opened_embedder(wanted, data.texts or [], vectorizer.language, to)
    if data.texts:
        texts.note_repeats(data, method.input == "text", to)
        data.counts, data.X = texts.read_texts(data.texts, vectorizer, embedder, to)
    return embedder


def _summarise(
    data: Dataset, labels: Labels, found: Ints, trained: TrainedModel, is_sample: bool, to: Reporter
) -> tuple[str, Table | None]:
    """The findings in words, and from a random sample the counts of the classes."""
    summary = f"{class_summary(data, labels, found, trained)}\n{inputs.columns_used(data)}"
    if trained.chosen:
        note_chosen(trained.fitted.method, to)
    if not is_sample:
        return summary, None
    with to.stage("Counting"):
        sizes = count_classes(data, labels, trained.fitted)
    return f"{summary}\n{counts_summary(sizes, labels)}", sizes
