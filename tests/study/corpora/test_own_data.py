"""The same file means the same thing to the config and to the command."""

import openpyxl
import pytest
from cli_support import write_csv

import tnb
from tnb.study.corpora.own_data import read_corpus, read_numeric_table


def test_a_corpus_takes_the_commands_options_and_defaults(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["body", "label"])
    sheet = book.create_sheet("Mail")
    for row in [["body", "label"], ["cash", "1.0"], ["prize", 1], ["lunch", 0], ["soon", None]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    options = {"text": "Body", "sheet": "mail"}
    entry = {"path": tmp_path / "a.xlsx", "test_fraction": 0.5, "classes": [1]}
    documents, studied, notes = read_corpus(entry | options, "mine", seed=0)
    result = tnb.classify(entry["path"], **options, method="nb")
    assert [document.text for document in documents] == result.table["body"][:3].tolist()
    assert [document.topics for document in documents] == [{"1.0"}, {"1.0"}, {"0"}]
    assert studied == ["1.0"]
    assert notes[:-1] == result.notes[:1]
    assert "no label to check against" in notes[-1]


def test_a_table_takes_them_too(tmp_path):
    rows = [["x", "label"], ["1,234", "Yes"], ["2,500", "no"], ["7,000", "no"], ["9,100", "yes "]]
    entry = {"path": write_csv(tmp_path / "a.csv", rows, delimiter=";"), "positive": "YES"}
    with pytest.raises(tnb.InputError) as refusal:
        read_numeric_table(entry)
    assert refusal.value.options == ["decimal", "decimal"]
    table, _ = read_numeric_table(entry | {"decimal": "comma"})
    model = tnb.classify(entry["path"], decimal="comma").model
    means = model.pipeline.fitted.estimator.means_
    assert table.values[table.positive].mean() == pytest.approx(means[1, 0]) == 5.167


def test_a_corpus_must_name_its_text(tmp_path):
    with pytest.raises(tnb.InputError) as refusal:
        read_corpus({"path": write_csv(tmp_path / "a.csv", [["text", "label"]])}, "mine", seed=0)
    assert refusal.value.options == ["text"]
