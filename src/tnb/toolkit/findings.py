"""What a comparison of methods can and cannot tell, in words. Each gives a text and a title."""

from itertools import groupby

from tnb.core.wording import aligned, shorten
from tnb.toolkit.holdout import FEWEST_FOR_DRAWS, Problem, Standings, leaders, testable_rows

_CLOSE_ENOUGH = 0.02


def of_draws(standings: Standings, problem: Problem) -> tuple[str, str]:
    trials, subject = standings.scores[0].trials, _subject(problem)
    lines = [
        f"F1 and breakeven {subject}: the mean of {trials} draws, and its 95% interval.",
        f"A draw learns from some of the {len(problem.labelled):,} labels and tests on the rest.",
        "",
        *_table(standings, ["f1", "breakeven", "accuracy"]),
        "",
        *_advice(standings),
        _baseline(problem),
        "The intervals cover the luck of the draws, not of which rows were labelled.",
    ]
    return "\n".join(lines), f"Results of {trials} draws, {subject}"


def of_leave_one_out(standings: Standings, problem: Problem) -> tuple[str, str]:
    tests = len(testable_rows(problem))
    metrics, measures, title = ["accuracy"], "Accuracy", f"Leave-one-out on {tests} labels"
    if problem.positive is not None:
        metrics += ["precision", "recall"]
        measures += f", and precision and recall {_subject(problem)}"
        title += f", {_subject(problem)}"
    width = max(r.ci_high - r.ci_low for r in standings.scores if r.metric == "accuracy")
    lines = [
        f"Leave-one-out: each of {tests} labels was hidden in turn, and predicted from the rest.",
        f"{measures}, with 95% intervals.",
        "",
        *_table(standings, metrics),
        "",
        f"So few labels can tell little: one row moves accuracy by {1 / tests:.2f}, and its "
        f"intervals are up to {width:.2f} wide.",
        _baseline(problem),
        f"Do not choose between methods whose intervals overlap. From {FEWEST_FOR_DRAWS} "
        "labels on, this command shows how many you need.",
    ]
    return "\n".join(lines), title


def _subject(problem: Problem) -> str:
    if problem.positive is None:
        return f"averaged over {len(problem.classes)} classes"
    return f"for the class {shorten(problem.classes[problem.positive])!r}"


def _table(standings: Standings, metrics: list[str]) -> list[str]:
    cells = {
        (r.method, r.labels, r.metric): f"{r.mean:.2f} ({r.ci_low:.2f} to {r.ci_high:.2f})"
        for r in standings.scores
    }
    rows = [["labels", "method", *metrics]]
    for method, size in sorted(dict.fromkeys(key[:2] for key in cells), key=lambda key: key[1]):
        rows.append([f"{size:,}", method, *(cells.get((method, size, m), "-") for m in metrics)])
    return aligned(rows, right=(0,))


def _advice(standings: Standings) -> list[str]:
    sizes = sorted({result.labels for result in standings.scores})
    lines = []
    if len({result.method for result in standings.scores}) > 1:
        for metric, purpose in (("f1", "label rows (F1)"), ("breakeven", "rank rows (breakeven)")):
            lines.append(f"The best method to {purpose}:")
            ahead = {size: leaders(standings, size, metric) for size in sizes}
            for (first, *level), run in groupby(sizes, key=ahead.__getitem__):
                least, *more = run
                span = f"{least:,} to {more[-1]:,}" if more else f"{least:,}"
                tie = f", but not clearly ahead of {', '.join(level)}" if level else ""
                lines.append(f"  with {span} labels, {first}{tie}")
    f1 = [result for result in standings.scores if result.metric == "f1"]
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
