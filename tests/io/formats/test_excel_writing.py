import openpyxl
from cli_support import MAIL, PLAIN, tnb, write_csv


def test_a_formula_is_typed_as_text_in_excel(tmp_path):
    rows = [["=id", "text", "label"], ["1", "=1+1", "=A1"], *MAIL[1:]]
    output = tmp_path / "out.xlsx"
    outcome = tnb("classify", write_csv(tmp_path / "in.csv", rows), *PLAIN, "-o", output)
    sheet = openpyxl.load_workbook(output).active
    cells = [(sheet[place].value, sheet[place].data_type) for place in ("A1", "B2", "D2", "A3")]
    assert cells == [("=id", "s"), ("=1+1", "s"), ("=A1", "s"), ("007", "s")]
    assert sheet["E2"].data_type == "n"
    assert "--escape-formulas" not in outcome.err


def test_a_text_too_long_for_excel_is_refused_and_not_cut(tmp_path):
    source = write_csv(tmp_path / "in.csv", [*MAIL, ["013", "word " * 7000, ""]])
    outcome = tnb("classify", source, *PLAIN, "-o", tmp_path / "out.xlsx")
    assert "row 8, column 'text' is longer" in outcome.error
    assert list(tmp_path.iterdir()) == [source]
