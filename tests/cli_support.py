"""Run the command in this process, on small made-up tables."""

import csv
import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from paths import EXAMPLES

from tnb.cli import run

TICKETS = [EXAMPLES / "tickets.csv", "--text", "message", "--label", "topic"]
BEANS = [EXAMPLES / "beans.csv", "--label", "variety", "--ignore", "sample"]
# Plain naive Bayes, for tests that are about files and not about methods.
PLAIN = ["--text", "text", "--label", "label", "--method", "nb"]

MAIL = [
    ["id", "text", "label"],
    ["007", "win cash prize now", "spam"],
    ["008", "lunch, meeting at the café", "ham"],
    ["009", 'claim your "prize" cash', "spam"],
    ["010", "meeting moved after lunch", "ham"],
    ["011", "cash prize waiting", ""],
    ["012", "café lunch tomorrow", ""],
]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return parse_csv(self.out)

    def column(self, name):
        return [row[name] for row in self.rows]

    @property
    def error(self):
        """The message of a refusal, which is one line and comes last."""
        assert self.status != 0
        assert self.out == ""
        assert self.err.count("error: ") == 1
        last = self.err.splitlines()[-1]
        assert last.startswith("error: ")
        return last


def tnb(*arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run([str(argument) for argument in arguments])
    return Outcome(status, out.getvalue(), err.getvalue())


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def write_csv(path, rows, **dialect):
    path.write_text(as_csv(rows, **dialect), encoding="utf-8", newline="")
    return path


def parse_csv(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def read_csv(path):
    return parse_csv(path.read_bytes().decode())
