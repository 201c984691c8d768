"""How a run tells its caller what it is doing, and what it had to decide."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from tnb.core.messages import Message

MessageKind = Literal["status", "note", "warning"]
# Takes the name of a stage, its steps done, and its total of steps if that is known.
OnProgress = Callable[[str, int, int | None], object]
# Takes the kind of a message, and the message.
OnMessage = Callable[[str, Message], object]
# Takes the number of steps that were just done.
Advance = Callable[[int], None]


@dataclass
class Reporter:
    """Passes a run's progress and messages to the caller's callbacks, and keeps its notes.

    `Reporter()` has no callbacks, and so is silent.

    Attributes
    ----------
    progress : callable, default=None
        Called as `progress(work, done, total)` when a stage starts, advances and ends.
    on_message : callable, default=None
        Called as `on_message(kind, message)` for each message.
    notes : list of str
        The notes and warnings so far, in order.
    """

    progress: OnProgress | None = None
    on_message: OnMessage | None = None
    notes: list[str] = field(default_factory=list)

    def say(self, *parts: object, kind: MessageKind = "note") -> None:
        """Join the parts into a message, and pass it to the `on_message` callback if there is one.

        The message is also appended to `notes`, unless its `kind` is "status".
        """
        message = Message(*parts)
        if kind != "status":
            self.notes.append(message)
        if self.on_message:
            self.on_message(kind, message)

    def drain_notes(self, notes: list[str]) -> None:
        """Move each note from the given list to this reporter's `notes`, and report it on the way.

        The given list is left empty, so that none is reported twice.
        """
        while notes:
            self.say(notes.pop(0))

    @contextmanager
    def stage(self, work: str, total: int | None = None) -> Iterator[Advance]:
        """Report the start and the end of a stage of work, and yield a function to report steps.

        `work` names the stage for the user, and `total` is its number of steps if that is known.
        The end is reported once, and only if the block succeeds: as `total` of `total`, or 1 of 1.
        """
        done = 0

        def advance(steps: int) -> None:
            """Count this many more steps as done, and report the sum while below a known total."""
            nonlocal done
            done += steps
            if total and done < total:
                self._report_progress(work, done, total)

        self._report_progress(work, 0, total)
        yield advance
        self._report_progress(work, total or 1, total or 1)

    def _report_progress(self, work: str, done: int, total: int | None) -> None:
        """Call the `progress` callback, if there is one."""
        if self.progress:
            self.progress(work, done, total)
