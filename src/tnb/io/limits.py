"""How large an input may be. Each limit is checked before the work it would make slow."""

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option

FILE_BYTES = 4_000_000_000  # after decompression; for a folder, all its files together
MODEL_BYTES = 8_000_000_000  # after decompression
WORD_LIST_BYTES = 10_000_000
LINE_CHARACTERS = 100_000_000
FIELD_CHARACTERS = 10_000_000
COLUMNS = 20_000
CELLS = 200_000_000
CLASSES = 1_000
CATEGORIES = 1_000
NUMBER = 1e100
ROWS_ABOVE_HEADER = 50
_SAVE, _APPLY = Option("save_model"), Option("model")
IN_PARTS = Message("Train on a part with ", _SAVE, ", then classify each part with ", _APPLY, ".")


def check_size(source: str, size: int) -> None:
    if size > FILE_BYTES:
        problem = f"{source} holds more than the limit of {FILE_BYTES / 1e9:g} GB. "
        raise InputError(problem, IN_PARTS)


def check_shape(source: str, columns: int, rows: int = 1) -> None:
    if columns > COLUMNS:
        raise InputError(f"{source} has {columns:,} columns; the limit is {COLUMNS:,}.")
    if columns * rows > CELLS:
        raise InputError(
            f"{source} has at least {rows:,} rows of {columns:,} columns; "
            f"the limit is {CELLS:,} cells."
        )


def long_field_error(place: str) -> InputError:
    return InputError(f"{place} has a text above the limit of {FIELD_CHARACTERS:,} characters.")
