"""The work of `tnb evaluate`: compare methods, and say what the comparison can and cannot tell."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tnb.cli import console, inputs
from tnb.cli.options import Source
from tnb.cli.results import write_results
from tnb.errors import InputError
from tnb.io.labels import Labels, find_class, read_labels
from tnb.io.table import plural, printable, shorten
from tnb.io.writers import check_outputs
from tnb.toolkit import holdout as evaluate
from tnb.toolkit.holdout import Evaluation, Problem, Result

_TEXT_TRIALS, _NUMBER_TRIALS = 10, 50
_CLOSE_ENOUGH = 0.02


class Plan(NamedTuple):
    methods: list[str]
    positive: str | None
    sizes: list[int]
    trials: int | None
    seed: int


def compare_methods(
    source: Source, plan: Plan, language: str | None, output: Path | None, plot: Path | None
) -> None:
    check_outputs([source.path], output, plot)
    problem, classes = _read_problem(source, plan, inputs.check_language(language, source.is_text))
    subject = f"averaged over {len(classes)} classes"
    if problem.positive is not None:
        subject = f"for the class {shorten(classes[problem.positive])!r}"
    few = len(problem.labelled) < evaluate.FEWEST_FOR_DRAWS
    if few and not plan.sizes:
        if plan.trials:
            console.note("--trials has no effect on leave-one-out; --sizes asks for draws instead.")
        evaluation, lines, title = _leave_one_out(problem, plan, subject)
    else:
        evaluation, lines, title = _draws(problem, plan, subject, source.is_text)
    print("\n".join(map(printable, lines)), flush=True)
    write_results(Result._fields, evaluation.results, output)
    if plot:
        from tnb.figure_style import save
        from tnb.toolkit.plot import evaluation_figure

        save(evaluation_figure(evaluation.results, title), plot)
        console.say(f"Drew {plot}.")


def _read_problem(source: Source, plan: Plan, language: str) -> tuple[Problem, list[str]]:
    data = inputs.read_dataset(source._replace(label=source.label or inputs.DEFAULT_LABEL))
    assert data.label_column is not None
    labels = read_labels(data.table, data.label_column)
    inputs.check_trainable(data, labels)
    positive = _positive_class(labels, plan.positive)
    inputs.describe(data, labels)
    codes = labels.codes
    if data.texts is not None:
        most = max(evaluate.MOST_TEXT_ROWS, 2 * max(plan.sizes, default=0))
        # A sample that saves a few rows would not be worth explaining.
        if len(codes) > 1.2 * most:
            rows = evaluate.sample_rows(codes, most, plan.seed)
            console.note(f"To be quick, this uses {most:,} random rows, labelled ones first.")
            data.texts, codes = [data.texts[row] for row in rows], codes[rows]
        inputs.count_words(data, language)
    problem = Problem(data.X, codes, len(labels.classes), positive)
    single = np.flatnonzero(problem.class_sizes == 1)
    if len(single):
        name = shorten(labels.classes[min(single, key=lambda code: code != positive)])
        if positive in single or len(single) >= len(labels.classes) - 1:
            raise InputError(
                f"The class {name!r} has one label, and none to spare for a test. Label more rows."
            )
        count = plural(len(single), "class")
        console.note(f"Not tested, for having one label only: {count}, such as {name!r}.")
    return problem, labels.classes


def _positive_class(labels: Labels, wanted: str | None) -> int | None:
    if wanted is not None:
        return find_class(wanted, labels.classes)
    sizes = np.bincount(labels.codes[labels.codes >= 0])
    return int(sizes[1] <= sizes[0]) if len(sizes) == 2 else None


def _draws(
    problem: Problem, plan: Plan, subject: str, is_text: bool
) -> tuple[Evaluation, list[str], str]:
    sizes = plan.sizes or evaluate.default_sizes(problem, is_text)
    least, most = problem.n_classes, evaluate.largest_size(problem)
    if not plan.sizes:
        sizes = sorted({max(size, least) for size in sizes})
    if sizes[0] < least or sizes[-1] > most:
        raise InputError(
            f"--sizes must be from {least:,} to {most:,}, so that each class is learnt and tested."
        )
    trials = plan.trials or (_TEXT_TRIALS if is_text else _NUMBER_TRIALS)
    with console.progress("Evaluating", len(plan.methods) * len(sizes) * trials) as advance:
        evaluation = evaluate.repeated_draws(
            problem, plan.methods, sizes, trials, plan.seed, advance
        )
    _show_notes(evaluation)
    measures = f"F1 and breakeven {subject}"
    lines = [
        f"{measures}: the mean of {trials} draws, and its 95% interval.",
        f"A draw learns from some of the {len(problem.labelled):,} labels and tests on the rest.",
        "",
        *_table(evaluation, ["f1", "breakeven", "accuracy"]),
        "",
        *_advice(evaluation),
        _baseline(problem),
        "The intervals cover the luck of the draws, not of which rows were labelled.",
    ]
    return evaluation, lines, f"Results of {trials} draws, {subject}"


def _leave_one_out(problem: Problem, plan: Plan, subject: str) -> tuple[Evaluation, list[str], str]:
    tests = len(evaluate.testable_rows(problem))
    with console.progress("Evaluating", len(plan.methods) * tests) as advance:
        evaluation = evaluate.leave_one_out(problem, plan.methods, advance)
    _show_notes(evaluation)
    metrics = ["accuracy"] if problem.positive is None else ["accuracy", "precision", "recall"]
    measures = "Accuracy" + (
        "" if problem.positive is None else f", and precision and recall {subject}"
    )
    width = max(r.ci_high - r.ci_low for r in evaluation.results if r.metric == "accuracy")
    lines = [
        f"Leave-one-out: each of {tests} labels was hidden in turn, and predicted from the rest.",
        f"{measures}, with 95% intervals.",
        "",
        *_table(evaluation, metrics),
        "",
        f"So few labels can tell little: one row moves accuracy by {1 / tests:.2f}, and its "
        f"intervals are up to {width:.2f} wide.",
        _baseline(problem),
        f"Do not choose between methods whose intervals overlap. From {evaluate.FEWEST_FOR_DRAWS} "
        "labels on, this command shows how many you need.",
    ]
    return (
        evaluation,
        lines,
        f"Leave-one-out on {tests} labels{'' if problem.positive is None else ', ' + subject}",
    )


def _show_notes(evaluation: Evaluation) -> None:
    if not evaluation.results:
        raise InputError(f"No method could be run. {evaluation.notes[0]}")
    console.flush_notes(evaluation.notes)


def _table(evaluation: Evaluation, metrics: list[str]) -> list[str]:
    cells = {
        (r.method, r.labels, r.metric): f"{r.mean:.2f} ({r.ci_low:.2f} to {r.ci_high:.2f})"
        for r in evaluation.results
    }
    rows = [["labels", "method", *metrics]]
    for method, size in sorted(dict.fromkeys(key[:2] for key in cells), key=lambda key: key[1]):
        rows.append([f"{size:,}", method, *(cells.get((method, size, m), "-") for m in metrics)])
    return console.aligned(rows, right=(0,))


def _advice(evaluation: Evaluation) -> list[str]:
    sizes = sorted({result.labels for result in evaluation.results})
    lines = []
    if len({result.method for result in evaluation.results}) > 1:
        for metric, purpose in (("f1", "label rows (F1)"), ("breakeven", "rank rows (breakeven)")):
            lines.append(f"The best method to {purpose}:")
            ahead = {size: evaluate.leaders(evaluation, size, metric) for size in sizes}
            for (first, *level), run in groupby(sizes, key=ahead.__getitem__):
                least, *more = run
                span = f"{least:,} to {more[-1]:,}" if more else f"{least:,}"
                tie = f", but not clearly ahead of {', '.join(level)}" if level else ""
                lines.append(f"  with {span} labels, {first}{tie}")
    f1 = [result for result in evaluation.results if result.metric == "f1"]
    best = {size: max(result.mean for result in f1 if result.labels == size) for size in sizes}
    if len(sizes) > 1:
        enough = next(size for size in sizes if best[size] >= max(best.values()) - _CLOSE_ENOUGH)
        if enough < sizes[-1]:
            lines.append(f"Beyond {enough:,} labels, the best F1 rose by {_CLOSE_ENOUGH} at most.")
        else:
            gain = best[sizes[-1]] - best[sizes[-2]]
            lines.append(
                f"From {sizes[-2]:,} to {sizes[-1]:,} labels the best F1 still rose by "
                f"{gain:.2f}, so more labels should help."
            )
    return lines


def _baseline(problem: Problem) -> str:
    share = problem.class_sizes.max() / problem.class_sizes.sum()
    return f"Always answering with the commonest class has accuracy {share:.2f}."
