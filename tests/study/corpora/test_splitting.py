import re

import pytest
from cli_support import write_csv

from tnb.core.errors import InputError
from tnb.study.corpora.own_data import read_corpus

HEADER = ["text", "label", "part"]
ROWS = [["t1", "a", "train"], ["t2", "b", "Train "], ["t3", "a", "TEST"], ["t4", "b", "test"]]
EXPECTED = [
    (1, "t1", "a", False),
    (2, "t2", "b", False),
    (3, "t3", "a", True),
    (4, "t4", "b", True),
]


def read(**entry):
    documents = read_corpus({"text": "text"} | entry, "mine", seed=0).documents
    return [(d.id, d.text, *d.topics, d.is_test) for d in documents]


def test_a_column_names_the_split_and_validation_rows_are_left_out(tmp_path):
    path = write_csv(tmp_path / "a.csv", [HEADER, *ROWS, ["t5", "c", "dev"], ["t6", "", ""]])
    assert read(path=path, split="part") == read(path=path, split=3) == EXPECTED
    entry = {"path": path, "text": "text", "split": "part"}
    assert read_corpus(entry, "mine", 0).studied == ["a", "b"]


def test_a_second_file_holds_the_test_rows_in_its_own_layout(tmp_path):
    train = write_csv(tmp_path / "a.csv", [HEADER, *ROWS[:2]])
    test = write_csv(
        tmp_path / "b.csv", [["Label", "Text"], ["A", "t3"], ["B", "t4"]], delimiter=";"
    )
    assert read(path=train, test_path=test) == EXPECTED


def test_two_folders_of_texts_are_a_split_too(tmp_path):
    for _, text, label, is_test in EXPECTED:
        folder = tmp_path / ("test" if is_test else "train") / label
        folder.mkdir(parents=True)
        (folder / "1.txt").write_text(text)
    assert read(path=tmp_path / "train", test_path=tmp_path / "test") == EXPECTED


def test_the_test_labels_have_no_say_in_which_class_is_studied(tmp_path):
    rows = [HEADER, *ROWS, ["t5", "a", "train"], *[["t6", "b", "test"]] * 5]
    entry = {"path": write_csv(tmp_path / "a.csv", rows), "text": "text", "split": "part"}
    assert read_corpus(entry, "mine", 0).studied == ["b"]


@pytest.mark.parametrize(
    ("rows", "split", "message"),
    [
        ([*ROWS, ["t5", "a", "tset"]], "part", "row 6, column 'part' holds 'tset'. Write train"),
        ([*ROWS, ["t5", "a", ""]], "part", "row 6, column 'part' is blank"),
        (ROWS[:2], "part", "No test row has a label"),
        (ROWS[2:], "part", "No training row has a label"),
        (ROWS, "parts", "Did you mean 'part'"),
        (ROWS, "label", "'label' is in use"),
    ],
)
def test_a_bad_split_is_refused_with_its_cause(tmp_path, rows, split, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(path=write_csv(tmp_path / "a.csv", [HEADER, *rows]), split=split)
