import datetime
import gzip
import json
import sys
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from cli_support import MAIL, PLAIN, tnb, write_csv
from reading import read_labelled_texts

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.readers import read_table
from tnb.io.table import ReadOptions


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def json_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".json", ".xlsx", ".parquet"])
def test_every_format_carries_awkward_cells_unchanged(tmp_path, suffix):
    awkward = ["=1+1", "#N/A", "1e5", " padded ", "two\r\nlines", "\x1b[31mred\0", "会议 😀"]
    awkward += ["_x000D_ _x0041_"]
    rows = MAIL + [[f"0{number}", text, ""] for number, text in enumerate(awkward)]
    source, output = write_csv(tmp_path / "in.csv", rows), tmp_path / f"out{suffix}"
    assert tnb("classify", source, *PLAIN, "-o", output).status == 0
    assert tnb("classify", output, *PLAIN).out == tnb("classify", source, *PLAIN).out


def test_a_formula_is_typed_as_text_in_excel(tmp_path):
    rows = [["=id", "text", "label"], ["1", "=1+1", "=A1"], *MAIL[1:]]
    output = tmp_path / "out.xlsx"
    outcome = tnb("classify", write_csv(tmp_path / "in.csv", rows), *PLAIN, "-o", output)
    sheet = openpyxl.load_workbook(output).active
    cells = [(sheet[place].value, sheet[place].data_type) for place in ("A1", "B2", "D2", "A3")]
    assert cells == [("=id", "s"), ("=1+1", "s"), ("=A1", "s"), ("007", "s")]
    assert sheet["E2"].data_type == "n"
    assert "--escape-formulas" not in outcome.err


def test_csv_keeps_a_formula_and_names_the_flag_that_escapes_it(tmp_path):
    source = write_csv(tmp_path / "in.csv", [*MAIL, ["-5", "=1+1", ""]])
    kept = tnb("classify", source, *PLAIN, "--positive", "spam")
    assert kept.column("text")[-1] == "=1+1"
    assert "1 cell as a formula" in kept.err
    assert "--escape-formulas" in kept.err
    escaped = tnb("classify", source, *PLAIN, "--positive", "spam", "--escape-formulas")
    assert (escaped.column("id")[-1], escaped.column("text")[-1]) == ("-5", "'=1+1")
    assert escaped.column("score") == kept.column("score")


def test_a_text_too_long_for_excel_is_refused_and_not_cut(tmp_path):
    source = write_csv(tmp_path / "in.csv", [*MAIL, ["013", "word " * 7000, ""]])
    outcome = tnb("classify", source, *PLAIN, "-o", tmp_path / "out.xlsx")
    assert "row 8, column 'text' is longer" in outcome.error
    assert list(tmp_path.iterdir()) == [source]


def test_the_table_is_found_on_a_later_sheet_under_a_title(tmp_path):
    offset = [["Mail"], [], *([None, *row] for row in MAIL)]
    path = workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=offset, Short=MAIL[:3])
    outcome = tnb("classify", path, *PLAIN)
    assert outcome.out == tnb("classify", write_csv(tmp_path / "a.csv", MAIL), *PLAIN).out
    assert "the sheet 'Data', one of 3" in outcome.err
    assert len(tnb("classify", path, *PLAIN, "--sheet", "short").rows) == 2
    assert "Did you mean 'Data'" in tnb("classify", path, *PLAIN, "--sheet", "Date").error


def test_excel_cells_keep_their_types(tmp_path):
    day = datetime.datetime(2020, 2, 3, 4, 5)
    rows = [["id", "day", "text", "label"], [7, day, "=1+1", 1], [8.5, True, "some words", 0]]
    path = workbook(tmp_path / "a.xlsx", Data=rows)
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = "000"
    book.save(path)
    outcome = tnb("classify", path, *PLAIN, "-o", tmp_path / "b.xlsx")
    written = list(openpyxl.load_workbook(tmp_path / "b.xlsx").active.values)
    assert [row[:5] for row in written[1:]] == [("007", day, "=1+1", 1, 1), (*rows[2], 0)]
    assert "1 formula with no saved result as text" in outcome.err


def test_json_values_keep_their_types(tmp_path):
    records = [
        {"id": 2**70, "text": "cash prize", "label": 1, "tags": ["a", {"b": None}]},
        {"id": "007", "text": "lunch \ud83d", "label": 0},
        {"text": "cash", "label": None, "late": True},
    ]
    output = tmp_path / "b.jsonl"
    assert tnb("classify", json_lines(tmp_path / "a.jsonl", records), *PLAIN, "-o", output)[0] == 0
    written = [json.loads(line) for line in output.read_text("utf-8").splitlines()]
    for record, row in zip(records, written, strict=True):
        assert {key: row[key] for key in record} == record
    assert [row["predicted"] for row in written] == [1, 0, 1]
    mixed = tnb("classify", output, *PLAIN, "-o", tmp_path / "b.parquet")
    assert "Wrote column 'id' as text" in mixed.err
    assert pq.read_table(tmp_path / "b.parquet")["id"].to_pylist() == [str(2**70), "007", None]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a",}', "line 2 is not valid JSON"),
        ('"just text"', "row 2 holds 'just text', not an object"),
        ('{"text": "a", "text": "b"}', "'text' appears twice"),
        ('{"text": "a", "label": ["x", "y"]}', "only one label"),
        ('{"text": ' + "[" * 100_000, "line 2"),
        ('{"text": "' + "a" * 101 + '"}', "row 2, column 'text' has a text above the limit"),
    ],
    ids=range(6),
)
def test_a_bad_json_line_is_named(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(limits, "FIELD_CHARACTERS", 100)
    path = tmp_path / "a.jsonl"
    path.write_text(f'{{"text": "a", "label": "x"}}\n{line}\n')
    assert message in tnb("classify", path, *PLAIN).error


def test_parquet_columns_keep_their_types(tmp_path):
    table = pa.table(
        {
            "small": pa.array([1, None, 3], pa.int8()),
            "when": pa.array([1, 2, 3], pa.timestamp("ns", "UTC")),
            "price": pa.array([Decimal("1.10"), None, Decimal("2")], pa.decimal128(5, 2)),
            "text": ["cash prize", "lunch meeting", "prize"],
            "label": pa.array(["spam", "ham", None]).dictionary_encode(),
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    assert tnb("classify", tmp_path / "a.parquet", *PLAIN, "-o", tmp_path / "b.parquet")[0] == 0
    written = pq.read_table(tmp_path / "b.parquet")
    assert written.select(table.column_names).equals(table)
    assert written["predicted"].to_pylist() == ["spam", "ham", "spam"]


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet"])
def test_a_cut_file_is_refused(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    tnb("classify", write_csv(tmp_path / "a.csv", MAIL), *PLAIN, "-o", path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="cannot be read as"):
        read_table(path, ReadOptions())


def test_a_missing_extra_is_named_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    outcome = tnb("classify", tmp_path / "absent.csv", *PLAIN, "-o", tmp_path / "b.xlsx")
    assert "transductive-bayes[excel]" in outcome.error


def test_repeated_column_names_survive(tmp_path):
    source = write_csv(tmp_path / "a.csv", [[row[0], *row] for row in MAIL])
    assert tnb("classify", source, *PLAIN).out.startswith("id,id,text,")
    tnb("classify", source, *PLAIN, "-o", tmp_path / "b.jsonl")
    assert read_table(tmp_path / "b.jsonl", ReadOptions()).names[:2] == ["id", "id_2"]


@pytest.mark.parametrize("encoding", [None, "cp1252"])
def test_binary_files_in_a_folder_are_left_out_whatever_the_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(b"M\xfcller")
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"cash"))
    (tmp_path / "c.bin").write_bytes(bytes(range(256)) * 8)
    texts, _, notes = read_labelled_texts(tmp_path, encoding=encoding)
    assert texts == ["Müller"]
    assert "Left out 2 files" in notes[0]


def test_a_folder_has_a_subfolder_for_each_class(tmp_path):
    files = {
        "ham/a.txt": "café lunch".encode("cp1252"),
        "loose": b"cash",
        "spam/2020/b.md": "cash prize".encode("utf-16"),
        "spam/scan.pdf": b"%PDF-1.7",
        "spam/.DS_Store": b"junk",
        "unlabelled/c.txt": b"lunch",
    }
    root = tmp_path / "mail"
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    (root / "ham/loop").symlink_to(root)
    texts, labels, notes = read_labelled_texts(root)
    assert texts == ["café lunch", "cash", "cash prize", "lunch"]
    assert labels == ["ham", None, "spam", None]
    assert "Left out 3 files" in notes[0]
    outcome = tnb("classify", root, "--method", "nb")
    assert outcome.column("file") == ["ham/a.txt", "loose", "spam/2020/b.md", "unlabelled/c.txt"]
    assert outcome.column("predicted") == ["ham", "spam", "spam", "ham"]
    assert "inside the input folder" in tnb("classify", root, "-o", root / "out.csv").error
    assert "subfolder" in tnb("classify", root / "unlabelled").error
