"""The corpus that tuning gets: which rows it has, and that nothing of the test rows is in it."""

import json

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from toy_study import CORPUS, sorted_documents

from tnb.core.arrays import SparseRows
from tnb.core.errors import InputError
from tnb.study.corpora.corpus import Corpus, Document
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.development import (
    check_apart_from_test_rows,
    count_test_copies,
    with_held_back_rows,
    with_own_rows,
)
from tnb.study.corpora.own_data import read_corpus, read_development_rows

OWN_ROWS = [Document(1, "baz new", frozenset({"BLUE"}), False)]


def contents(corpus):
    arrays = (corpus.counts.to_csr().toarray(), corpus.ids, corpus.is_test, corpus.membership)
    return [array.tolist() for array in arrays], corpus.texts, corpus.topics, corpus.studied


def test_a_third_of_each_class_is_held_back_by_the_seed():
    corpus = with_held_back_rows(CORPUS, "toy", 1)
    assert corpus.ids.tolist() == CORPUS.ids[~CORPUS.is_test].tolist()
    assert corpus.membership[:, corpus.is_test].sum(axis=1).tolist() == [20, 10, 3]
    assert not np.array_equal(corpus.is_test, with_held_back_rows(CORPUS, "toy", 2).is_test)


def test_a_document_with_several_topics_counts_under_its_rarest():
    topics = [{"common"}] * 30 + [{"common", "rare"}] * 3 + [set()] * 6
    documents = [Document(i, "word", frozenset(its), False) for i, its in enumerate(topics)]
    for seed in range(10):
        held_back = with_held_back_rows(count_corpus(documents, "stems"), "toy", seed).is_test
        assert [part.sum() for part in np.split(held_back, [30, 33])] == [10, 1, 2]


@pytest.mark.parametrize(
    "make",
    [lambda c: with_held_back_rows(c, "toy", 1), lambda c: with_own_rows(c, OWN_ROWS, "stems")],
)
def test_it_is_the_same_whatever_the_test_rows_hold(make):
    secret = {"text": "aardvark zebra", "topics": frozenset({"secret"})}
    changed = [row._replace(**secret) if row.is_test else row for row in sorted_documents()]
    training = [row for row in changed if not row.is_test]
    expected = contents(make(count_corpus(training, "stems")))
    assert contents(make(count_corpus(changed, "stems"))) == expected
    assert contents(make(CORPUS)) == expected


def test_own_rows_follow_all_the_training_rows_and_need_a_known_class():
    unknown = Document(2, "odd", frozenset({"other"}), False)
    corpus = with_own_rows(CORPUS, [*OWN_ROWS, unknown], "stems")
    assert corpus.is_test.tolist() == [False] * 100 + [True]
    assert (corpus.texts[-1], corpus.positive("blue")[-1]) == ("baz new", True)
    with pytest.raises(InputError, match="No development row has a class"):
        with_own_rows(CORPUS, [unknown], "stems")


def test_a_development_file_may_not_be_the_test_file_or_the_whole_corpus():
    documents = sorted_documents()
    check_apart_from_test_rows(CORPUS, OWN_ROWS, "dev.csv")
    for rows in (documents, documents[1:20:2]):
        with pytest.raises(InputError, match="repeats the corpus's test rows"):
            check_apart_from_test_rows(CORPUS, rows, "dev.csv")


def test_own_rows_come_from_a_file_or_else_from_the_split_column(tmp_path):
    rows = "one,a,train\ntwo,b,train\nthree,a,Val\nfour,b,test\nfive,,dev\n"
    (tmp_path / "all.csv").write_text(f"text,label,part\n{rows}")
    (tmp_path / "dev.csv").write_text("text,label\nsix,a\nseven,b\n")
    entry = {"path": tmp_path / "all.csv", "text": "text", "label": "label", "split": "part"}
    assert [(row.text, *row.topics) for row in read_development_rows(entry)] == [("three", "a")]
    with_file = entry | {"dev_path": tmp_path / "dev.csv"}
    assert [row.text for row in read_development_rows(with_file)] == ["six", "seven"]


def test_clincs_validation_rows_are_for_tuning_alone(tmp_path):
    parts = {"val": [["v", "a"]], "train": [["x", "a"], ["y", "b"]], "test": [["z", "b"]]}
    (tmp_path / "data.json").write_text(json.dumps(parts))
    entry = {"path": tmp_path / "data.json", "format": "clinc150", "split": "part"}
    assert [row.text for row in read_development_rows(entry)] == ["v"]
    documents = read_corpus(entry, "clinc", 1).documents
    assert [(row.id, row.text) for row in documents] == [(1, "x"), (2, "y"), (3, "z")]


def training_row(text):
    return Document(999, text, frozenset({"blue"}), False)


def test_copies_of_test_rows_are_left_out_and_counted():
    test_texts = [row.text for row in sorted_documents() if row.is_test]
    copies = [training_row(text) for text in (test_texts[0], f" {test_texts[1].upper()}!")]
    corpus = count_corpus([*copies, *sorted_documents()], "stems")
    assert contents(with_held_back_rows(corpus, "toy", 1)) == (
        contents(with_held_back_rows(CORPUS, "toy", 1))
    )
    own_rows = [*map(training_row, test_texts[1:]), *OWN_ROWS]
    assert contents(with_own_rows(corpus, own_rows, "stems")) == (
        contents(with_own_rows(CORPUS, OWN_ROWS, "stems"))
    )
    assert [count_test_copies(corpus, rows) for rows in ([], own_rows)] == [2, 101]


def test_nothing_but_copies_of_test_rows_is_refused():
    test_rows = [row for row in sorted_documents() if row.is_test]
    copies = [row._replace(is_test=False) for row in test_rows]
    with pytest.raises(InputError, match="Every development row repeats a test row"):
        with_own_rows(CORPUS, copies, "stems")
    with pytest.raises(InputError, match="Every training row repeats a test row"):
        with_held_back_rows(count_corpus([*copies, *test_rows], "stems"), "toy", 1)


def test_empty_texts_are_no_copies_and_symbols_are_told_apart():
    test_rows = [training_row(text)._replace(is_test=True) for text in ("", ":)")]
    rows = [training_row(text) for text in ("", " ", ":(", ":)", "word")]
    assert count_test_copies(count_corpus([*rows, *test_rows], "stems"), rows) == 2


def test_rows_without_texts_are_compared_by_their_counts():
    counts = csr_matrix([[1, 2], [2, 1], [0, 0], [1, 0], [1, 2], [0, 0]], dtype=float)
    rows = [training_row("")._replace(id=row, is_test=row > 3) for row in range(6)]
    corpus = Corpus.from_documents(rows, SparseRows.from_csr(counts))
    assert with_held_back_rows(corpus, "toy", 1).ids.tolist() == [1, 2, 3]
