"""Classes that were probably not meant as classes. They are kept, and each gets a note."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from tnb.core.messages import Message, Option
from tnb.core.wording import plural, shorten
from tnb.io.cells import MISSING_MARKS, fold
from tnb.io.table import Table

UNLABELLED_NAMES = {"unlabelled", "unlabeled"}
_PLACEHOLDERS = {
    "none",
    "nil",
    "tbd",
    "todo",
    "to do",
    "unknown",
    *MISSING_MARKS,
    *UNLABELLED_NAMES,
}
_MARK = re.compile(r"[?._–—-]+|-(1|9+)(\.0)?|#.+[!?]|\[\]|\(blank\)")
_JOINERS = re.compile(r"[#|;,\[\]]")  # unlike those below, rare within one name
_BETWEEN_NAMES = re.compile(r"[#|;,\[\]/+&]| and | or ")
_MOST_NOTES = 5


def note_slips(table: Table, column: int, classes: list[str], codes: NDArray[np.int64]) -> None:
    keys = list(map(fold, classes))
    found, first, sizes = (part.tolist() for part in np.unique(codes, True, return_counts=True))
    shapes, known = Counter(map(_shape, keys)), set(keys)
    first_with: dict[str, str] = {}
    slips = []
    for code, row, size in zip(found, first, sizes, strict=True):
        if code < 0:
            continue
        name, key, where = shorten(classes[code]), keys[code], f"from {table.row_name(row)}"
        twin = first_with.setdefault(re.sub(r"[\s_.,;:!'\"]|(?<=\w)-(?=\D)", "", key), name)
        is_class = f"{name!r} is read as a class, in {plural(size, 'row')} {where}. "
        if key in _PLACEHOLDERS or _MARK.fullmatch(key):
            slips.append(Message(is_class, "If it is none, pass ", Option("unlabeled", name), "."))
        elif key == fold(table.names[column]):
            slips.append(Message(is_class, "It is named like its column. Is the header repeated?"))
        elif twin != name and not name[-1].isdigit():
            slips.append(Message(f"{twin!r} and {name!r} are two classes. Is one a slip?"))
        elif _joins(key, known):
            slips.append(Message(is_class, "It joins names, but a row can have only one label."))
        elif size == 1 and len(keys) > 2 and shapes[_shape(key)] == 1 and _is_stray(key, keys):
            slips.append(Message(is_class, "It is unlike the others. Is it in the wrong column?"))
    for slip in slips[:_MOST_NOTES]:
        table.note(slip)
    if len(slips) > _MOST_NOTES:
        table.note(f"{len(slips) - _MOST_NOTES} more classes look like slips.")


def _joins(key: str, known: set[str]) -> bool:
    """Whether a name is made of other classes' names, as tools write several labels."""
    for parts in (_BETWEEN_NAMES.split(key), key.split()):
        names = [name for part in parts if (name := part.strip(" '\""))]
        is_class = [name in known and name != key for name in names]
        if len(names) > 1 and (all(is_class) or (any(is_class) and _JOINERS.search(key))):
            return True
    return False


def _shape(key: str) -> str:
    if not any(map(str.isalpha, key)):
        return "number or signs"
    return "text" if len(key.split()) > 3 or re.search(r"[@\n]|://|[.?!]$", key) else "name"


def _is_stray(key: str, keys: list[str]) -> bool:
    """A long name among short ones is a stray only if it is far longer than they are."""
    longest = max(len(other.split()) for other in keys if other != key)
    return len(key.split()) <= 3 or len(key.split()) > 2 * longest
