"""`tnb evaluate --score`: the breakeven point of any tool's scores, and how ties bear on it."""

from pathlib import Path

import numpy as np

from tnb.cli import console, inputs
from tnb.cli.options import Source
from tnb.cli.results import write_results
from tnb.errors import InputError, near_names
from tnb.io.labels import class_key, find_class, read_labels
from tnb.io.numbers import read_scores
from tnb.io.table import plural, printable, shorten
from tnb.io.writers import check_outputs
from tnb.metrics import breakevens

_DECISIVE_GAP = 0.02
_YES_AND_NO = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes"), ("negative", "positive")]
_FIELDS = ["positive", "rows", "positives", "tied", "breakeven", "best", "worst"]


def measure_scores(source: Source, score: str, wanted: str | None, output: Path | None) -> None:
    check_outputs([source.path], output)
    label = source.label or inputs.DEFAULT_LABEL
    table = inputs.open_table(source, [score, label])
    label_column, score_column = inputs.find_label(table, label), table.find(score)
    labels = read_labels(table, label_column)
    inputs.check_trainable(inputs.Dataset(table, label_column, [score_column]), labels)
    code = _positive_class(labels.classes, wanted)
    rows = np.flatnonzero(labels.codes >= 0)
    if len(rows) < len(table):
        table.note(f"Left out {plural(len(table) - len(rows), 'row')} with no label.")
    if table.earlier_output()[1:2] == [score_column]:
        table.note(
            "Scores from `tnb classify` are a fair test only if it ran with this --positive "
            "and did not see these labels."
        )
    scores = read_scores(table.take(rows.tolist()), score_column, source.decimal)
    console.flush_notes(table.notes)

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
    print("\n".join(map(printable, lines)), flush=True)
    if best - worst >= _DECISIVE_GAP:
        console.say(
            f"warning: ties decide this result. {tied:,} rows share the score {cut:g} at the cut, "
            f"so their order alone moves breakeven from {worst:.2f} to {best:.2f}. "
            "Export unrounded scores, such as log-odds."
        )
    if breakevens(positive, -scores).expected > max(expected, k / len(rows)) + 0.1:
        console.note(f"Low scores find {shorten(name)!r} better than high ones. Check --positive.")
    write_results(_FIELDS, [[name, len(rows), k, tied, expected, best, worst]], output)


def _positive_class(classes: list[str], wanted: str | None) -> int:
    if wanted is not None:
        return find_class(wanted, classes)
    if tuple(map(class_key, classes)) in _YES_AND_NO:
        return 1
    offer = near_names("", classes)
    raise InputError(f"Name the class that high scores stand for with --positive. {offer}")
