"""One run of the page: its review, and the slow work that goes on behind it."""

from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

from tnb.core.errors import InputError, system_problem
from tnb.core.messages import Message
from tnb.core.progress import OnMessage, Reporter
from tnb.review.importing.preview import Preview
from tnb.review.opening import Opening
from tnb.review.review import Review


class NotYetError(Exception):
    """The answer needs work that is still going on."""


class Sitting:
    """`spell` puts the options that a message mentions in the words of whoever started it."""

    def __init__(self, opening: Opening, tell: OnMessage, spell: Callable[[Message], str]) -> None:
        self.opening, self._tell, self._spell = opening, tell, spell
        self.opened: Review | None = None
        self.preview: Preview | None = None
        self.stage: dict[str, Any] | None = None
        self.notes: list[str] = []
        self.problem: str | None = None  # of the latest slow work
        self.is_busy = True
        self._reporter = Reporter(self._advance, self._note)
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()

    @property
    def review(self) -> Review:
        if self.opened is None:
            raise NotYetError
        return self.opened

    @property
    def prepared_review(self) -> Review:
        if not self.has_model():
            raise NotYetError
        return self.review

    def has_model(self) -> bool:
        """If not, it is on its way."""
        if self.review.is_prepared:
            return True
        if not self.is_busy:
            problem, self.problem = self.problem, None
            if problem:
                raise InputError(problem)
            self._later(self.review.prepare)
        return False

    def begin(self) -> None:
        if self.opening.path.exists():
            self.opened = self.opening.resume(self._reporter)
        elif self.opening.is_complete:
            self.opened = self.opening.create(self._reporter)
        else:
            self.preview = self.opening.preview(self._reporter)
        if self.opened is None:
            self.is_busy = False
        else:
            self._later(self.opened.prepare)

    def start(self, answers: dict[str, Any]) -> None:
        if self.opened is not None or self.is_busy:
            raise InputError("This review was started already, perhaps in another tab.")
        self._later(partial(self._create, answers))

    def work(self) -> NoReturn:
        while True:
            try:
                job = self._jobs.get(timeout=0.2)  # on Windows, an endless wait ignores Ctrl+C
            except Empty:
                continue
            try:
                job()
            except (InputError, OSError, MemoryError) as error:
                self.problem = self.words_for(error)
                self._tell("error", Message(self.problem))
            self.stage, self.is_busy = None, not self._jobs.empty()

    def words_for(self, error: Exception) -> str:
        if isinstance(error, InputError):
            return self._spell(error.message)
        if isinstance(error, OSError):
            return system_problem(error)
        return "The computer ran out of memory."

    def _later(self, job: Callable[[], None]) -> None:
        self.is_busy, self.problem = True, None
        self._jobs.put(job)

    def _create(self, answers: dict[str, Any]) -> None:
        self.opened, self.preview = self.opening.create(self._reporter, **answers), None
        self.opened.prepare()

    def _advance(self, work: str, done: int, total: int | None) -> None:
        self.stage = None if done == total else {"work": work, "done": done, "total": total}

    def _note(self, kind: str, message: Message) -> None:
        self._tell(kind, message)
        if kind != "status":
            self.notes.append(self._spell(message))
