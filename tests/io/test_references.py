"""Exports of literature databases, and several files as one collection. All records are made up."""

import pandas as pd
import pytest
import rispy
from cli_support import MAIL, read_csv, write_csv

import tnb
from tnb.io.datasets import Source

RIS = """\
TY  - JOUR
TI  - Wheat yields after rain
AU  - Author, A.
AU  - Author, B.
AB  - Harvests of wheat
rose with the rain.
PY  - 2020
DO  - 10.0000/made.1
KW  - crops
KW  - tnb label: include
ZZ  - a tag of the database's own
ER  -

TY  - CONF
T1  - Bank loans
A1  - Author, C.
N2  - Rates on loans fell at the bank.
Y1  - 2019/05/01/
UR  - https://doi.org/10.0000/made.2
LB  - exclude
ER  -

TY  - BOOK
TI  - Rain and wheat
ER  -
"""
PUBMED = """\
PMID- 1
DP  - 2021 Feb
TI  - Loans and the rates
      of a bank.
LID - S0000 [pii]
LID - 10.0000/made.3 [doi]
AB  - The bank cut
      its rate.
FAU - Author, Dee
AU  - Author D
MH  - Banking

PMID- 2
TI  - A wheat harvest.
"""
FIELDS = ["title", "abstract", "authors", "year", "doi"]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "a.ris").write_text(RIS)
    (tmp_path / "b.nbib").write_text(PUBMED)
    return tmp_path / "a.ris", tmp_path / "b.nbib"


def test_the_usual_columns_are_filled_from_any_tag(classify, files):
    seen = classify(*files, method="nb")
    assert [[row[name] for name in FIELDS] for row in seen.rows] == [
        [
            "Wheat yields after rain",
            "Harvests of wheat rose with the rain.",
            "Author, A.; Author, B.",
            "2020",
            "10.0000/made.1",
        ],
        ["Bank loans", "Rates on loans fell at the bank.", "Author, C.", "2019", "10.0000/made.2"],
        ["Rain and wheat", "", "", "", ""],
        [
            "Loans and the rates of a bank.",
            "The bank cut its rate.",
            "Author, Dee",
            "2021",
            "10.0000/made.3",
        ],
        ["A wheat harvest.", "", "", "", ""],
    ]
    assert seen.column("predicted") == ["include", "exclude", "include", "exclude", "include"]
    assert seen.column("input_file") == [str(files[0])] * 3 + [str(files[1])] * 2
    assert (seen.column("input_row"), seen.notes) == (["1", "2", "3", "1", "2"], "")


@pytest.mark.parametrize(
    "saved",
    [
        RIS.replace("\n", "\r\n").encode("utf-8-sig"),
        RIS.replace("\n", "\r").encode("utf-16"),
        RIS.replace("ER  -\n\n", "ER  - \n").rstrip().encode(),
        ("Provider: A database\nContent: text/plain\n\n1.\n" + RIS).encode(),
        RIS.replace("  - ", "  -  ").encode(),
        RIS.replace("tnb label: ", "TNB Label:").encode(),
        RIS.replace("crops\nKW  - ", "crops; ").encode(),
        RIS.replace("N2  - ", "N2\xa0\xa0–\xa0").encode(),
        RIS.replace("  - ", " - ").replace("ER  -", "ER -").encode(),
    ],
)
def test_a_file_as_it_is_really_saved_gives_the_same_rows(classify, files, tmp_path, saved):
    (tmp_path / "export.txt").write_bytes(saved)
    seen = classify(tmp_path / "export.txt", method="nb")
    assert (seen.rows, seen.notes) == (classify(files[0], method="nb").rows, "")


@pytest.mark.parametrize(
    ("damaged", "is_noted"),
    [
        (RIS.removesuffix("ER  -\n"), True),
        (RIS.replace("ER  -\n", "", 1), True),
        (RIS.replace("TY  - CONF\n", ""), False),
    ],
)
def test_no_record_is_dropped(classify, files, damaged, is_noted):
    files[0].write_text(damaged)
    seen = classify(files[0], method="nb")
    assert seen.column("title") == ["Wheat yields after rain", "Bank loans", "Rain and wheat"]
    assert ("may be cut short" in seen.notes) == is_noted


def test_ris_is_written_back_whole_with_the_decision_as_a_keyword(classify, files, tmp_path):
    classify(files[0], method="nb", output=(out := tmp_path / "out.ris"))
    written = out.read_text().splitlines()
    assert set(RIS.splitlines()) - set(map(str.rstrip, written)) == set()
    keywords = [record["keywords"] for record in rispy.loads(out.read_text())]
    assert keywords[0] == ["crops", "tnb label: include", "tnb predicted: include"]
    assert keywords[2] == ["tnb predicted: include"]
    classify(out, method="nb", output=tmp_path / "again.ris")
    assert (tmp_path / "again.ris").read_text() == out.read_text()


def test_citation_keys_are_not_labels(classify, files):
    files[0].write_text(RIS.replace("LB  - ", "LB  - Author2019\nKW  - tnb label: "))
    seen = classify(files[0], method="nb")
    assert seen.column("label") == ["include", "exclude", ""]
    assert seen.column("LB") == ["", "Author2019", ""]


def test_a_doi_in_an_address_is_decoded(classify, files):
    files[0].write_text(RIS.replace("made.2", "%28made%292"))
    assert classify(files[0], method="nb").column("doi")[1] == "10.0000/(made)2"


def test_a_text_cannot_pass_for_a_tag(classify, tmp_path):
    rows = [["title", "label"], ["wheat\nER  - \n\nTY  - JOUR\nTI  - x", "a"], ["bank", "b"]]
    path = write_csv(tmp_path / "a.csv", rows)
    classify(path, text="title", method="nb", output=tmp_path / "out.ris")
    assert len(rispy.loads((tmp_path / "out.ris").read_text())) == 2


def test_a_model_of_titles_reads_only_the_titles(classify, files, tmp_path):
    trained = classify(files[0], text="title", method="nb", save_model=tmp_path / "m.tnb")
    assert classify(files[0], model=tmp_path / "m.tnb", label="label").rows == trained.rows


@pytest.mark.parametrize("name", ["endnote.ris", "pubmed.nbib", "scopus.ris", "zotero.ris"])
def test_a_real_export_loses_no_record(real_data, name):
    path = real_data(f"exports/{name}")
    table, lines = Source(path).open([]), path.read_text("utf-8-sig").splitlines()
    assert len(table) == sum(line.startswith(("TY  -", "PMID-")) for line in lines)
    assert all(any(table.columns[table.find(field)]) for field in FIELDS)
    assert table.notes == []


def test_files_are_matched_by_their_column_names(classify, tmp_path):
    first = write_csv(tmp_path / "a.csv", MAIL[:5])
    second = write_csv(tmp_path / "b.csv", [["TEXT", "id"], *([r[1], r[0]] for r in MAIL[5:])])
    seen = classify(first, second, text="text", method="nb")
    whole = classify(write_csv(tmp_path / "all.csv", MAIL), text="text", method="nb")
    assert [{name: row[name] for name in whole.rows[0]} for row in seen.rows] == whole.rows
    assert "b.csv has no column 'label'" in seen.notes
    assert "named twice" in classify(first, first, text="text").error


def test_a_list_of_several_files_finds_its_way_back(classify, tmp_path):
    paths = [write_csv(tmp_path / name, MAIL) for name in ("a.csv", "b.csv")]
    options = {"text": "text", "method": "nb"}
    short = options | {"top": 2, "positive": "spam", "output": tmp_path / "list.csv"}
    classify(*paths, **short)
    rows = read_csv(tmp_path / "list.csv")
    rows[1]["label"] = "spam"
    write_csv(tmp_path / "list.csv", [rows[0], *(row.values() for row in rows)])
    assert "1 label that" in classify(*paths, **short).error
    labels = classify(*paths, **options, add_labels=tmp_path / "list.csv").column("label")
    assert (labels[4], labels[10]) == ("", "spam")


def test_data_frames_join_too():
    frame = pd.DataFrame(MAIL[1:], columns=MAIL[0])
    table = tnb.classify([frame[:4], frame[4:]], text="text", method="nb").table
    assert table["input_file"].tolist() == ["data frame 1"] * 4 + ["data frame 2"] * 2
    pd.testing.assert_frame_equal(table[MAIL[0]], frame)
