"""What databases and forums put in place of a missing text."""

import re

_LONGEST = 60
_PLACEHOLDER = re.compile(
    r"\W*(?:no (?:abstract|summary|title|description|text|subject)(?: is)?"
    r"(?: available| provided| given| found)?(?: for this \w+)?"
    r"|(?:abstract|summary|title|description|text) (?:is )?(?:not available|unavailable|missing)"
    r"|n/a|nan|null)\W*|[\[(<](?:deleted|removed|none|blank|empty|not available)[\])>]|(?-i:NA)",
    re.IGNORECASE,
)


def is_placeholder(line: str) -> bool:
    return len(line) <= _LONGEST and bool(_PLACEHOLDER.fullmatch(line.strip()))


def without_placeholders(text: str) -> str:
    """Columns are joined as lines, so a whole line is a whole cell."""
    return "\n".join(["" if is_placeholder(line) else line for line in text.split("\n")])
