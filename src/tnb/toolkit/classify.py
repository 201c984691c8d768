"""`tnb.classify`: a class and a score for every row."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tnb.errors import InputError
from tnb.features.embeddings import EmbedderRecord
from tnb.io import excel, writers
from tnb.io.datasets import Dataset, Source, as_input, listed, read_dataset
from tnb.io.labels import find_class, read_training_labels
from tnb.io.table import CHOSEN_BY, Table
from tnb.messages import Option
from tnb.models.method import Method
from tnb.models.registry import choose_method
from tnb.toolkit import added_labels, descriptions, inputs, shortlist, texts, training
from tnb.toolkit.class_summary import class_summary
from tnb.toolkit.counts import COLUMNS, check_sample, count_classes, counts_summary
from tnb.toolkit.label_origins import any_chosen, label_origins, note_chosen, refuse_as_sample
from tnb.toolkit.model import TrainedModel, check_model_target, load_model
from tnb.toolkit.overwriting import Guard
from tnb.toolkit.predictions import predict, with_predictions
from tnb.toolkit.reasons import reasons
from tnb.toolkit.reporter import OnMessage, OnProgress, Reporter
from tnb.toolkit.result import Result
from tnb.toolkit.suspects import check_suspects, find_suspects

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(repr=False)
class Classification(Result):
    """`table` has the input's rows with `predicted` and `score`, and `model` made them."""

    model: TrainedModel
    _counts: Table | None = None

    @cached_property
    def counts(self) -> "DataFrame | None":
        """With `random_sample`, each class's count in the whole collection, and its interval."""
        from tnb.io.frames import to_frame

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
    renewed = [path for path in lists if _is_same_file(path, output)]
    kept = [path for path in read if not any(path is other for other in renewed)]
    if output:
        writers.check_output(Path(output), kept)
    if counts:
        writers.check_output(Path(counts), [*read, as_input(output), as_input(save_model)])
    if save_model:
        check_model_target(Path(save_model), [*read, as_input(output)], force)

    trained = model if isinstance(model, TrainedModel | None) else load_model(model)
    with inputs.reading(source, reporter):
        if trained:
            dataset = training.read_for(trained, source)
        else:
            dataset = read_dataset(source, needs_labels=not described)
    if explain and not dataset.texts:
        raise InputError(Option("explain"), " is for text, and these rows are numbers.")
    carried: list[int] = []  # the rows whose labels are only in the list that is being renewed
    from_lists: list[int] = []
    if trained:
        learner, vectorizer = trained.fitted.method, trained.vectorizer
        labels = training.labels_for(trained, dataset, source.unlabeled)
    else:
        if dataset.label_column is None and (is_list or lists):
            added_labels.add_label_column(dataset)
        for filled in lists:
            is_picked = added_labels.add_labels(dataset, filled, source, reporter)
            carried += list(is_picked) * _is_same_file(filled, output)
            from_lists += filter(is_picked.__getitem__, is_picked)
        if described:
            labels = descriptions.described_labels(dataset, described, source.unlabeled)
        else:
            labels = read_training_labels(dataset.table, dataset.label_column, source.unlabeled)
        if suspects:
            check_suspects(labels)
    origins = label_origins(dataset.table, labels, from_lists, bool(chosen))
    chosen = bool(chosen) or any_chosen(origins)
    if random_sample:
        if chosen:
            raise refuse_as_sample()
        check_sample(labels)
    if counts and not force:
        Guard(dataset, source, COLUMNS).check(Path(counts))
    guard = Guard(dataset, source)
    guard.can_add_labels = trained is None
    if output and not force:
        guard.check(Path(output), labels_are_read=bool(renewed))
    _check_columns(dataset, learner)
    code = None if positive is None else find_class(positive, labels.classes)
    if output and Path(output).suffix.lower() == ".xlsx" and not is_list:
        excel.check_fits(dataset.table)
    inputs.describe(dataset, labels, reporter)
    if (labels.codes >= 0).all() and not suspects:
        reporter.say(
            "Every row is labelled, so there is nothing to predict. Leave a label blank to have "
            "it predicted, or measure the methods with `evaluate`."
        )

    if trained:
        embedder = training.embedder_for(trained, wanted, dataset.texts or [], reporter)
    else:
        embedder = texts.opened_embedder(wanted, dataset.texts or [], vectorizer.language, reporter)
    if dataset.texts:
        texts.note_repeats(dataset, learner.input == "text", reporter)
        dataset.counts, dataset.X = texts.read_texts(dataset.texts, vectorizer, embedder, reporter)
    if trained is None:
        about = descriptions.read_descriptions(described, labels, vectorizer, embedder, reporter)
        trained = training.train(learner, dataset, labels, vectorizer, about, chosen, reporter)
        trained.inputs, trained.embedder = read, EmbedderRecord.of(embedder)
    if save_model:
        with reporter.stage("Saving the model"):
            trained.save(save_model, force)
        reporter.say(f"Saved the model to {save_model}.", kind="status")
    found = predict(trained.fitted, dataset, labels, code, reporter)
    summary = class_summary(dataset, labels, found.codes, trained)
    summary += f"\n{inputs.columns_used(dataset)}"
    if trained.chosen:
        note_chosen(learner, reporter)
    sizes = rows = None
    if random_sample:
        with reporter.stage("Counting"):
            sizes = count_classes(dataset, labels, trained.fitted)
        summary += f"\n{counts_summary(sizes, labels)}"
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
    result = Classification(summary, table, rows, kept, guard, reporter, trained, sizes)
    if output:
        result.write(output, escape_formulas, force)
    if counts and sizes:
        reporter.pass_on(writers.write_table(sizes, Path(counts), escape_formulas))
    return result


def _is_same_file(given: Any, output: str | Path | None) -> bool:
    return (
        isinstance(given, Path) and bool(output) and given.resolve() == Path(output or "").resolve()
    )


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
