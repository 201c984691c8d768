from dataclasses import replace
from pathlib import Path

import pytest
from cli_support import MAIL, write_csv
from reading import NAIVE_BAYES

from tnb.core.errors import InputError
from tnb.io.datasets import DataSource


def test_a_source_keeps_each_argument_in_one_form():
    source = DataSource("a.csv", 2, 3, ignore=("id", 4), sheet=1, unlabeled=-1)
    assert (source.data, source.text, source.label) == ([Path("a.csv")], ["2"], "3")
    assert (source.ignore, source.categorical) == (["id", "4"], [])
    assert (source.sheet, source.unlabeled) == ("1", ["-1"])


def test_a_source_can_be_copied_with_changes():
    source = DataSource("a.ris", label="topic", separator=";")
    assert (source.text, source.text_is_named) == (["title", "abstract"], False)
    changed = replace(source, text=["title"])
    assert changed == DataSource("a.ris", "title", "topic", separator=";")
    assert changed.text_is_named


def test_a_list_of_texts_is_not_taken_for_files():
    with pytest.raises(InputError, match="not list of texts"):
        DataSource(["win a prize", "lunch at noon"])


def test_the_summary_names_the_columns_that_went_unused(classify, tmp_path):
    seen = classify(write_csv(tmp_path / "a.csv", MAIL), **NAIVE_BAYES)
    assert "Columns used: 'text'. Not used: 'id'." in seen.summary
