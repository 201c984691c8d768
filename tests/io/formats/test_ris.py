import pytest
from reading import RIS


@pytest.mark.parametrize(
    "saved",
    [
        RIS.replace("\n", "\r\n").encode("utf-8-sig"),
        RIS.replace("\n", "\r").encode("utf-16"),
        RIS.replace("ER  -\n\n", "ER  - \n").rstrip().encode(),
        ("Provider: A database\nContent: text/plain\n\n1.\n" + RIS).encode(),
        RIS.replace("  - ", "  -  ").encode(),
        RIS.replace("tnb label: ", "TNB Label:").encode(),
        RIS.replace("crops\nKW  - ", "crops; ").encode(),
        RIS.replace("N2  - ", "N2\xa0\xa0–\xa0").encode(),
        RIS.replace("  - ", " - ").replace("ER  -", "ER -").encode(),
    ],
)
def test_a_file_as_it_is_really_saved_gives_the_same_rows(classify, exports, tmp_path, saved):
    (tmp_path / "export.txt").write_bytes(saved)
    seen = classify(tmp_path / "export.txt", method="nb")
    assert (seen.rows, seen.notes) == (classify(exports[0], method="nb").rows, "")


@pytest.mark.parametrize(
    ("damaged", "is_noted"),
    [
        (RIS.removesuffix("ER  -\n"), True),
        (RIS.replace("ER  -\n", "", 1), True),
        (RIS.replace("TY  - CONF\n", ""), False),
    ],
)
def test_no_record_is_dropped(classify, exports, damaged, is_noted):
    exports[0].write_text(damaged)
    seen = classify(exports[0], method="nb")
    assert seen.column("title") == ["Wheat yields after rain", "Bank loans", "Rain and wheat"]
    assert ("may be cut short" in seen.notes) == is_noted


def test_other_notes_do_not_crowd_out_that_of_a_cut_export(classify, exports):
    stray_text = "Printed by a library\n" * 20
    exports[0].write_text((RIS + stray_text) * 6 + RIS.removesuffix("ER  -\n"))
    notes = classify(exports[0], method="nb").notes
    assert notes.count("in no record") == 5
    assert "may be cut short" in notes
