"""Texts that the default method must read well, and the options for its words."""

import pandas as pd
import pytest
from cli_support import read_csv
from paths import EXAMPLES, FIXTURES

INPUTS = FIXTURES / "inputs"


@pytest.mark.parametrize(
    "name", ["negation", "codes", "emoji", "turkish-capitals", "markup", "two-plain-topics"]
)
def test_every_row_is_right(classify, name):
    language = "turkish" if name.startswith("turkish") else "english"
    seen = classify(INPUTS / f"{name}.csv", text="text", language=language)
    assert seen.column("predicted") == seen.column("truth")
    assert not {"arial", "br", "nbsp"} & set(seen.summary.replace(",", " ").split())


def test_a_placeholder_is_as_a_blank_cell(classify, tmp_path):
    rows = pd.read_csv(INPUTS / "no-abstract.csv", dtype=str)
    for name, text in (("blank", ""), ("other", "Withheld by the publisher")):
        rows.replace("[No abstract available]", text).to_csv(tmp_path / f"{name}.csv", index=False)
    files = INPUTS / "no-abstract.csv", tmp_path / "blank.csv", tmp_path / "other.csv"
    known, blank, other = (classify(file, text=["title", "abstract"]) for file in files)
    assert known.column("score") == blank.column("score")
    assert "which is read as blank" in known.notes
    assert "'Withheld by the publisher' in" in other.notes
    assert "Column" not in blank.notes


def test_one_negative_gives_sensible_predictions_and_a_note(classify):
    seen = classify(INPUTS / "one-negative.csv", text="text")
    answers = [row["answer"] for row in read_csv(EXAMPLES / "tickets.csv")]
    pairs = zip(seen.column("predicted"), answers, strict=True)
    assert sum((ours == "billing") == (answer == "billing") for ours, answer in pairs) > 0.8 * 90
    assert "Only one row is labelled 'other'. Label a second example" in seen.notes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_stop_words_are_not_counted(classify, tmp_path, encoding):
    (tmp_path / "stop.txt").write_text("# staff\r\nNot,\r\ncafé\r\n", encoding)
    seen = classify(INPUTS / "negation.csv", text="text", stop_words=tmp_path / "stop.txt")
    scores = dict(zip(seen.column("text"), seen.column("score"), strict=True))
    assert float(scores["the reply was clear"]) == pytest.approx(
        float(scores["the reply was not clear"]), abs=0.05
    )


def test_the_stop_list_can_be_turned_off_for_any_method(classify, evaluate):
    options = {"text": "text", "method": "nb"}
    usual = classify(INPUTS / "negation.csv", **options)
    off = classify(INPUTS / "negation.csv", stop_words="none", **options)
    assert usual.column("predicted") != off.column("predicted") == off.column("truth")
    findings = (
        evaluate(INPUTS / "negation.csv", **options, **more)
        for more in ({}, {"stop_words": "none"})
    )
    assert len({seen.summary for seen in findings}) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "does not exist"), (b"\n", "holds no word"), (b"PK\3\4", "no list of words")],
)
def test_a_bad_stop_list_is_refused(classify, tmp_path, content, message):
    if content:
        (tmp_path / "stop.txt").write_bytes(content)
    seen = classify(INPUTS / "negation.csv", text="text", stop_words=tmp_path / "stop.txt")
    assert message in seen.error
