import numpy as np
import pytest
from cli_support import write_csv
from reading import read_labelled_numbers, read_labelled_texts

from tnb.core.errors import InputError


@pytest.fixture
def labels_of(tmp_path):
    def read(labels):
        path = write_csv(tmp_path / "a.csv", [["text", "label"], *(["word", x] for x in labels)])
        return read_labelled_texts(path, text=["text"], label="label")[1:]

    return read


@pytest.fixture
def numbers_of(tmp_path):
    def read(cells, delimiter=",", **options):
        rows = [["x", "label"], *([cell, "a"] for cell in cells)]
        path = write_csv(tmp_path / "a.csv", rows, delimiter=delimiter)
        return read_labelled_numbers(path, label="label", ignore=[], **options)

    return read


def test_spellings_of_a_label_are_one_class_with_a_note(labels_of):
    labels, notes = labels_of(["Spam", "spam ", "SPAM", "spam ", "ham", " "])
    assert labels == ["spam"] * 4 + ["ham", None]
    assert notes == ["The labels 'spam ', 'Spam', 'SPAM' are one class, 'spam'."]


def test_only_a_blank_label_is_missing(labels_of):
    typed = ["NA", "None", "nan", "-1", "007", "7", "C", "C++", "1.1", "1.10"]
    assert labels_of([*typed, ""])[0] == [*typed, None]


def test_whole_numbers_and_accents_have_one_spelling(labels_of):
    assert labels_of(["1", "1.0", "é", "e\u0301"])[0] == ["1", "1", "é", "é"]


@pytest.mark.parametrize(
    ("labels", "note"),
    [
        (["a", "b", "NA"], "'NA' is read as a class"),
        (["a", "label", ""], "Is the header repeated?"),
        (["no", "no.", ""], "'no' and 'no.' are two classes"),
    ],
)
def test_a_likely_slip_is_kept_and_noted(labels_of, labels, note):
    read, notes = labels_of(labels)
    assert read == [label or None for label in labels]
    assert note in notes[0]


@pytest.mark.parametrize(
    ("cells", "delimiter", "expected"),
    [
        (["1.234", " 2 ", "3e2", "-.5"], ",", [1.234, 2, 300, -0.5]),
        (["1,234.5", "2,000", "1,234,567"], ",", [1234.5, 2000, 1234567]),
        (["1,5", "1,234", "0,125", "1,5E2"], ";", [1.5, 1.234, 0.125, 150]),
        (["1.234,5", "2.000"], ";", [1234.5, 2000]),
        (["1\u202f234,5", "2\xa0000"], ";", [1234.5, 2000]),
        (["1'234.5", "1.234"], ";", [1234.5, 1.234]),
        (["−2", "(3.5)", "4-", "+5", "１２"], ",", [-2, -3.5, -4, 5, 12]),
        (["$1,200.50", "-$3", "4"], ",", [1200.5, -3, 4]),
        (["12.5%", "50 %"], ",", [0.125, 0.5]),
        (["TRUE", "false"], ",", [1, 0]),
    ],
)
def test_number_spellings(numbers_of, cells, delimiter, expected):
    assert numbers_of(cells, delimiter).values.ravel().tolist() == expected


@pytest.mark.parametrize(("cell", "delimiter"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_mark_that_could_be_either_is_asked_about(numbers_of, cell, delimiter):
    with pytest.raises(InputError, match=r"row 2, column 'x' has .* `decimal='point'`"):
        numbers_of([cell, "7"], delimiter)
    read = {numbers_of([cell], delimiter, decimal=mark).values[0, 0] for mark in ("point", ",")}
    assert read == {1.234, 1234}


@pytest.mark.parametrize(
    "cell",
    [
        "inf",
        "#DIV/0!",
        "12 mm",
        "1_000",
        "10²",
        "1.2.3",
        "1 2",
        "-1-",
        ".",
        "1e200",
    ],
)
def test_a_cell_that_is_no_number_is_named(numbers_of, cell):
    with pytest.raises(InputError, match="row 3, column 'x'"):
        numbers_of(["1.5", cell])


@pytest.mark.parametrize("cells", [["1.5", "2,5"], ["$1", "€2"]])
def test_mixed_conventions_are_refused(numbers_of, cells):
    with pytest.raises(InputError, match="mixe"):
        numbers_of(cells, ";")


def test_semicolons_and_decimal_commas_without_a_header(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("1,5;2,5;a\n3,5;4,5;b\n")
    values, _, labels, _ = read_labelled_numbers(path, label="3", ignore=[])
    assert (values.tolist(), labels) == ([[1.5, 2.5], [3.5, 4.5]], ["a", "b"])


def test_columns_that_are_no_features(tmp_path):
    rows = [["id", "x", "empty", "label", "predicted", "score"], ["a", "1", "", "p", "p", "9"]]
    path = write_csv(tmp_path / "a.csv", rows)
    assert read_labelled_numbers(path, label="label", ignore=["ID"]).features == ["x"]


def test_a_row_counter_and_a_total_are_noted(numbers_of):
    assert "counts the rows" in numbers_of(range(12)).notes[0]
    assert "Row 12 holds the totals" in numbers_of([3] * 10 + [30]).notes[0]
    assert numbers_of([3] * 10 + [29]).notes == []


def test_spambase_equals_numpys_reading(real_data):
    path = real_data("spambase/spambase.data")
    values, _, labels, _ = read_labelled_numbers(path, label="58", ignore=[])
    assert np.array_equal(values, np.loadtxt(path, delimiter=",")[:, :57])
    assert labels.count("1") == 1813
