import pytest
import rispy
from cli_support import write_csv
from reading import RIS

from tnb.io.datasets import DataSource

FIELDS = ["title", "abstract", "authors", "year", "doi"]


def test_the_usual_columns_are_filled_from_any_tag(classify, exports):
    seen = classify(*exports, method="nb")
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
    assert seen.column("input_file") == [str(exports[0])] * 3 + [str(exports[1])] * 2
    assert (seen.column("input_row"), seen.notes) == (["1", "2", "3", "1", "2"], "")


def test_ris_is_written_back_whole_with_the_decision_as_a_keyword(classify, exports, tmp_path):
    classify(exports[0], method="nb", output=(out := tmp_path / "out.ris"))
    written = out.read_text().splitlines()
    assert set(RIS.splitlines()) - set(map(str.rstrip, written)) == set()
    keywords = [record["keywords"] for record in rispy.loads(out.read_text())]
    assert keywords[0] == ["crops", "tnb label: include", "tnb predicted: include"]
    assert keywords[2] == ["tnb predicted: include"]
    classify(out, method="nb", output=tmp_path / "again.ris")
    assert (tmp_path / "again.ris").read_text() == out.read_text()


def test_citation_keys_are_not_labels(classify, exports):
    exports[0].write_text(RIS.replace("LB  - ", "LB  - Author2019\nKW  - tnb label: "))
    seen = classify(exports[0], method="nb")
    assert seen.column("label") == ["include", "exclude", ""]
    assert seen.column("LB") == ["", "Author2019", ""]


def test_a_doi_in_an_address_is_decoded(classify, exports):
    exports[0].write_text(RIS.replace("made.2", "%28made%292"))
    assert classify(exports[0], method="nb").column("doi")[1] == "10.0000/(made)2"


def test_a_text_cannot_pass_for_a_tag(classify, tmp_path):
    rows = [["title", "label"], ["wheat\nER  - \n\nTY  - JOUR\nTI  - x", "a"], ["bank", "b"]]
    path = write_csv(tmp_path / "a.csv", rows)
    classify(path, text="title", method="nb", output=tmp_path / "out.ris")
    assert len(rispy.loads((tmp_path / "out.ris").read_text())) == 2


def test_a_model_of_titles_reads_only_the_titles(classify, exports, tmp_path):
    trained = classify(exports[0], text="title", method="nb", save_model=tmp_path / "m.tnb")
    assert len(trained.rows) == 3
    assert classify(exports[0], model=tmp_path / "m.tnb", label="label").rows == trained.rows


@pytest.mark.parametrize("name", ["endnote.ris", "pubmed.nbib", "scopus.ris", "zotero.ris"])
def test_a_real_export_loses_no_record(real_data, name):
    path = real_data(f"exports/{name}")
    table, lines = DataSource(path).read([]), path.read_text("utf-8-sig").splitlines()
    assert len(table) == sum(line.startswith(("TY  -", "PMID-")) for line in lines)
    assert all(any(table.columns[table.find_column(field)]) for field in FIELDS)
    assert table.notes == []
