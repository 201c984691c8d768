"""The steps that `classify` and `evaluate` share: checking options, and reading."""

from numbers import Integral
from typing import Any

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted, shorten
from tnb.io.datasets import Dataset, Source
from tnb.io.labels import Labels


def check_whole(name: str, value: Any, least: int) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise InputError(Option(name), f" takes whole numbers from {least} up, not {value!r}.")


def refuse_beside(option: str, purpose: str, **others: Any) -> None:
    for name, value in others.items():
        if value:
            problem = f" is for {purpose}, so it does not go with "
            raise InputError(Option(name), problem, Option(option), ".")


def reading(source: Source, reporter: Reporter) -> Any:
    name = source.paths[0].name if source.paths else "the data frame"
    return reporter.stage(f"Reading {name if len(source.data) == 1 else 'the inputs'}")


def describe(data: Dataset, labels: Labels, reporter: Reporter) -> None:
    """Say what was read, and everything that had to be decided on the way."""
    table, labelled = data.table, int(np.count_nonzero(labels.codes >= 0))
    names = ", ".join(repr(shorten(table.names[column])) for column in data.columns[:6])
    names += ", ..." if len(data.columns) > 6 else ""
    kind = "feature" if data.categories else "numeric feature"
    numbers = f"{plural(len(data.columns), kind)} ({names})"
    used = f"text in {names}" if data.texts else numbers
    if data.label_column is not None:
        used += f"; {labelled:,} labelled and {len(table) - labelled:,} unlabelled"
    reporter.say(f"Read {plural(len(table), 'row')} of {table.source}, with {used}.", kind="status")
    reporter.pass_on(table.notes)


def columns_used(data: Dataset) -> str:
    table = data.table
    used = [table.names[column] for column in data.columns]
    known = {*data.columns, data.label_column, *table.earlier_output()}
    unused = [name for column, name in enumerate(table.names) if column not in known]
    return f"Columns used: {quoted(used, 20)}." + f" Not used: {quoted(unused, 20)}." * bool(unused)
