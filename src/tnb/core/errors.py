"""The error for a user's mistake, as opposed to a bug, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches

from tnb.core.messages import Message, Option

_MOST_SUGGESTIONS = 3
_LIKENESS_OF_A_SLIP = 0.6  # difflib's ratio, from 0 to 1
# With more choices than this, a message lists only the nearest few.
_MOST_CHOICES_LISTED = 200
_NEAREST_CHOICES_LISTED = 20


class InputError(ValueError):
    """A mistake in the data or the options that the user gave.

    Parameters
    ----------
    *parts : object
        The pieces of the message, which are joined as text. An `Option` among them is kept as
        data, so that the command can show it as a flag.

    Attributes
    ----------
    message : str
        What is wrong.
    options : list of str
        The keywords of the options that the message mentions.
    """

    def __init__(self, *parts: object) -> None:
        self.message = Message(*parts)
        self.options = [part.name for part in self.message.parts if isinstance(part, Option)]
        super().__init__(self.message)


def describe_os_error(error: OSError) -> str:
    """Return an error of the operating system as a sentence, with its file's name if it has one."""
    if error.filename:
        return f"{error.filename}: {error.strerror}."
    return f"{error}."


def suggest_names(name: object, known: Iterable[str]) -> str:
    """Return a sentence that suggests up to three known names that a misspelt one may mean.

    If none is close, the sentence lists the choices: all of them, or the nearest 20 of more than
    200. Upper and lower case count as the same.
    """
    choices = list(known)
    suggestion = did_you_mean(name, choices)
    if suggestion:
        return suggestion
    if len(choices) <= _MOST_CHOICES_LISTED:
        return f"Choose from {', '.join(map(repr, choices))}."
    nearest = _nearest_names(name, choices, _NEAREST_CHOICES_LISTED, least_likeness=0)
    listed = ", ".join(map(repr, nearest))
    return f"The nearest of {len(choices):,} are {listed}."


def did_you_mean(name: object, known: Iterable[str]) -> str:
    """Return a question that suggests up to three known names close to a misspelt one, or ""."""
    close = _nearest_names(name, known, _MOST_SUGGESTIONS, _LIKENESS_OF_A_SLIP)
    return f"Did you mean {' or '.join(map(repr, close))}?" if close else ""


def _nearest_names(
    name: object, known: Iterable[str], count: int, least_likeness: float
) -> list[str]:
    """Return up to `count` known names that are most like this one, in any letter case."""
    by_folded = {str(choice).casefold(): choice for choice in known}
    matches = get_close_matches(str(name).casefold(), by_folded, n=count, cutoff=least_likeness)
    return [by_folded[match] for match in matches]


def check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    """Raise an InputError unless the value is one of the choices.

    The message calls the parameter `name`, and suggests the choices that are spelt alike.
    """
    if value not in list(choices):
        raise InputError(f"{name}={value!r} is unknown. {suggest_names(value, choices)}")
