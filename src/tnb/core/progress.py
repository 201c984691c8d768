"""How a run tells its caller what it is doing, and what it had to decide."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tnb.core.messages import Message

OnProgress = Callable[[str, int, int | None], object]
OnMessage = Callable[[str, Message], object]
Advance = Callable[[int], None]


@dataclass
class Reporter:
    progress: OnProgress | None
    on_message: OnMessage | None
    notes: list[str] = field(default_factory=list)

    def say(self, *parts: Any, kind: str = "note") -> None:
        message = Message(*parts)
        if kind != "status":
            self.notes.append(message)
        if self.on_message:
            self.on_message(kind, message)

    def pass_on(self, notes: list[str]) -> None:
        """Report the notes, and empty their list so that none is reported twice."""
        while notes:
            self.say(notes.pop(0))

    @contextmanager
    def stage(self, work: str, total: int | None = None) -> Iterator[Advance]:
        """Yields a function that takes the number of steps just done."""
        report, done = self.progress or (lambda *_: None), 0

        def advance(steps: int) -> None:
            nonlocal done
            done += steps
            if total and done < total:
                report(work, done, total)

        report(work, 0, total)
        yield advance
        report(work, total or 1, total or 1)
