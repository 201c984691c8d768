"""A file's bytes as text."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from tnb.core.errors import InputError
from tnb.core.messages import Message, Option
from tnb.io import limits

_WESTERN = "cp1252"
_USUAL = ["utf_8", _WESTERN, "utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]  # their spaces hold zero bytes
_SIGNATURES = (b"PK\3\4", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_ENCODING = Option("encoding")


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
        start = file.read(8)
    if start.startswith(_SIGNATURES):
        raise InputError(f"{source} is not a text file. Save it as CSV or as .xlsx.")
    found = encoding or ("utf-8" if start.startswith(BOM_UTF8) else _detect(path.read_bytes()))
    if found is None:
        problem = f"{source} is not text in UTF-8, UTF-16, UTF-32 or Windows-1252. Name its "
        raise InputError(problem, _ENCODING, ", such as cp1251 or shift_jis.")
    return TextFile(path, source, found, not encoding and found == _WESTERN)


def is_binary(content: bytes) -> bool:
    return content.startswith(_SIGNATURES) or (b"\0" in content and not _detect(content))


def _detect(content: bytes) -> str | None:
    known = _USUAL + _UNMARKED if b"\0" in content else _USUAL
    # Tables and accents look chaotic beside prose, so the limits are far above the library's own.
    matches = from_bytes(content, cp_isolation=known, threshold=3, enable_fallback=False)
    likely = [m for m in matches if m.bom or m.encoding == "utf_8" or m.chaos < 1.5]
    likely.sort(key=lambda m: (not m.bom, m.encoding != "utf_8", m.encoding != _WESTERN))
    return likely[0].encoding if likely else None


def assumption_note(source: str) -> Message:
    how = f"Read {source} as Windows-1252, not UTF-8; pass "
    return Message(how, _ENCODING, " if letters look wrong.")
