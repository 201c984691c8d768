"""A file's bytes as text."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.io import limits

ZIP_SIGNATURE = b"PK\3\4"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # an encrypted workbook has it too
# Those, and the first bytes of PDF, PNG, JPEG and gzip.
_BINARY_SIGNATURES = (
    ZIP_SIGNATURE,
    OLD_OFFICE_SIGNATURE,
    b"%PDF-",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"\x1f\x8b",
)
_SIGNATURE_BYTES = 8

_WINDOWS_1252 = "cp1252"
_USUAL_ENCODINGS = ["utf_8", _WINDOWS_1252, "utf_16", "utf_32"]
# These have no byte order mark, but their spaces hold zero bytes.
_UNMARKED_WIDE_ENCODINGS = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
# Tables and accents look chaotic beside prose, so the limits are far above the library's own.
_MAX_CHAOS = 1.5
_MAX_CHAOS_OF_UTF8_OR_MARKED = 3


class TextFile(NamedTuple):
    """A file whose encoding is known, and whose lines can be read any number of times."""

    path: Path
    source: str  # what messages call it
    encoding: str
    assumed: bool = False  # whether the encoding is Windows-1252, and only a guess

    def lines(self, newline: str | None = "") -> Iterator[str]:
        """Yield the lines without a byte order mark, refusing overlong lines and invalid bytes.

        Line ends stay as they are, unless `newline` is None, which makes each a line feed.
        """
        limit = limits.LINE_CHARACTERS
        try:
            with self.path.open(encoding=self.encoding, newline=newline) as file:
                line = file.readline(limit + 1).removeprefix("\ufeff")
                while line:
                    if len(line) > limit:
                        raise InputError(
                            f"{self.source} has a line above the limit of {limit:,} characters."
                        )
                    yield line
                    line = file.readline(limit + 1)
        except UnicodeError:
            problem = f"{self.source} is not valid {self.encoding}. Mend it, or name the right "
            raise InputError(problem, Option("encoding"), ".") from None
        except LookupError:
            raise InputError(f"Unknown encoding {self.encoding!r}. Try utf-8 or cp1252.") from None


def open_text(path: Path, source: str, encoding: str | None) -> TextFile:
    """Return a `TextFile` in this encoding, or else in the one detected.

    A binary file is refused, and so is one whose encoding cannot be detected.
    """
    with path.open("rb") as file:
        first_bytes = file.read(_SIGNATURE_BYTES)
    if first_bytes.startswith(_BINARY_SIGNATURES):
        raise InputError(f"{source} is not a text file. Save it as CSV or as .xlsx.")
    if encoding:
        return TextFile(path, source, encoding)
    if first_bytes.startswith(BOM_UTF8):
        return TextFile(path, source, "utf-8")
    detected = _detect_encoding(path.read_bytes())
    if detected is None:
        problem = f"{source} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252. Name its "
        raise InputError(problem, Option("encoding"), ", such as cp1251 or shift_jis.")
    return TextFile(path, source, detected, assumed=detected == _WINDOWS_1252)


def is_binary(content: bytes) -> bool:
    """Return whether content starts as a binary format does, or has zero bytes yet is no text."""
    if content.startswith(_BINARY_SIGNATURES):
        return True
    return b"\0" in content and _detect_encoding(content) is None


def assumed_encoding_note(source: str) -> Message:
    """Return the note that says that a file was read as Windows-1252, which may be wrong."""
    assumption = f"Read {source} as Windows-1252, not UTF-8; pass "
    return Message(assumption, Option("encoding"), " if letters look wrong.")


def _detect_encoding(content: bytes) -> str | None:
    """Return the likeliest of UTF-8, UTF-16, UTF-32 and Windows-1252, or None if none fits."""
    candidates = _USUAL_ENCODINGS
    if b"\0" in content:
        candidates = _USUAL_ENCODINGS + _UNMARKED_WIDE_ENCODINGS
    matches = from_bytes(
        content,
        cp_isolation=candidates,
        threshold=_MAX_CHAOS_OF_UTF8_OR_MARKED,
        enable_fallback=False,
    )
    plausible = [
        match
        for match in matches
        if match.bom or match.encoding == "utf_8" or match.chaos < _MAX_CHAOS
    ]
    return max(plausible, key=_preference).encoding if plausible else None


def _preference(match: CharsetMatch) -> tuple[bool, bool, bool]:
    """Return an encoding's sort key: highest with a byte order mark, then UTF-8, then cp1252."""
    return match.bom, match.encoding == "utf_8", match.encoding == _WINDOWS_1252
