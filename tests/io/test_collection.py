import pandas as pd
from cli_support import MAIL, read_csv, write_csv

import tnb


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
