import numpy as np
import pytest
from reading import read_labelled_numbers

from tnb.core.errors import InputError


@pytest.mark.parametrize(("cell", "delimiter"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_mark_that_could_be_either_is_asked_about(numbers_of, cell, delimiter):
    with pytest.raises(InputError, match=r"row 2, column 'x' has .* `decimal='point'`"):
        numbers_of([cell, "7"], delimiter)
    read = {numbers_of([cell], delimiter, decimal=mark).values[0, 0] for mark in ("point", ",")}
    assert read == {1.234, 1234}


@pytest.mark.parametrize(
    ("cells", "message"),
    [(["1.5", "2,5"], "Decimal marks are mixed"), (["$1", "€2"], r"column 'x' mixes \$ and €")],
)
def test_mixed_conventions_are_refused(numbers_of, cells, message):
    with pytest.raises(InputError, match=message):
        numbers_of(cells, ";")


def test_spambase_equals_numpys_reading(real_data):
    path = real_data("spambase/spambase.data")
    values, _, labels, _ = read_labelled_numbers(path, label="58", ignore=[])
    assert np.array_equal(values, np.loadtxt(path, delimiter=",")[:, :57])
    assert labels.count("1") == 1813
