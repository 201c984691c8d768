import json

import numpy as np
import pytest
from paths import ROOT

from tnb.core.errors import InputError
from tnb.study import FILE_KEYS
from tnb.study.corpora.corpus import Document
from tnb.study.corpora.own_data import read_corpus
from tnb.study.workflow.config import read_yaml

TRAIN = [("t1", "a"), ("t2", "b")]
TEST = [("t3", "a"), ("t4", "b")]
EXPECTED = [
    Document(number, text, frozenset([label]), is_test=(text, label) in TEST)
    for number, (text, label) in enumerate(TRAIN + TEST, start=1)
]


def read(**entry):
    return read_corpus(entry, "mine", seed=0).documents


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(("name", "suffix"), [("labelled_lines", ""), ("trec", ":fine")])
def test_lines_of_label_and_text(tmp_path, name, suffix, newline, encoding):
    for file, rows in (("train", TRAIN), ("test", TEST)):
        lines = "".join(f"{label}{suffix} {text}{newline}" for text, label in rows)
        (tmp_path / file).write_bytes(lines.encode(encoding))
    assert read(path=tmp_path / "train", test_path=tmp_path / "test", format=name) == EXPECTED


def test_clinc150_is_its_train_and_test_lists(tmp_path):
    parts = {"oos_test": [["x", "oos"]], "val": [["y", "a"]], "test": TEST, "train": TRAIN}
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
