import csv
import gzip
from collections import Counter

import pytest
from cli_support import MAIL, as_csv
from hypothesis import given
from hypothesis import strategies as st
from reading import read_labelled_texts

from tnb.core.errors import InputError
from tnb.io import limits
from tnb.io.readers import read_table
from tnb.io.table import ReadOptions, Table
from tnb.io.writers import write_table

CLEAN = as_csv(MAIL)
LINES = CLEAN.splitlines(keepends=True)
TEXTS = [row[1] for row in MAIL[1:]]
LABELS = [row[2] or None for row in MAIL[1:]]


@pytest.fixture
def read(tmp_path):
    def read(content, text="text", label="label", name="mail.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_labelled_texts(path, text=[text], label=label, **options)

    return read


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (CLEAN, None),
        (as_csv(MAIL, delimiter=";"), None),
        (as_csv(MAIL, delimiter="\t"), None),
        (as_csv(MAIL, delimiter="|"), None),
        (as_csv(MAIL, quoting=csv.QUOTE_ALL), None),
        (as_csv(MAIL, quoting=csv.QUOTE_ALL).replace('","', '", "'), None),
        (as_csv(MAIL, lineterminator="\r\n"), None),
        (as_csv(MAIL, lineterminator="\r"), None),
        (as_csv([[*row, ""] for row in MAIL]), None),
        (as_csv([row[::-1] for row in MAIL]), None),
        (CLEAN.rstrip(), None),
        (CLEAN.replace("id,text,label", "ID, Text ,LABEL"), None),
        ("sep=;\n" + as_csv(MAIL, delimiter=";"), None),
        (CLEAN.encode("utf-8-sig"), None),
        (CLEAN.encode("utf-16"), None),
        (CLEAN.encode("utf-16-le"), None),
        (CLEAN.encode("utf-16-be"), None),
        (CLEAN.encode("utf-32"), None),
        (CLEAN.encode("cp1252"), "Windows-1252"),
        ("".join([*LINES[:3], "\n", "  \n", ",,\n", *LINES[3:]]), "3 blank rows, from row 4"),
        ("Mail of May\n\n" + CLEAN, "1 row above the table, from 'Mail of May'"),
        ("text,,\nExported,today,\n" + CLEAN, "2 rows above the table"),
        (CLEAN.replace(",\n", "\n"), "2 short rows with blank cells, from row 6"),
    ],
    ids=range(23),
)
def test_a_variant_gives_the_clean_result_and_notes_any_decision(read, content, note):
    texts, labels, notes = read(content)
    assert (texts, labels) == (TEXTS, LABELS)
    assert len(notes) == (note is not None)
    assert note is None or note in notes[0]


def test_a_compressed_file_is_read_and_a_cut_one_refused(read):
    packed = gzip.compress(CLEAN.encode())
    assert read(packed, name="mail.CSV.gz").texts == TEXTS
    with pytest.raises(InputError, match="damaged or cut short"):
        read(packed[:-20], name="mail.csv.gz")


@pytest.mark.parametrize("last", ["fine", 'six inches is 6"', '"Hi" she said'])
def test_an_unclosed_quote_in_a_tsv_swallows_no_row(read, last):
    texts = ["plain", '"never closed', "in between", last]
    content = "".join(f"ham\t{text}\n" for text in texts)
    result = read(content, "2", "1", "sms.tsv")
    assert result.texts == texts
    assert "each line as one row" in result.notes[0]


def test_the_sms_collection_has_all_its_rows(real_data):
    path = real_data("sms/sms.tsv")
    texts, labels, _ = read_labelled_texts(path, text=["2"], label="1")
    assert Counter(labels) == {"ham": 4827, "spam": 747}
    assert texts == [line.split("\t")[1] for line in path.read_text("utf-8").split("\n")[:-1]]


def test_banking77_has_all_its_rows(real_data):
    path = real_data("banking77/train.csv")
    texts, labels, notes = read_labelled_texts(path, text=["text"], label="category")
    assert (len(texts), len(set(labels)), notes) == (10_003, 77, [])


def test_a_quoted_tsv_keeps_its_line_breaks(read):
    assert read('text\tlabel\n"one\ntwo"\ta\nthree\tb\n').texts == ["one\ntwo", "three"]


def test_an_unclosed_quote_among_quoted_fields_names_its_line(read):
    with pytest.raises(InputError, match="line 5: a quote opens"):
        read(CLEAN.replace("meeting moved", '"meeting moved'))


def test_an_unquoted_separator_names_its_row(read):
    with pytest.raises(InputError, match="row 5 has 4 fields"):
        read(CLEAN.replace("meeting moved", "meeting, moved"))


def test_without_a_header_the_first_row_is_kept(read):
    texts, labels, notes = read(as_csv(MAIL[1:]), "2", "3")
    assert (texts, labels) == (TEXTS, LABELS)
    assert notes == ["Read row 1 as data; pass `header=True` if it is not."]


def test_a_first_row_whose_label_occurs_once_is_still_data(read):
    assert read("rare\tone\nusual\ttwo\nusual\tthree\n", "2", "1").labels[0] == "rare"


def test_unlabelled_rows_at_the_top_are_not_titles(read):
    content = "one\t\n\ntwo\ta\nthree\t\nfour\tb\n"
    assert read(content, "1", "2").texts == ["one", "two", "three", "four"]


@pytest.mark.parametrize("above", ["# Exported today\n# By me\n", "My mail,,\n\n"])
def test_titles_above_a_table_without_a_header_are_left_out(read, above):
    assert read(above + as_csv(MAIL[1:]), "2", "3").texts == TEXTS


def test_numbers_name_columns_under_a_header_too(read):
    assert read(CLEAN, "2", "3").texts == TEXTS
    assert read(CLEAN, "2", "3", header=False).texts == ["text", *TEXTS]
    assert read("a,b\nx,y\n", "1", "2", header=True).texts == ["x"]
    assert read("0,1\nx,y\n", "1", "0").texts == ["y"]


@pytest.mark.parametrize(
    ("content", "text", "message"),
    [
        (CLEAN, "txet", "no column 'txet'. Did you mean 'text'?"),
        (CLEAN, "body", "Choose from 'id', 'text', 'label'."),
        (CLEAN, "9", "has 3 columns, so there is no column 9"),
        (CLEAN, "label", "cannot be both"),
        (as_csv(MAIL[1:]), "text", "name columns by number"),
        (CLEAN.replace("id,", "text,", 1), "text", "2 columns called 'text'"),
        (LINES[0], "text", "a header but no rows"),
        ("", "text", "is empty"),
        ("\n \n", "text", "is empty"),
        (f"```\n{CLEAN}```\n", "text", "code fence"),
        (b"%PDF-1.7\n", "text", "not a text file"),
        (b"\xd0\xcf\x11\xe0 old workbook", "text", "Save it as .xlsx"),
        (bytes(range(256)) * 9, "text", "is not text in UTF-8"),
    ],
    ids=range(13),
)
def test_a_refusal_names_the_cause(read, content, text, message):
    with pytest.raises(InputError) as refusal:
        read(content, text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("выиграй приз сегодня", "cp1251"),
        ("明日の会議について", "shift_jis"),
    ],
)
def test_another_encoding_is_asked_for_and_not_guessed(read, text, encoding):
    content = ("text,label\n" + f"{text},a\n" * 20).encode(encoding)
    with pytest.raises(InputError, match="`encoding`"):
        read(content)
    assert read(content, encoding=encoding).texts == [text] * 20


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["pää jää häät yö työ", "Ça a été créé à Genève", "£5 “ok” … €3"])
def test_text_thick_with_accents_is_read(read, text, encoding):
    assert read(("text,label\n" + f"{text},a\n" * 50).encode(encoding)).texts == [text] * 50


def test_a_file_marked_as_utf_8_is_never_read_as_another_encoding(read):
    with pytest.raises(InputError, match="is not valid utf-8"):
        read(CLEAN.encode("utf-8-sig") + b"8,caf\xe9,ham\n")


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_near_encoding_gets_a_note_and_can_be_named(read, encoding):
    content = "text,label\nthe café is open all day,a\n".encode(encoding)
    assert "as Windows-1252, not UTF-8; pass `encoding`" in read(content).notes[0]
    assert read(content, encoding=encoding) == (["the café is open all day"], ["a"], [])


def test_a_named_encoding_wins_and_must_fit(read):
    assert read(CLEAN, encoding="cp1252").texts[1] == "lunch, meeting at the cafÃ©"
    assert read(CLEAN.encode("utf-8-sig"), "id", encoding="utf-8").texts[0] == "007"
    with pytest.raises(InputError, match="is not valid utf-8"):
        read(CLEAN.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@given(text=st.text("ab °±€éßÃ©¿—会😀иש", min_size=1, max_size=12).filter(str.strip))
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, encoding, text):
    folder = tmp_path_factory.mktemp("texts")
    (folder / "a.txt").write_text(text, encoding)
    assert read_labelled_texts(folder) == ([text], [None], [])


@pytest.mark.parametrize("options", [{"encoding": "rot13"}, {"separator": "::"}])
def test_an_impossible_option_is_refused(read, options):
    with pytest.raises(InputError, match=next(iter(options))):
        read(CLEAN, **options)


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("FILE_BYTES", 100, "more than the limit"),
        ("FIELD_CHARACTERS", 20, "line 3 has a text above the limit of 20"),
        ("COLUMNS", 2, "3 columns; the limit is 2"),
        ("CELLS", 17, "6 rows of 3 columns; the limit is 17 cells"),
        ("CLASSES", 1, "the limit is 1 classes"),
    ],
)
def test_each_limit_is_enforced(read, monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        read(CLEAN)


def test_endless_lines_and_small_archives_of_huge_files_are_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    with pytest.raises(InputError, match="a line above the limit"):
        read("x" * 5000)
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    with pytest.raises(InputError, match="more than the limit"):
        read(gzip.compress(b"x\n" * 5000), name="mail.csv.gz")


def test_a_long_text_is_within_the_limits(read):
    assert read(f"text,label\n{'word ' * 200_000},a\n").texts == ["word " * 200_000]


@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@given(texts=st.lists(st.text("ab ,;\"\n\r'é|", max_size=8), min_size=1, max_size=6))
def test_what_is_written_is_read_back(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    columns = [[str(row) for row in range(len(texts))], texts, ["a"] * len(texts)]
    write_table(Table("", ["id", "text", "label"], columns, range(len(texts))), path)
    assert read_table(path, ReadOptions(["text", "label"])).columns == columns
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="," if suffix == ".csv" else "\t"))
    assert [row[1] for row in rows[1:]] == texts
