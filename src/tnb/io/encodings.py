"""Which encoding a text file has: certain where it can be, and never a silent guess."""

import codecs
import re
from pathlib import Path

from tnb.errors import InputError
from tnb.io import limits

WESTERN = "cp1252"
_CHUNK = 1 << 20
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff", b"PAR1")
_CONTROLS = re.compile(rb"[\x01-\x08\x0e-\x1a]")
_UTF8_LETTER = re.compile(rb"[\xc2-\xd7][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_UNLIKELY_IN_WESTERN = re.compile("[ƒ†‡ˆ‰˜ŽžŸ¤¦¨¬¯¸¹]|[^\x00-\x7f]{3,}")


def is_binary(start: bytes) -> bool:
    if _wide_encoding(start):
        return False
    return start.startswith(_SIGNATURES) or len(_CONTROLS.findall(start)) > 4 + len(start) / 50


def find_encoding(path: Path, source: str, given: str | None) -> str:
    """An encoding that decodes the whole file. It is WESTERN if that had to be assumed."""
    with path.open("rb") as file:
        start = file.read(4096)
    if given is not None:
        encoding = _known(given)
    elif is_binary(start):
        raise InputError(f"{source} is not a text file. Save it as CSV or as .xlsx.")
    else:
        encoding = _wide_encoding(start) or "utf-8-sig"
    offset = _first_bad_byte(path, source, encoding)
    if offset is None:
        return encoding
    with path.open("rb") as file:
        before = file.read(offset)
        sample = before[-_CHUNK:] + file.read(_CHUNK)
    line = before.count(b"\n") + 1
    problem = f"{source}, line {line} is not valid {encoding.removesuffix('-sig').upper()}"
    if given is not None or _wide_encoding(start):
        raise InputError(f"{problem}. Name the right --encoding, or mend the file.")
    foreign = len(re.findall(rb"[\x80-\xff]", sample))
    if sum(map(len, _UTF8_LETTER.findall(sample))) > 0.6 * foreign:
        raise InputError(f"{problem}, though other parts are. Mend it, or pass --encoding.")
    unlikely = _UNLIKELY_IN_WESTERN.findall(sample.decode(WESTERN, errors="replace"))
    if sum(map(len, unlikely)) <= foreign / 4 and _first_bad_byte(path, source, WESTERN) is None:
        return WESTERN
    from charset_normalizer import from_bytes

    guess = from_bytes(sample).best()
    example = f"; it may be {guess.encoding}" if guess else ", such as cp1251 or shift_jis"
    raise InputError(f"{problem}. Name its encoding with --encoding{example}.")


def assumption_note(source: str) -> str:
    return f"Read {source} as Windows-1252, not UTF-8; pass --encoding if letters look wrong."


def _known(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"Unknown encoding {name!r}. Try utf-8, cp1252 or utf-16.") from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


def _wide_encoding(start: bytes) -> str | None:
    """The encoding that a byte-order mark, or a zero in every other byte, gives away."""
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(10 * min(even, odd), len(start) / 20, 1):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _first_bad_byte(path: Path, source: str, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    offset = unbroken = 0
    with path.open("rb") as file:
        try:
            while chunk := file.read(_CHUNK):
                decoder.decode(chunk)
                offset += len(chunk)
                unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
                if unbroken > limits.LINE_BYTES:
                    megabytes = limits.LINE_BYTES / 1e6
                    raise InputError(f"{source} has a line above the limit of {megabytes:g} MB.")
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            return offset + getattr(error, "start", 0)
    return None
