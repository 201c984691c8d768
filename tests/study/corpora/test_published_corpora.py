"""Named splits and the public formats."""

import json
import re

import numpy as np
import pytest
from cli_support import write_csv
from paths import ROOT

from tnb.core.errors import InputError
from tnb.study import FILE_KEYS
from tnb.study.corpora.own_data import read_corpus
from tnb.study.workflow.config import read_yaml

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(("name", "suffix"), [("labelled_lines", ""), ("trec", ":fine")])
def test_lines_of_label_and_text(tmp_path, name, suffix, newline, encoding):
    for file, rows in (("train", ROWS[:2]), ("test", ROWS[2:])):
        lines = "".join(f"{label}{suffix} {text}{newline}" for text, label, _ in rows)
        (tmp_path / file).write_bytes(lines.encode(encoding))
    assert read(path=tmp_path / "train", test_path=tmp_path / "test", format=name) == EXPECTED


def test_clinc150_is_its_train_and_test_lists(tmp_path):
    pairs = [row[:2] for row in ROWS]
    parts = {"oos_test": [["x", "oos"]], "val": [["y", "a"]], "test": pairs[2:], "train": pairs[:2]}
    (tmp_path / "a.json").write_text(json.dumps(parts))
    assert read(path=tmp_path / "a.json", format="clinc150", split="part") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("trec", "A:b one\ntwo words\n", "line 2, does not start with CLASS:subclass"),
        ("labelled_lines", "\n", "is empty"),
        ("clinc150", '{"train": [["a", "b"]]', "is not JSON with pairs"),
        ("clinc150", '{"train": [1], "test": []}', "is not JSON with pairs"),
    ],
)
def test_a_file_in_another_format_is_refused(tmp_path, name, content, message):
    (tmp_path / "a").write_text(content)
    with pytest.raises(InputError, match=message):
        read(path=tmp_path / "a", format=name, test_fraction=0.5)


@pytest.mark.parametrize(
    ("name", "sizes", "classes"),
    [
        ("benchmark_banking77", [10003, 3080], 77),
        ("benchmark_clinc150", [15000, 4500], 150),
        ("benchmark_trec", [5452, 500], 6),
        ("benchmark_sst5", [8544, 2210], 5),
        ("benchmark_cr", [1887, 1888], 2),
    ],
)
def test_the_benchmarks_corpora_have_their_published_sizes(real_data, name, sizes, classes):
    entry = read_yaml(ROOT / "config/config.yaml")["corpora"][name] | {"test_fraction": 0.5}
    entry |= {key: real_data(entry[key]["file"]) for key in FILE_KEYS if key in entry}
    documents = read_corpus(entry, name, seed=1).documents
    assert np.bincount([document.is_test for document in documents]).tolist() == sizes
    assert len({document.topics for document in documents}) == classes
