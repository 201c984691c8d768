"""The error that stands for a user's mistake, as opposed to a bug."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from tnb.core.messages import Message, Option

_MOST_CHOICES, _NEAREST = 200, 20


class InputError(ValueError):
    """Bad input. `options` names the options that its `message` mentions."""

    def __init__(self, *parts: Any) -> None:
        self.message = Message(*parts)
        self.options = [part.name for part in self.message.parts if isinstance(part, Option)]
        super().__init__(self.message)


def system_problem(error: OSError) -> str:
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error}."


def near_names(name: str, known: Iterable[str]) -> str:
    """A sentence offering the names that a misspelt one may mean, or else the choices."""
    names = list(known)
    folded = {str(other).casefold(): other for other in names}
    if close := get_close_matches(str(name).casefold(), folded, n=3):
        return f"Did you mean {' or '.join(repr(folded[match]) for match in close)}?"
    if len(names) <= _MOST_CHOICES:
        return f"Choose from {', '.join(map(repr, names))}."
    nearest = get_close_matches(str(name).casefold(), folded, n=_NEAREST, cutoff=0)
    return f"The nearest of {len(names):,} are {', '.join(repr(folded[n]) for n in nearest)}."


def check_choice(name: str, value: Any, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise InputError(f"{name}={value!r} is unknown. {near_names(value, choices)}")
