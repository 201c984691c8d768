"""Call `classify` or `evaluate` from Python and as a command, and see the same things."""

import io
from pathlib import Path
from typing import NamedTuple

from cli_support import parse_csv
from cli_support import tnb as command

import tnb


class Seen(NamedTuple):
    rows: list  # empty if they went to a file
    notes: str
    summary: str
    error: str

    def column(self, name):
        assert not self.error
        return [row[name] for row in self.rows]


def in_python(name, *data, **options):
    try:
        result = getattr(tnb, name)(data[0] if len(data) == 1 else list(data), **options)
    except tnb.InputError as error:
        return Seen([], "", "", str(error))
    text = io.StringIO()
    if name == "classify" and "output" not in options:
        result.write(text)
    return Seen(parse_csv(text.getvalue()), "\n".join(result.notes), result.summary, "")


def as_command(name, *data, **options):
    flags = []
    for key, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            flag = key.replace("_", "-")
            flags += (
                [f"--{'no-' * (not value)}{flag}"] if type(value) is bool else [f"--{flag}", value]
            )
    outcome = command(name, *map(Path, data), *flags)
    if outcome.status:
        return Seen([], "", "", outcome.error)
    notes = [line[6:] for line in outcome.err.splitlines() if line.startswith("note: ")]
    if name == "evaluate":
        return Seen([], "\n".join(notes), outcome.out, "")
    return Seen(outcome.rows, "\n".join(notes), outcome.err, "")
