import pytest

from tnb.io.row_identity import cell_key, letters_key


@pytest.mark.parametrize(
    ("saved", "original"),
    [
        ("Where’s  my\r\nPARCEL…", "where's my\nparcel..."),
        ("good ?", "good 😀"),
        ("'=1+1", "=1+1"),
        ("7", "007"),
        ("1,5", 1.50),
        ("1.23457E+11", "123456789012"),
        ("", None),
    ],
)
def test_what_a_spreadsheet_respells_leaves_the_key_the_same(saved, original):
    assert cell_key(saved) == cell_key(original)


@pytest.mark.parametrize(("one", "other"), [("order 12", "order 13"), ("-5", "5"), ("a", "b")])
def test_letters_digits_and_a_numbers_sign_tell_rows_apart(one, other):
    assert cell_key(one) != cell_key(other)


def test_the_letters_survive_respelt_dates_and_the_joining_of_cells():
    assert letters_key(["1/5/2024", "$5", "Late ?"]) == letters_key(["2024-01-05\n$5.00\nlate 😡"])
    assert letters_key(["late"]) != letters_key(["lost"])
