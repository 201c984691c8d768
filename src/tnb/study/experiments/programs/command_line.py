"""Turn a config's `command` into a program's arguments. No shell ever reads them."""

import re
import shlex
from collections.abc import Mapping, Sequence

# What every command may name, besides its method's parameters.
TRIAL_PLACEHOLDERS = ("train", "test", "predictions", "seed")

# "{name}" is a placeholder, and "{{name}}" the text "{name}". Other braces are plain text.
_PLACEHOLDER = re.compile(r"\{(?P<escaped>\{[^\W\d][\w-]*\})\}|\{(?P<name>[^\W\d][\w-]*)\}")
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
_SHELL_OPERATOR = re.compile(r"\d?[<>][<>&]*\d?|[|&;`]+|\$\(")


def split_command(command: str | Sequence[object]) -> list[str]:
    """Return a command's words, which a list has already. An unclosed quote raises ValueError."""
    if isinstance(command, str):
        return shlex.split(command)
    return [_as_argument(word) for word in command]


def shell_operator(command: str | Sequence[object]) -> str | None:
    """Return the first operator, such as "|", that only a shell would act on, or else None."""
    if isinstance(command, str):
        found = _SHELL_OPERATOR.search(_QUOTED.sub("_", command))
        return found[0] if found else None
    return next(filter(_SHELL_OPERATOR.fullmatch, split_command(command)), None)


def placeholders(words: Sequence[str]) -> list[str]:
    """Return the name of each placeholder in the words."""
    return [
        found["name"] for word in words for found in _PLACEHOLDER.finditer(word) if found["name"]
    ]


def fill_placeholders(words: Sequence[str], values: Mapping[str, object]) -> list[str]:
    """Return the words with these values in place of their placeholders, and any others kept.

    A value stays within its word whatever it holds, and is not searched for placeholders in turn.
    """

    def replacement(found: re.Match[str]) -> str:
        """Return the text that takes the place of one match."""
        return found["escaped"] or _as_argument(values.get(found["name"], found[0]))

    return [_PLACEHOLDER.sub(replacement, word) for word in words]


def _as_argument(value: object) -> str:
    """Return a config's value as text, with true and false spelt as in YAML."""
    return str(value).lower() if isinstance(value, bool) else str(value)
