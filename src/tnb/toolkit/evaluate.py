"""`tnb.evaluate`: compare methods on a user's labels, or measure a column of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import OnMessage, OnProgress, Reporter
from tnb.core.wording import plural, shorten
from tnb.io.datasets import Dataset, Source, listed, read_dataset
from tnb.io.labels import Labels, find_class, read_training_labels
from tnb.io.replacing import check_figure, check_output
from tnb.io.table import Table
from tnb.models.method import Method
from tnb.models.registry import USUAL, choose_method, offered
from tnb.toolkit import findings, holdout, inputs, texts
from tnb.toolkit.holdout import Problem, Score
from tnb.toolkit.overwriting import Guard
from tnb.toolkit.result import Result
from tnb.toolkit.score_column import measure_scores

_TRIALS = {"counts": 10, "numbers": 50}


@dataclass(repr=False)
class Evaluation(Result):
    """`table` has a row for each method, number of labels and metric."""

    _scores: Sequence[Score] = ()
    _title: str = ""

    def plot(self, path: str | Path) -> None:
        """Draw the comparison of methods to a .png, .svg or .pdf file."""
        from tnb.core.figure_style import save  # matplotlib is slow to load
        from tnb.toolkit.plot import evaluation_figure

        if not self._scores:
            raise InputError("Only a comparison of methods can be drawn.")
        check_figure(Path(path), self._inputs)
        save(evaluation_figure(self._scores, self._title), path)


def evaluate(
    data: Any,
    *,
    text: Any = None,
    label: str | int | None = None,
    unlabeled: Any = None,
    ignore: Any = None,
    categorical: Any = None,
    method: str | Sequence[str] | None = None,
    language: str | None = None,
    stop_words: Any = None,
    embed: Any = False,
    embedder: Any = None,
    positive: Any = None,
    sizes: Any = None,
    trials: int | None = None,
    seed: int = 0,
    score: str | int | None = None,
    output: str | Path | None = None,
    force: bool = False,
    plot: str | Path | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    progress: OnProgress | None = None,
    on_message: OnMessage | None = None,
) -> Evaluation:
    """Hide some labels of paths or data frames, and measure how well methods recover them.

    Parameters
    ----------
    method : A name, a list of names, or "all". The default is four usual methods.
    positive : The class to measure. The default is the rarer of two, or the average over more.
    sizes, trials, seed : The numbers of labels to try, the draws of each, and their seed.
    score : A column of scores from any tool, to measure in place of our methods.
    output, force, plot : As `result.write` and `result.plot`. The rest are as in `tnb.classify`.

    >>> import tnb
    >>> result = tnb.evaluate("examples/beans.csv", label="variety", ignore="sample", sizes=30)
    >>> list(result.table.columns)
    ['method', 'labels', 'metric', 'trials', 'mean', 'ci_low', 'ci_high']
    """
    how = header, encoding, separator, quotes, decimal, sheet
    source = Source(data, text, label, ignore, *how, unlabeled, categorical)
    reporter = Reporter(progress, on_message)
    counts, read, seed = _sizes(sizes), source.paths, seed or 0
    wanted = texts.wanted_embedder(embed, embedder)
    read += texts.files_among(stop_words, wanted)
    inputs.check_whole("trials", trials, 2)
    inputs.check_whole("seed", seed, 0)
    if output:
        check_output(Path(output), read)
    if plot:
        check_figure(Path(plot), read)
    if score is not None:
        others = {"method": listed(method), "sizes": counts, "trials": trials, "plot": plot}
        of_text = {"embed": wanted is not None, "stop_words": stop_words is not None}
        inputs.refuse_beside("score", "comparing methods", **others, **of_text)
        summary, row, dataset = measure_scores(source, str(score), positive, reporter)
        guard = Guard(dataset, source, list(row))
        result = Evaluation(summary, _rounded([row]), None, read, guard, reporter)
    else:
        methods = _methods(method, source)
        texts.require_text(source, language=language, stop_words=stop_words, embed=wanted)
        texts.require_default(methods, embed=wanted)
        words = texts.word_options(language, stop_words, reporter)
        with inputs.reading(source, reporter):
            dataset = read_dataset(source)
        guard = Guard(dataset, source, list(Score._fields))
        if output and not force:
            guard.check(Path(output))
        labels = read_training_labels(dataset.table, dataset.label_column, source.unlabeled)
        if dataset.texts:
            wanted = texts.opened_embedder(wanted, dataset.texts, words["language"], reporter)
        problem = _problem(dataset, labels, positive, counts, seed, reporter)
        if dataset.texts:
            texts.note_repeats(dataset, all(m.input == "text" for m in methods), reporter)
            problem = _with_texts(problem, dataset.texts, methods, words, wanted, reporter)
        if len(problem.labelled) < holdout.FEWEST_FOR_DRAWS and not counts:
            if trials:
                why = " has no effect on leave-one-out; "
                reporter.say(Option("trials"), why, Option("sizes"), " asks for draws instead.")
            found = holdout.leave_one_out(problem, methods, reporter)
            summary, title = findings.of_leave_one_out(found, problem)
        else:
            counts = holdout.checked_sizes(problem, counts, bool(source.text))
            trials = trials or _TRIALS[source.features]
            found = holdout.repeated_draws(problem, methods, counts, trials, seed, reporter)
            summary, title = findings.of_draws(found, problem)
        table = _rounded([entry._asdict() for entry in found.scores])
        result = Evaluation(summary, table, None, read, guard, reporter, found.scores, title)
    if output:
        result.write(output, force=force)
    if plot:
        result.plot(plot)
    return result


def _split(given: Any) -> list[str]:
    """The entries of a list, any of which may hold several with commas between."""
    return [part.strip() for entry in listed(given) for part in str(entry).split(",")]


def _methods(given: Any, source: Source) -> list[Method]:
    names = list(filter(None, _split(given))) or USUAL[source.features]
    names = offered(source.features) if "all" in names else names
    return list(dict.fromkeys(choose_method(name, source.features) for name in names))


def _sizes(given: Any) -> list[int]:
    try:
        return sorted(set(map(int, _split(given))))
    except ValueError:
        problem = f" takes whole numbers such as 20,50,100, not {given!r}."
        raise InputError(Option("sizes"), problem) from None


def _problem(
    data: Dataset, labels: Labels, wanted: Any, sizes: list[int], seed: int, reporter: Reporter
) -> Problem:
    classes, codes, counts = labels.classes, labels.codes, labels.sizes
    rarer = int(counts[1] <= counts[0]) if len(counts) == 2 else None
    positive = rarer if wanted is None else find_class(wanted, classes)
    inputs.describe(data, labels, reporter)
    reporter.say(inputs.columns_used(data), kind="status")
    if data.texts:
        most = max(holdout.MOST_TEXT_ROWS, 2 * max(sizes, default=0))
        # A sample that saves a few rows would not be worth explaining.
        if len(codes) > 1.2 * most:
            rows = holdout.sample_rows(codes, most, seed)
            reporter.say(f"To be quick, this uses {most:,} random rows, labelled ones first.")
            data.texts, codes = [data.texts[row] for row in rows], codes[rows]
    is_plain = data.texts or not (data.categories or np.isnan(data.X).any())
    problem = Problem(data.X, codes, classes, positive, None if is_plain else list(data.categories))
    single = np.flatnonzero(problem.class_sizes == 1)
    if len(single):
        name = shorten(classes[min(single, key=lambda code: code != positive)])
        if positive in single or len(single) >= len(classes) - 1:
            raise InputError(
                f"The class {name!r} has one label, and none to spare for a test. Label more rows."
            )
        count = plural(len(single), "class")
        reporter.say(f"Not tested, for having one label only: {count}, such as {name!r}.")
    return problem


def _with_texts(
    problem: Problem,
    rows: list[str],
    methods: list[Method],
    words: dict[str, Any],
    embedder: Any,
    reporter: Reporter,
) -> Problem:
    """The texts in each of the forms that the methods take."""
    read = {
        form: texts.read_texts(rows, texts.new_vectorizer(method, words), embedder, reporter)[1]
        for form, method in {method.input: method for method in methods}.items()
    }
    return replace(problem, X=read.get("counts"), documents=read.get("text"))


def _rounded(rows: list[dict[str, Any]]) -> Table:
    cells = [[round(x, 4) if isinstance(x, float) else x for x in row.values()] for row in rows]
    return Table("results", list(rows[0]), list(zip(*cells, strict=True)), range(len(rows)))
