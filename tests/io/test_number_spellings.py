import pytest

from tnb.core.errors import InputError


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
