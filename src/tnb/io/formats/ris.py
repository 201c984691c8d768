"""The records of a RIS or PubMed file, each as lines of RIS. rispy reads their fields."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rispy import RisParser

from tnb.io.formats.encodings import TextFile

Fields = dict[str, list[str]]
# A file that went through a word processor has other spaces and dashes.
_TAGGED = re.compile(r"([A-Z][A-Z0-9])\s\s[-–—]\s?(.*)")
_LOOSELY_TAGGED = re.compile(r"\s*([A-Z][A-Z0-9])\s{1,2}[-–—]\s?(.*)")
_PUBMED_TAGGED = re.compile(r"(?=.{4}-)([A-Z][A-Z0-9]+) *- ?(.*)")
_LONGEST_HEADING = 8  # lines between records, where databases put a number or their name
# For each tag of RIS, those of PubMed that can fill it, the best first.
_FROM_PUBMED = {
    "TI": ("TI", "BTI"),
    "AU": ("FAU", "AU", "CN"),
    "AB": ("AB", "OAB"),
    "DA": ("DP",),
    "T2": ("JT",),
    "J2": ("TA",),
    "VL": ("VI",),
    "IS": ("IP",),
    "SP": ("PG",),
    "SN": ("IS", "ISBN"),
    "AN": ("PMID",),
    "AD": ("AD",),
    "LA": ("LA",),
}


class Record(NamedTuple):
    lines: list[str]  # from TY, and without ER
    is_sound: bool


class _EveryTag(dict[Any, Any]):
    """Has rispy keep every tag under its own name, with all its values."""

    def __missing__(self, tag: Any) -> Any:
        return tag

    def __contains__(self, tag: Any) -> bool:
        return True


class _PubMedParser(RisParser):
    START_TAG, END_TAG = "PMID", "END"

    def parse_line(self, line: str) -> Any:
        return line[:4].strip(), line[5:].strip()


def fields_of(lines: list[str], parser: type[RisParser] = RisParser) -> Fields:
    every: Any = _EveryTag()
    reader = parser(mapping=every, list_tags=every, delimiter_tags_mapping={})
    (found,) = reader.parse_lines(iter([*lines, f"{parser.END_TAG:4}- "]))
    found[parser.START_TAG] = [found[parser.START_TAG]]
    return {tag: kept for tag, values in found.items() if tag and (kept := [*filter(None, values)])}


def records(file: TextFile, notes: list[str]) -> Iterator[Record]:
    """Left to itself, rispy drops a record that lacks its first or last line, and says nothing."""
    lines: list[str] = []
    opening, tagged, between = "", _TAGGED, 0
    for number, raw in enumerate(file.lines(), 1):
        line = raw.rstrip().lstrip("\ufeff")  # files joined end to end have a mark each
        loose = _LOOSELY_TAGGED.fullmatch(line)
        if line.startswith("PMID-") and opening != "TY":
            if lines:
                yield _record(lines, opening)
            lines, opening, tagged = [], "PMID", _PUBMED_TAGGED
        elif loose and loose[1] == "TY" and (not lines or not line[0].isspace()):
            if opening:  # without one, the lines so far are fields that came before TY
                yield _record(lines, opening)
                lines = []
            opening, tagged = "TY", _TAGGED if _TAGGED.fullmatch(line) else _LOOSELY_TAGGED
        found = tagged.fullmatch(line)
        if found and found[1] == "ER":
            if lines:
                yield _record(lines, opening, closed=True)
            lines, opening, between = [], "", 0
        elif found:
            lines.append(f"{found[1]:4}- {found[2]}")
        elif opening == "PMID":
            lines[-1] = f"{lines[-1]} {line.strip()}".rstrip()
        elif lines:
            lines.append(line)
        elif line and (between := between + 1) == _LONGEST_HEADING + 1:
            notes.append(f"Left out text that is in no record, around line {number}.")
    if lines:
        yield _record(lines, opening)


def _record(lines: list[str], opening: str, closed: bool = False) -> Record:
    if opening == "PMID":
        fields = fields_of(lines, _PubMedParser)
        return Record(_as_ris(fields), len(fields.get("TI") or fields.get("BTI", ())) == 1)
    kind = next((line for line in lines if line.startswith("TY  -")), "TY  - GEN")
    return Record([kind, *(line for line in lines if line is not kind)], closed)


def _as_ris(pubmed: Fields) -> list[str]:
    """PubMed's fields under the tags of RIS, and those that have none in a note."""
    rest, places = dict(pubmed), [*pubmed.get("LID", ()), *pubmed.get("AID", ())]
    ris = {"TY": ["JOUR" if "BTI" not in rest else "CHAP" if "TI" in rest else "BOOK"]}
    for tag, choices in _FROM_PUBMED.items():
        ris[tag] = next((rest.pop(choice) for choice in choices if choice in rest), [])
    ris["PY"] = re.findall(r"\d{4}", " ".join(ris["DA"]))[:1]
    ris["DO"] = [place.removesuffix("[doi]").strip() for place in places if "[doi]" in place][:1]
    ris["KW"] = rest.pop("MH", []) + rest.pop("OT", [])
    lines = [f"{tag}  - {value}" for tag, values in ris.items() for value in values]
    note = [f"{tag}: {value}" for tag, values in rest.items() for value in values]
    return [*lines, *(f"N1  - {line}" for line in note[:1]), *note[1:]]
