"""The records of a RIS or PubMed file, each as lines of RIS. rispy reads their fields.

A line of RIS is a tag, a dash and a value, as in "TI  - A title". A record starts with the tag TY
and ends with ER. PubMed's records start with PMID, and have no tag at their end.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rispy import RisParser

from tnb.io.formats.encodings import TextFile

# The values under each tag of a record.
Fields = dict[str, list[str]]

TYPE_LINE_START = "TY  -"
# A file that went through a word processor has other spaces and dashes.
_RIS_LINE = re.compile(r"(?P<tag>[A-Z][A-Z0-9])\s\s[-–—]\s?(?P<value>.*)")
_LOOSE_RIS_LINE = re.compile(r"\s*(?P<tag>[A-Z][A-Z0-9])\s{1,2}[-–—]\s?(?P<value>.*)")
_PUBMED_LINE = re.compile(r"(?=.{4}-)(?P<tag>[A-Z][A-Z0-9]+) *- ?(?P<value>.*)")
_MAX_HEADING_LINES = 8  # between records, where databases put a number or their name
# For each tag of RIS, those of PubMed that can fill it, the best first.
_PUBMED_TAGS_OF_RIS_TAG = {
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
    """One reference, as lines of RIS."""

    lines: list[str]  # from TY, and without ER
    is_complete: bool  # false if it may be cut short, or run into the next


class _EveryTag(dict[str, str]):
    """A mapping that holds every tag as itself, so that rispy keeps all tags and all values."""

    def __missing__(self, tag: str) -> str:
        return tag

    def __contains__(self, tag: object) -> bool:
        return True


class _PubMedParser(RisParser):
    """rispy's parser, for PubMed's tags of up to four letters."""

    START_TAG = "PMID"
    END_TAG = "END"

    def parse_line(self, line: str) -> tuple[str, str]:
        """Return the tag and the value of a line such as "FAU - Author, A."."""
        tag, _, value = line.partition("-")
        return tag.strip(), value.strip()


def parse_fields(lines: list[str], parser_class: type[RisParser] = RisParser) -> Fields:
    """Return a dict from each tag in one record's lines to its values, leaving out empty ones."""
    every_tag = _EveryTag()
    parser = parser_class(mapping=every_tag, list_tags=every_tag, delimiter_tags_mapping={})
    end_line = f"{parser.END_TAG:4}- "
    (parsed,) = parser.parse_lines(iter([*lines, end_line]))
    parsed[parser.START_TAG] = [parsed[parser.START_TAG]]  # the one value that is not in a list
    fields = {}
    for tag, values in parsed.items():
        filled_values = list(filter(None, values))
        if tag and filled_values:
            fields[tag] = filled_values
    return fields


def read_records(file: TextFile, notes: list[str]) -> Iterator[Record]:
    """Yield each record of a RIS or PubMed file as RIS lines, and whether it seems complete.

    A record that lacks its first or last line is kept, where rispy alone would silently drop it.
    Text between records is left out, with an entry in `notes` if it is more than eight lines.
    """
    lines: list[str] = []  # of the record so far
    opening_tag = None  # of that record: "TY", "PMID", or None if it has had neither yet
    line_pattern = _RIS_LINE
    n_heading_lines = 0
    for number, raw_line in enumerate(file.lines(), 1):
        line = raw_line.rstrip().lstrip("\ufeff")  # files joined end to end have a mark each

        # Start a new record, if this line opens one.
        loose_match = _LOOSE_RIS_LINE.fullmatch(line)
        has_type_tag = loose_match is not None and loose_match["tag"] == "TY"
        if line.startswith("PMID-") and opening_tag != "TY":
            if lines:
                yield _build_record(lines, opening_tag, has_end_tag=False)
            lines = []
            opening_tag = "PMID"
            line_pattern = _PUBMED_LINE
        elif has_type_tag and not (lines and line[0].isspace()):  # indented, it continues a text
            if opening_tag:  # without one, the lines so far are fields that came before TY
                yield _build_record(lines, opening_tag, has_end_tag=False)
                lines = []
            opening_tag = "TY"
            line_pattern = _RIS_LINE if _RIS_LINE.fullmatch(line) else _LOOSE_RIS_LINE

        # End the record, or add the line to it.
        tagged = line_pattern.fullmatch(line)
        if tagged and tagged["tag"] == "ER":
            if lines:
                yield _build_record(lines, opening_tag, has_end_tag=True)
            lines = []
            opening_tag = None
            n_heading_lines = 0
        elif tagged:
            lines.append(f"{tagged['tag']:4}- {tagged['value']}")
        elif opening_tag == "PMID":  # PubMed wraps long values
            lines[-1] = f"{lines[-1]} {line.strip()}".rstrip()
        elif lines:
            lines.append(line)
        elif line:
            n_heading_lines += 1
            if n_heading_lines == _MAX_HEADING_LINES + 1:
                notes.append(f"Left out text that is in no record, around line {number}.")
    if lines:
        yield _build_record(lines, opening_tag, has_end_tag=False)


def _build_record(lines: list[str], opening_tag: str | None, has_end_tag: bool) -> Record:
    """Return a record's lines as RIS that starts with TY, and whether the record seems complete.

    PubMed's lines are converted, and are complete with exactly one title. A RIS record is complete
    if it has its end tag, and gets the type GEN if it has none.
    """
    if opening_tag == "PMID":
        fields = parse_fields(lines, _PubMedParser)
        titles = fields.get("TI") or fields.get("BTI", [])
        return Record(_pubmed_as_ris(fields), is_complete=len(titles) == 1)
    for index, line in enumerate(lines):
        if line.startswith(TYPE_LINE_START):
            return Record([line, *lines[:index], *lines[index + 1 :]], is_complete=has_end_tag)
    return Record(["TY  - GEN", *lines], is_complete=has_end_tag)


def _pubmed_as_ris(pubmed_fields: Fields) -> list[str]:
    """Return a PubMed record as lines of RIS, with the fields that RIS lacks in one note."""
    unused = dict(pubmed_fields)
    ris_fields = {"TY": [_reference_type(pubmed_fields)]}
    for ris_tag, pubmed_tags in _PUBMED_TAGS_OF_RIS_TAG.items():
        for pubmed_tag in pubmed_tags:
            if pubmed_tag in unused:
                ris_fields[ris_tag] = unused.pop(pubmed_tag)
                break
    years = re.findall(r"\d{4}", " ".join(ris_fields.get("DA", [])))
    ris_fields["PY"] = years[:1]
    identifiers = pubmed_fields.get("LID", []) + pubmed_fields.get("AID", [])
    dois = [text.removesuffix("[doi]").strip() for text in identifiers if "[doi]" in text]
    ris_fields["DO"] = dois[:1]
    ris_fields["KW"] = unused.pop("MH", []) + unused.pop("OT", [])

    lines = [f"{tag}  - {value}" for tag, values in ris_fields.items() for value in values]
    note_lines = [f"{tag}: {value}" for tag, values in unused.items() for value in values]
    if note_lines:
        note_lines[0] = f"N1  - {note_lines[0]}"
    return lines + note_lines


def _reference_type(pubmed_fields: Fields) -> str:
    """Return RIS's word for what a PubMed record is: an article, a chapter or a book."""
    has_book_title = "BTI" in pubmed_fields
    if not has_book_title:
        return "JOUR"
    return "CHAP" if "TI" in pubmed_fields else "BOOK"
