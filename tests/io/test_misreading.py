"""Files as real tools write them give the right table, a note or an error."""

import datetime
import json

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from cli_support import MAIL, write_csv
from paths import EXAMPLES, FIXTURES

import tnb
from tnb.io import limits
from tnb.io.formats import delimited

INPUTS = FIXTURES / "inputs"
TEXT = {"text": "text", "method": "nb"}


def workbook(path, rows, date_cell=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if date_cell:
        book.active[date_cell].number_format = "yyyy-mm-dd"
    book.save(path)
    return path


def test_a_clean_file_gets_no_note(classify):
    assert classify(EXAMPLES / "tickets.csv", text="message", label="topic").notes == ""
    assert classify(EXAMPLES / "beans.csv", label="variety", ignore="sample").notes == ""


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("unquoted-comma.csv", TEXT, "row 4 has 4 fields"),
        ("nested.json", TEXT, "Fields nested in 'data', 'annotations'"),
        ("leaves.arff", {}, "ARFF. Save it as CSV"),
    ],
)
def test_a_refusal_names_the_cause(classify, name, options, message):
    assert message in classify(INPUTS / name, **options).error


@pytest.mark.parametrize(
    ("name", "options", "note"),
    [
        ("stray-quotes.csv", TEXT, "spans lines that look like rows in 1 row, from row 4"),
        ("mixed-percent.csv", {}, "row 6, column 'a' is read as 7"),
        ("na-and-one-blank.csv", TEXT, "'NA' is read as a class, in 31 rows from row 10"),
        ("minus-one.csv", TEXT, "'-1' is read as a class"),
        ("joined-labels.csv", TEXT, "'billing#delivery' is read as a class, in 1 row from row 10"),
        ("merged-label.xlsx", TEXT, "merged across rows in 'B5:B6', 'B2:B4'"),
    ],
)
def test_a_doubt_gets_a_note(classify, name, options, note):
    assert note in classify(INPUTS / name, **options).notes


def test_the_same_rows_give_the_same_result_however_they_are_stored(classify):
    runs = [
        classify(INPUTS / "label-lists.jsonl", **TEXT),
        classify(INPUTS / "row-names.tsv", **TEXT),
        classify(INPUTS / "na-and-one-blank.csv", **TEXT, unlabeled="NA"),
    ]
    assert set(runs[0].column("predicted")) == {"billing", "delivery"}
    assert [run.column("score") for run in runs] == [runs[0].column("score")] * 3
    assert runs[0].notes == runs[2].notes == ""
    marked = classify(INPUTS / "minus-one.csv", **TEXT, unlabeled=-1)
    assert (set(marked.column("predicted")), marked.column("label")[-1]) == ({"0", "1"}, "-1")


def test_evaluate_takes_the_mark_too(evaluate):
    assert "'NA'" not in evaluate(INPUTS / "na-and-one-blank.csv", **TEXT, unlabeled="NA").notes


def test_a_field_after_every_row_and_a_wrapped_list_are_read(classify):
    seen = classify(INPUTS / "trailing-tab.txt", text=["TI", "AB"], method="nb")
    assert list(seen.rows[0]) == ["PT", "TI", "AB", "label", "UT", "predicted", "score"]
    assert seen.column("UT") == [f"WOS:{row:06}" for row in range(40)]
    assert classify(INPUTS / "wrapped.json", **TEXT).column("predicted") == ["a", "b", "a"]


@pytest.mark.parametrize("stray", ["TBD", "?", "spam; ham", "12", "please call me back soon."])
def test_a_class_that_looks_like_a_slip_gets_a_note(classify, tmp_path, stray):
    path = write_csv(tmp_path / "a.csv", [*MAIL, ["1", "cash", stray]])
    assert f"{stray!r} is read as a class, in 1 row from row 8" in classify(path, **TEXT).notes


@pytest.mark.parametrize("name", ["other", "Q&A", "ham radio", "C++"])
def test_a_rare_class_with_a_plain_name_gets_none(classify, tmp_path, name):
    assert classify(write_csv(tmp_path / "a.csv", [*MAIL, ["1", "cash", name]]), **TEXT).notes == ""


@pytest.mark.parametrize("suffix", [".jsonl", ".json"])
def test_json_numbers_are_written_as_they_were_typed(classify, tmp_path, suffix):
    classify(INPUTS / "exact-numbers.jsonl", **TEXT, output=(out := tmp_path / f"out{suffix}"))
    text = out.read_text() if suffix == ".json" else f"[{','.join(out.read_text().splitlines())}]"
    rows = json.loads(text, parse_float=str, parse_constant=pytest.fail)
    assert [rows[0][key] for key in ("id", "p", "q")] == [12345678901234567890, "1.10", "1e400"]
    assert rows[1]["p"] == "0.1234567890123456789"


def test_a_column_of_dates_and_numbers_is_text_in_parquet(classify, tmp_path):
    when = ["when", datetime.datetime(2024, 1, 5), *[2023] * 5]
    path = workbook(tmp_path / "a.xlsx", [[*row, x] for row, x in zip(MAIL, when, strict=True)])
    assert "'when' as text" in classify(path, **TEXT, output=tmp_path / "out.parquet").notes
    assert pd.read_parquet(tmp_path / "out.parquet")["when"][1] == "2023"


def test_a_number_that_is_formatted_as_a_date_is_kept(classify, tmp_path):
    path = workbook(tmp_path / "a.xlsx", [*MAIL, [20240105, "cash"]], date_cell="A8")
    seen = classify(path, **TEXT)
    assert (seen.column("id")[-1], "'A8'" in seen.notes) == ("20240105", True)


@pytest.mark.parametrize("short", [{}, {"uncertain": 2}])
def test_the_types_of_pandas_pass_through_parquet(classify, tmp_path, short):
    frame = pd.DataFrame(MAIL[1:], columns=MAIL[0], index=pd.Index([9, 3, 5, 1, 7, 2], name="key"))
    frame["size"] = pd.Categorical(["S", "L"] * 3, ["S", "M", "L"], ordered=True)
    frame["count"] = pd.array([1, None, 2**60, 4, None, 6], "Int64")
    frame["when"] = pd.date_range("2024-01-01", periods=6, tz="Europe/Oslo")
    frame.to_parquet(tmp_path / "a.parquet")
    classify(tmp_path / "a.parquet", **TEXT, **short, output=tmp_path / "out.parquet")
    out = pd.read_parquet(tmp_path / "out.parquet")
    pd.testing.assert_frame_equal(out[frame.columns], frame.loc[out.index])


@pytest.mark.parametrize("form", ["parquet", "csv", "excel", "reset", "reread"])
def test_an_index_is_kept_and_is_no_feature(classify, tmp_path, form):
    frame = pd.read_parquet(INPUTS / "pandas-index.parquet")
    path = tmp_path / {"parquet": "a.parquet", "excel": "a.xlsx"}.get(form, "a.csv")
    if form == "reset":
        frame.reset_index().to_csv(path, index=False)
    elif form == "reread":
        frame.rename_axis("Unnamed: 0").to_csv(path)
    else:
        getattr(frame, f"to_{form}")(path)
    seen = classify(path)
    assert "Columns used: 'width', 'length'. Not used: " in seen.summary
    assert list(map(str, frame.index)) in [seen.column(name) for name in seen.rows[0]]


def test_the_summary_names_the_columns_that_went_unused(classify, tmp_path):
    seen = classify(write_csv(tmp_path / "a.csv", MAIL), **TEXT)
    assert "Columns used: 'text'. Not used: 'id'." in seen.summary


def test_a_polars_frame_gets_a_prediction_for_each_row():
    frame = pl.DataFrame(MAIL[1:], MAIL[0], orient="row")
    assert tnb.classify(frame, **TEXT).table["predicted"].tolist() == ["spam", "ham"] * 3
    counts = tnb.TextVectorizer().fit_transform(frame.select("text", "label"))
    expected = tnb.TextVectorizer().fit_transform([" ".join(row[1:]) for row in MAIL[1:]])
    assert np.array_equal(counts.toarray(), expected.toarray())


def test_too_many_cells_are_refused_before_they_are_parsed(classify, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 100)
    monkeypatch.setattr(delimited, "_parse", pytest.fail)
    path = write_csv(tmp_path / "a.csv", [MAIL[0], *MAIL[1:] * 50])
    assert "at least 34 rows of 3 columns" in classify(path, **TEXT).error


def test_an_error_lists_every_choice_or_the_nearest(classify, tmp_path):
    def error(width):
        names = [f"measure{number}" for number in range(width)]
        return classify(write_csv(tmp_path / "a.csv", [names, names]), text="zzz9").error

    assert all(f"'measure{number}'" in error(60) for number in (0, 30, 59))
    assert "The nearest of 900 are 'measure9'" in error(900)
    rows = [MAIL[0], *(["1", "word", f"kind{number}"] for number in range(77))]
    listed = classify(write_csv(tmp_path / "b.csv", rows), **TEXT, positive="?").error
    assert all(f"'kind{number}'" in listed for number in range(77))


def test_lists_of_labels_survive_a_csv_file(classify, tmp_path):
    for _ in range(2):
        assert not classify(INPUTS / "label-lists.jsonl", **TEXT, output=tmp_path / "a.csv").error
    pd.read_json(INPUTS / "label-lists.jsonl", lines=True).to_csv(tmp_path / "b.csv")
    expected = classify(INPUTS / "label-lists.jsonl", **TEXT).column("predicted")
    for name in ("a.csv", "b.csv"):
        assert classify(tmp_path / name, **TEXT).column("predicted") == expected
