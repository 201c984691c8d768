"""The error that stands for a user's mistake, as opposed to a bug."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from tnb.messages import Message, Option


class InputError(ValueError):
    """Bad input. `options` names the options that its `message` mentions."""

    def __init__(self, *parts: Any) -> None:
        self.message = Message(*parts)
        self.options = [part.name for part in self.message.parts if isinstance(part, Option)]
        super().__init__(self.message)


def near_names(name: str, known: Iterable[str], most: int = 12) -> str:
    """A sentence offering the known names that are closest to a misspelt one."""
    names = list(known)
    folded = {str(other).casefold(): other for other in names}
    close = get_close_matches(str(name).casefold(), folded, n=3)
    if close:
        return f"Did you mean {' or '.join(repr(folded[match]) for match in close)}?"
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return f"Choose from {', '.join(repr(other) for other in names[:most])}{more}."


def check_choice(name: str, value: Any, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise InputError(f"{name}={value!r} is unknown. {near_names(value, choices)}")
