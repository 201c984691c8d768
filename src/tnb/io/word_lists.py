"""A user's list of words."""

from pathlib import Path

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.formats.encodings import open_text
from tnb.io.readers import missing_file_error


def read_word_list(path: Path) -> tuple[list[str], list[str]]:
    """The words, which have spaces or lines between them, and what had to be assumed."""
    if not path.exists():
        raise missing_file_error(path)
    if path.is_dir() or path.stat().st_size > limits.WORD_LIST_BYTES:
        most = f"{limits.WORD_LIST_BYTES / 1e6:g} MB"
        raise InputError(f"{path} is no list of words, which is a text file of at most {most}.")
    try:
        text = open_text(path, str(path), None)
        lines = [line for line in text.lines() if not line.startswith("#")]
    except InputError:
        raise InputError(f"{path} is no list of words. Save it as plain text in UTF-8.") from None
    if not (words := " ".join(lines).split()):
        raise InputError(f"{path} holds no word.")
    return words, [f"Read {path} as Windows-1252, not UTF-8."] * text.assumed
