import datetime

import openpyxl
from cli_support import MAIL, PLAIN, tnb, write_csv
from reading import (
    NAIVE_BAYES,
    write_workbook,
)


def test_the_table_is_found_on_a_later_sheet_under_a_title(tmp_path):
    offset = [["Mail"], [], *([None, *row] for row in MAIL)]
    path = write_workbook(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=offset, Short=MAIL[:3])
    outcome = tnb("classify", path, *PLAIN)
    assert outcome.out == tnb("classify", write_csv(tmp_path / "a.csv", MAIL), *PLAIN).out
    assert "the sheet 'Data', one of 3" in outcome.err
    assert len(tnb("classify", path, *PLAIN, "--sheet", "short").rows) == 2
    assert "Did you mean 'Data'" in tnb("classify", path, *PLAIN, "--sheet", "Date").error


def test_excel_cells_keep_their_types(tmp_path):
    day = datetime.datetime(2020, 2, 3, 4, 5)
    rows = [["id", "day", "text", "label"], [7, day, "=1+1", 1], [8.5, True, "some words", 0]]
    path = write_workbook(tmp_path / "a.xlsx", Data=rows)
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = "000"
    book.save(path)
    outcome = tnb("classify", path, *PLAIN, "-o", tmp_path / "b.xlsx")
    written = list(openpyxl.load_workbook(tmp_path / "b.xlsx").active.values)
    assert [row[:5] for row in written[1:]] == [("007", day, "=1+1", 1, 1), (*rows[2], 0)]
    assert "1 formula with no saved result as text" in outcome.err


def test_a_number_that_is_formatted_as_a_date_is_kept(classify, tmp_path):
    path = write_workbook(tmp_path / "a.xlsx", Data=[*MAIL, [20240105, "cash"]])
    book = openpyxl.load_workbook(path)
    book.active["A8"].number_format = "yyyy-mm-dd"
    book.save(path)
    seen = classify(path, **NAIVE_BAYES)
    assert (seen.column("id")[-1], "'A8'" in seen.notes) == ("20240105", True)
