import pandas as pd
import pytest
from cli_support import read_csv, write_csv
from reviewing import collection, read, search

import tnb
from tnb import InputError, Review
from tnb.io.cells import as_text
from tnb.io.datasets import DataSource

DATA = collection((10, 30))
RIS = "".join(
    f"TY  - JOUR\nTI  - {text}\nAU  - Nobody, A\nZZ  - kept {row}\nER  - \n\n"
    for row, text in enumerate(DATA["text"])
)


@pytest.fixture
def review(tmp_path):
    read(started := search(tmp_path, DATA, keywords="bird1 bird2"), 12)
    return started


@pytest.mark.parametrize("ending", ["csv", "tsv", "jsonl", "json", "xlsx", "parquet", "ris"])
def test_each_format_keeps_decisions_and_guesses_apart_and_reads_back(review, tmp_path, ending):
    review.export(path := tmp_path / f"out.{ending}")
    review.undo()
    (row,) = read(review, 1)
    review.change(row, "bird" if DATA["truth"][row] == "fish" else "not bird")
    review.export(path)
    table = DataSource(path).read([])
    labels, guesses = (
        list(map(as_text, table.columns[table.find_column(name)]))
        for name in ("label", "predicted")
    )
    assert labels == review.table()["label"].fillna("").tolist()
    assert [bool(label) for label in labels] == [not guess for guess in guesses]
    again = Review.create(tmp_path / "again", path, "text", find="bird", label="label")
    assert again.status().labelled == review.status().labelled
    for exported in (path, again.table()):
        with pytest.raises(InputError, match="were chosen"):
            tnb.classify(exported, text="text", random_sample=True)


def test_a_changed_label_replaces_the_references_own(tmp_path):
    (source := tmp_path / "in.ris").write_text(RIS.replace("ZZ  - kept 0", "LB  - not relevant"))
    review = Review.create(tmp_path / "r", source, find="relevant", label="label")
    review.change(0, "relevant")
    review.export(tmp_path / "out.ris")
    again = Review.create(tmp_path / "again", tmp_path / "out.ris", find="relevant", label="label")
    assert again.status().labelled == {"relevant": 1, "not relevant": 0}


def test_a_reference_keeps_its_own_lines_without_the_source_file(tmp_path):
    (source := tmp_path / "in.ris").write_text(RIS)
    review = Review.create(tmp_path / "r", source, find="relevant")
    source.unlink()
    review.label(3, "relevant")
    review.note(3, "two\nER  - \nlines")
    review.export(tmp_path / "out.ris", only="relevant")
    written = (tmp_path / "out.ris").read_text()
    assert written.startswith(RIS.split("\n\n")[3].removesuffix("ER  - "))
    assert "KW  - tnb label: relevant\n" in written
    assert written.count("\nER  - ") == 1


def test_cells_come_back_as_they_were(tmp_path):
    line = '{"text": "a \\ud83d b", "id": "007", "n": 1.10, "tags": ["x"], "note": "own"}\n'
    (source := tmp_path / "in.jsonl").write_text(line)
    Review.create(tmp_path / "r", source, "text", find="x").export(tmp_path / "out.jsonl")
    expected = line.replace('"note"', '"input_note"').removesuffix("}\n")
    assert (tmp_path / "out.jsonl").read_text().startswith(expected)


def test_an_export_replaces_no_input_and_no_typed_label(tmp_path, monkeypatch):
    DATA.to_csv(source := tmp_path / "in.csv", index=False)
    monkeypatch.chdir(tmp_path)
    read(review := search(tmp_path, "in.csv"), 3)
    monkeypatch.chdir(tmp_path.parent)
    for write in (review.export, review.record):
        for path in (source, review.path):
            with pytest.raises(InputError, match="would replace"):
                write(path, force=True)
    review.export(path := tmp_path / "out.csv")
    rows = [row | {"label": row["label"] or "typed"} for row in read_csv(path)]
    write_csv(path, [rows[0], *(row.values() for row in rows)])
    for write in (review.export, review.record):
        with pytest.raises(InputError, match="was edited"):
            write(path)
    assert read_csv(path) == rows
    review.export(path, force=True)
    assert read_csv(path) != rows


def test_a_folder_of_exports_and_a_file_added_twice_are_refused(tmp_path):
    (source := tmp_path / "in.ris").write_text(RIS)
    with pytest.raises(InputError, match="one by one"):
        Review.create(tmp_path.with_suffix(".r"), tmp_path, find="relevant")
    with pytest.raises(InputError, match="all the rows"):
        Review.create(tmp_path / "r", source, find="relevant").add(source)


def test_the_records_counts_add_up(tmp_path):
    review = search(tmp_path, pd.concat([DATA, DATA[:4]]), keywords="bird1", seed=7, recall=0.9)
    read(review, 12)
    lines = review.record(tmp_path / "methods.txt").splitlines()
    assert (tmp_path / "methods.txt").read_text("utf-8").splitlines() == lines
    found = review.status().found
    assert {
        "Records identified: 44",
        "Duplicates removed before screening: 4",
        "Records screened by a person: 12",
        f"Records included: {found}",
        f"Records excluded: {12 - found}",
        "Records not screened: 28",
        f"Software: transductive-bayes {tnb.__version__}, with seed 7.",
    } <= set(lines)
    assert "a recall of 90%" in lines[-2]
    assert lines[-1].startswith("The rule was not met")
