"""A file's bytes as text."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from tnb.errors import InputError
from tnb.io import limits
from tnb.messages import Message, Option

_WESTERN = "cp1252"
_USUAL = ["utf_8", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be")), _WESTERN]
_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_ENCODING = Option("encoding")


class NotTextError(InputError):
    """A PDF, an image or the like."""


class TextFile(NamedTuple):
    path: Path
    source: str
    encoding: str
    assumed: bool = False

    def lines(self, newline: str | None = "") -> Iterator[str]:
        try:
            with self.path.open(encoding=self.encoding, newline=newline) as file:
                line = file.readline(limits.LINE_CHARACTERS + 1).removeprefix("\ufeff")
                while line:
                    if len(line) > limits.LINE_CHARACTERS:
                        limit = f"{limits.LINE_CHARACTERS:,} characters"
                        raise InputError(f"{self.source} has a line above the limit of {limit}.")
                    yield line
                    line = file.readline(limits.LINE_CHARACTERS + 1)
        except UnicodeError:
            problem = f"{self.source} is not valid {self.encoding}. Mend it, or name the right "
            raise InputError(problem, _ENCODING, ".") from None
        except LookupError:
            raise InputError(f"Unknown encoding {self.encoding!r}. Try utf-8 or cp1252.") from None


def open_text(path: Path, source: str, encoding: str | None) -> TextFile:
    with path.open("rb") as file:
        if file.read(8).startswith(_SIGNATURES):
            raise NotTextError(f"{source} is not a text file. Save it as CSV or as .xlsx.")
    if encoding is not None:
        return TextFile(path, source, encoding)
    content = path.read_bytes()
    # Tables look chaotic beside prose, so valid UTF-8 wins unless it is mostly control characters.
    matches = from_bytes(content, cp_isolation=_USUAL, threshold=3, enable_fallback=False)
    likely = [m for m in matches if m.bom or m.encoding == "utf_8" or m.chaos < 0.5]
    likely.sort(key=lambda m: (not m.bom, m.encoding != "utf_8", m.encoding != _WESTERN))
    if not likely:
        problem = f"{source} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252. Name its "
        error = NotTextError if b"\0" in content else InputError
        raise error(problem, _ENCODING, ", such as cp1251 or shift_jis.")
    return TextFile(path, source, likely[0].encoding, likely[0].encoding == _WESTERN)


def assumption_note(source: str) -> Message:
    how = f"Read {source} as Windows-1252, not UTF-8; pass "
    return Message(how, _ENCODING, " if letters look wrong.")
