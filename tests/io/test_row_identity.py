import pytest

from tnb.io.row_identity import is_same_row, row_key


@pytest.mark.parametrize(
    ("saved", "original"),
    [
        ("Where’s  my\r\nPARCEL…", "where's my\nparcel..."),
        ("'=1+1", "=1+1"),
        ("7", "007"),
        ("1,5", 1.50),
        ("1.23457E+11", "123456789012"),
        ("", None),
    ],
)
def test_what_a_spreadsheet_respells_leaves_the_row_the_same(saved, original):
    assert row_key([saved]) == row_key([original])
    assert is_same_row([saved], [original])


@pytest.mark.parametrize(
    ("one", "other"),
    [("order 12", "order 13"), ("good 😀", "good 😡"), ("C++", "C"), ("कल", "काल"), ("-5", "5")],
)
def test_digits_symbols_and_vowel_signs_tell_rows_apart(one, other):
    assert row_key([one]) != row_key([other])
    assert not is_same_row([one], [other])


def test_emoji_that_an_old_encoding_lost_do_not_count():
    assert is_same_row(["good ??", "x"], ["good ❤️", "x"])
    assert not is_same_row(["bad ??", "x"], ["good ❤️", "x"])
