"""The log of a review's decisions, and the state that follows from it."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np

from tnb.core.arrays import Ints


class Decision(NamedTuple):
    time: str
    action: str
    row: int | None
    value: Any
    chosen_by: str | None

    @classmethod
    def now(
        cls, action: str, row: int | None = None, value: Any = None, chosen_by: str | None = None
    ) -> "Decision":
        return cls(datetime.now(UTC).isoformat(timespec="seconds"), action, row, value, chosen_by)

    @classmethod
    def from_record(cls, record: list[Any]) -> "Decision":
        stored = cls(*record)
        return stored._replace(value=json.loads(stored.value))

    def as_record(self) -> "Decision":
        return self._replace(value=json.dumps(self.value))


class Description(NamedTuple):
    name: str  # of its class
    words: str
    vector: list[float]


@dataclass
class Sample:
    earlier: dict[int, Decision]  # the labels as they stood
    drawn: list[int] = field(default_factory=list)  # in order, from the others and their duplicates
    shown: set[int] = field(default_factory=set)  # the rows that stood for those
    first: dict[int, Decision] = field(default_factory=dict)  # their labels, before any change
    drawn_at: int = 0  # the decision that began it


@dataclass
class State:
    classes: list[str]
    descriptions: list[Description]
    # A changed label keeps the place at which its row was first read.
    labels: dict[int, Decision] = field(default_factory=dict)
    skipped: dict[int, Decision] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)
    separated: set[int] = field(default_factory=set)
    read_at: dict[int, int] = field(default_factory=dict)  # the decision that first labelled a row
    touched_at: dict[int, int] = field(default_factory=dict)  # its latest label, skip or note
    restart: int = 0  # the decision that last added rows
    described_at: int = 0  # the decision that last changed a description
    sample: Sample | None = None

    def labelled(self) -> tuple[Ints, Ints]:
        """The rows in the order read, and the numbers of their classes."""
        code_of = {name: code for code, name in enumerate(self.classes)}
        codes = (code_of[decision.value] for decision in self.labels.values())
        return np.fromiter(self.labels, np.int64), np.fromiter(codes, np.int64)

    def words_by_class(self) -> dict[str, str]:
        words: dict[str, str] = {}
        for given in self.descriptions:
            words[given.name] = f"{words.get(given.name, '')} {given.words}".lstrip()
        return words

    def awaited(self) -> set[int]:
        """The rows of the sample that have no label yet."""
        return self.sample.shown - self.labels.keys() if self.sample else set()

    def sample_to_enlarge(self) -> Sample:
        """The last one if the model has learnt nothing else since, and otherwise an empty one."""
        last = self.sample if self.sample and self.sample.drawn_at > self.described_at else None
        if last and self.labels.keys() <= last.earlier.keys() | last.shown:
            return last
        return Sample(dict(self.labels))

    def apply(self, number: int, decision: Decision) -> None:
        row, value = -1 if decision.row is None else decision.row, decision.value
        if decision.row is not None and decision.action != "undo":
            self.touched_at[row] = number
        match decision.action:
            case "label":
                self.labels[row] = decision
                self.read_at.setdefault(row, number)
                if self.sample and row in self.sample.shown:
                    self.sample.first.setdefault(row, decision)
                self.skipped.pop(row, None)
            case "skip":
                self.skipped.pop(row, None)
                self.skipped[row] = decision
            case "note":
                self.notes[row] = value
            case "separate":
                self.separated.add(row)
                self.skipped[row] = decision
            case "add rows" if value:  # the number that are no duplicates
                self.restart, self.sample = number, None
            case "draw sample":
                self.sample = self.sample_to_enlarge()
                self.sample.drawn_at = self.sample.drawn_at or number
                self.sample.drawn += value["drawn"]
                self.sample.shown.update(value["shown"])
            case "end sample" if self.sample:
                del self.sample.drawn[value["kept"] :]
                self.sample.shown = set(value["shown"])
            case "describe":
                self.described_at, new = number, Description(*value)
                others = [old for old in self.descriptions if old.name != new.name]
                self.descriptions = others + [new] * bool(new.words)
            case "add class":
                self.classes.append(value)
            case "rename class":
                self._rename(*value)

    def _rename(self, old: str, new: str) -> None:
        self.classes = list(dict.fromkeys(new if name == old else name for name in self.classes))
        self.descriptions = [
            given._replace(name=new) if given.name == old else given for given in self.descriptions
        ]
        of_sample = [self.sample.earlier, self.sample.first] if self.sample else []
        for labels in (self.labels, *of_sample):
            changed = [row for row, made in labels.items() if made.value == old]
            labels |= {row: labels[row]._replace(value=new) for row in changed}


class Log:
    """An undo is a decision too. It names the one that it takes back, which stays in the log."""

    def __init__(self, classes: list[str], descriptions: list[Description]) -> None:
        self._classes, self._descriptions = classes, descriptions
        self.decisions: list[Decision] = []
        self.undone: set[int] = set()
        self.state = self._blank()

    def extend(self, new: list[Decision]) -> None:
        start = len(self.decisions)
        self.decisions += new
        if undone := {decision.value for decision in new if decision.action == "undo"}:
            self.undone |= undone
            self.state, start = self._blank(), 0
        for number, decision in enumerate(self.decisions[start:], start):
            if number not in self.undone:
                self.state.apply(number, decision)

    def last_undoable(self) -> int | None:
        for number in reversed(range(len(self.decisions))):
            decision = self.decisions[number]
            if decision.action == "add rows":
                break
            if decision.action != "undo" and number not in self.undone:
                return number
        return None

    def _blank(self) -> State:
        return State(list(self._classes), list(self._descriptions))
