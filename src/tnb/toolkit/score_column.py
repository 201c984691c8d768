"""The breakeven point of any tool's scores, and how ties bear on it."""

from typing import Any

import numpy as np

from tnb.core.errors import InputError, near_names
from tnb.core.messages import Option
from tnb.core.metrics import breakevens
from tnb.core.progress import Reporter
from tnb.core.wording import plural, shorten
from tnb.io.datasets import DEFAULT_LABEL, Dataset, Source, find_label
from tnb.io.labels import class_key, find_class, read_training_labels
from tnb.io.numbers import read_scores
from tnb.toolkit.inputs import reading

_POSITIVE = Option("positive")
_DECISIVE_GAP = 0.02
_YES_AND_NO = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("negative", "positive")]
_FIELDS = ["positive", "rows", "positives", "tied", "breakeven", "best", "worst"]


def measure_scores(
    source: Source, score: str, wanted: Any, reporter: Reporter
) -> tuple[str, dict[str, Any], Dataset]:
    """The findings in words and as a row, and what was read."""
    label = source.label or DEFAULT_LABEL
    with reading(source, reporter):
        table = source.open([score, label])
    label_column, score_column = find_label(table, label), table.find(score)
    labels = read_training_labels(table, label_column, source.unlabeled)
    code = _positive_class(labels.classes, wanted)
    rows = np.flatnonzero(labels.codes >= 0)
    if len(rows) < len(table):
        table.note(f"Left out {plural(len(table) - len(rows), 'row')} with no label.")
    if table.earlier_output()[1:2] == [score_column]:
        caution = "Scores from `classify` are a fair test only if it ran with this "
        table.note(caution, _POSITIVE, " and did not see these labels.")
    scores = read_scores(table.take(rows.tolist()), score_column, source.decimal)
    reporter.pass_on(table.notes)

    positive, name = labels.codes[rows] == code, labels.classes[code]
    k = int(positive.sum())
    expected, best, worst = map(float, breakevens(positive, scores))
    cut = np.sort(scores)[-k]
    tied = int(np.count_nonzero(scores == cut))
    lines = [
        f"Breakeven for {shorten(name)!r}: the precision of the {k:,} highest scores "
        f"among {len(rows):,} labelled rows.",
        "",
        f"breakeven   {expected:.4f}  tied rows in random order",
        f"best case   {best:.4f}  tied positives first",
        f"worst case  {worst:.4f}  tied positives last",
        f"chance      {k / len(rows):.4f}  the share of positives",
    ]
    if best - worst >= _DECISIVE_GAP:
        ties = f"ties decide this result. {tied:,} rows share the score {cut:g} at the cut, "
        effect = f"so their order alone moves breakeven from {worst:.2f} to {best:.2f}. "
        reporter.say(ties, effect, "Export unrounded scores, such as log-odds.", kind="warning")
    if breakevens(positive, -scores).expected > max(expected, k / len(rows)) + 0.1:
        doubt = f"Low scores find {shorten(name)!r} better than high ones. Check "
        reporter.say(doubt, _POSITIVE, ".")
    row = name, len(rows), k, tied, expected, best, worst
    return (
        "\n".join(lines),
        dict(zip(_FIELDS, row, strict=True)),
        Dataset(table, label_column, [score_column]),
    )


def _positive_class(classes: list[str], wanted: Any) -> int:
    if wanted is not None:
        return find_class(wanted, classes)
    if tuple(map(class_key, classes)) in _YES_AND_NO:
        return 1
    offer = near_names("", classes)
    raise InputError("Name the class that high scores stand for with ", _POSITIVE, f". {offer}")
