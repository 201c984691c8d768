"""Text for users that keeps what it mentions as data, so that each caller can spell it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self


class Option(NamedTuple):
    """An option by its keyword, perhaps with a value to give it."""

    name: str
    value: Any = None

    def __str__(self) -> str:
        return f"`{self.name}`" if self.value is None else f"`{self.name}={self.value!r}`"


class Numbered(NamedTuple):
    """A class or a column as an estimator knows it, which the caller may know by a name."""

    kind: str  # "class" or "column"
    key: Any

    def __str__(self) -> str:
        return repr(self.key)


class Message(str):
    """A string that remembers its parts: plain text, other messages, and mentions."""

    parts: list[Any]

    def __new__(cls, *parts: Any) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        nested = (part.parts if isinstance(part, Message) else [part] for part in parts)
        message.parts = [piece for pieces in nested for piece in pieces]
        return message

    def spelt(self, kind: type, spell: Callable[[Any], str]) -> "Message":
        """The message with each mention of this kind put in the caller's words."""
        return Message(*(spell(part) if isinstance(part, kind) else part for part in self.parts))
