"""What databases and forums put in place of a missing text."""

import re

_MOST_CHARACTERS = 60
_NO_ABSTRACT = (
    r"no (?:abstract|summary|title|description|text|subject)(?: is)?"
    r"(?: available| provided| given| found)?(?: for this \w+)?"
)
_ABSTRACT_MISSING = (
    r"(?:abstract|summary|title|description|text) (?:is )?(?:not available|unavailable|missing)"
)
_IN_BRACKETS = r"[\[(<](?:deleted|removed|none|blank|empty|not available)[\])>]"
_NA_IN_CAPITALS = r"(?-i:NA)"  # "Na" is sodium
_PLACEHOLDER = re.compile(
    rf"\W*(?:{_NO_ABSTRACT}|{_ABSTRACT_MISSING}|n/a|nan|null)\W*|{_IN_BRACKETS}|{_NA_IN_CAPITALS}",
    re.IGNORECASE,
)


def is_placeholder(line: str) -> bool:
    """Tell whether a whole line only says that a text is missing, as "[No abstract]" does."""
    return len(line) <= _MOST_CHARACTERS and bool(_PLACEHOLDER.fullmatch(line.strip()))


def without_placeholders(text: str) -> str:
    """Return a text in which each line that only says a text is missing, like "N/A", is emptied.

    Columns are joined as lines, so a whole line is a whole cell.
    """
    return "\n".join(["" if is_placeholder(line) else line for line in text.split("\n")])
