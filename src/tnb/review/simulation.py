"""`tnb.simulate`: a search by a reader who knows the labels."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import OnMessage, OnProgress, Reporter
from tnb.core.wording import aligned, plural
from tnb.io import replacing
from tnb.io.datasets import Source, as_input
from tnb.io.formats import excel
from tnb.io.table import DEFAULT_LABEL, INPUT_ROW
from tnb.review import intake
from tnb.review.arguments import check_keywords
from tnb.review.finding import Finder
from tnb.review.learner import Material
from tnb.review.replay import SearchMeasures, measure, read_in_order, starting_rows, stops_after
from tnb.review.status import percent
from tnb.review.stopping import USUAL_RECALL, check_recall
from tnb.toolkit import inputs, texts
from tnb.toolkit.overwriting import Guard
from tnb.toolkit.predictions import with_columns
from tnb.toolkit.result import Result


@dataclass(repr=False)
class Simulation(Result):
    """`table` has the rows in the order read, with `input_row` and `can_stop`."""

    outcome: SearchMeasures


def simulate(
    data: Any,
    *,
    text: Any = None,
    label: str | int | None = None,
    positive: Any = None,
    seed: int = 0,
    recall: float = USUAL_RECALL,
    embed: Any = False,
    embedder: Any = None,
    language: str | None = None,
    stop_words: Any = None,
    output: str | Path | None = None,
    plot: str | Path | None = None,
    force: bool = False,
    escape_formulas: bool = False,
    progress: OnProgress | None = None,
    on_message: OnMessage | None = None,
    **reading: Any,
) -> Simulation:
    """Replay a search for the `positive` rows of labelled data, as a `Review` would lead it.

    It starts from one random positive and one random negative, and reads every row. `plot` names
    a file for the recall curve. The other options are those of `Review.create` and `classify`.

    >>> import tnb
    >>> run = tnb.simulate("examples/tickets.csv", text="message", label="answer", positive="login")
    >>> list(run.table.columns[-2:]), run.outcome.loss < 0.2
    (['input_row', 'can_stop'], True)
    """
    check_keywords(simulate, reading)
    source = Source(data, text, label or DEFAULT_LABEL, **reading)
    reporter, wanted = Reporter(progress, on_message), texts.wanted_embedder(embed, embedder)
    inputs.check_whole("seed", seed, 0)
    check_recall(recall)
    seed = seed or 0
    if positive is None:
        raise InputError("Name the class to search for with ", Option("positive"), ".")
    options = texts.word_options(language, stop_words, reporter)
    read = [*source.paths, *texts.files_among(stop_words, wanted)]
    if output:
        replacing.check_output(Path(output), read)
    if plot:
        replacing.check_figure(Path(plot), [*read, as_input(output)])
    dataset, labels = intake.read_rows(source, reporter)
    is_relevant, rows = intake.relevant_rows(dataset, labels, positive), dataset.texts or []
    can_stop = [0] * len(rows)
    table = with_columns(dataset.table, {INPUT_ROW: (), "can_stop": can_stop}, True, reporter)
    guard = Guard(dataset, source, table.names)
    if output and not force:
        guard.check(Path(output))
    if output and Path(output).suffix.lower() == ".xlsx":
        excel.check_fits(table)

    opened = texts.opened_embedder(wanted, rows, options["language"], reporter)
    material = Material(rows, texts.embedded(rows, opened, reporter), len(rows), options)
    with reporter.stage("Studying the rows"):
        finder = Finder(material, seed)
    with reporter.stage("Reading", len(rows)) as advance:
        order = read_in_order(finder, is_relevant, starting_rows(is_relevant, seed), advance)
    stops = stops_after(is_relevant[order], recall)
    can_stop[:] = stops[np.argsort(order)].astype(int).tolist()
    outcome = measure(is_relevant[order], stops)
    summary = _summary(outcome, is_relevant, recall)
    result = Simulation(summary, table, order.tolist(), read, guard, reporter, outcome)
    if output:
        result.write(output, escape_formulas, force)
    if plot:
        from tnb.core.figure_style import save  # matplotlib is slow to load
        from tnb.review.curve import recall_figure

        save(recall_figure(is_relevant[order], outcome, recall), plot)
    return result


def _summary(outcome: SearchMeasures, is_relevant: Any, recall: float) -> str:
    total, read = len(is_relevant), outcome.read_at_stop
    heading = f"Searched {plural(total, 'row')} for {plural(is_relevant.sum(), 'positive')}:"
    stop = f"for a target of {percent(recall)}, after {read:,} rows ({1 - read / total:.0%} unread)"
    rows = [
        ("loss", f"{outcome.loss:.3f}", "0 is perfect, and 0.5 is a random order"),
        ("WSS@95", f"{outcome.wss95:.3f}", "the reading saved if you knew when 95% were found"),
        ("recall at the stop", f"{outcome.recall_at_stop:.3f}", stop),
    ]
    return "\n  ".join([heading, *aligned(rows, (1,))])
