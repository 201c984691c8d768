import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from tnb import NearZeroVariance
from tnb.core.errors import InputError


@pytest.mark.parametrize(
    ("column", "kept"),
    [
        ([0] * 95 + [1] * 5, True),  # a ratio of exactly 19
        ([0] * 96 + [1] * 4, False),
        ([0] * 91 + list(range(1, 10)), False),  # exactly 10% distinct
        ([0] * 90 + list(range(1, 11)), True),
        ([7] * 3, False),
        ([0] * 3, False),
    ],
)
def test_the_edges_of_the_rule(column, kept):
    assert NearZeroVariance().fit(np.array([column]).T).get_support().tolist() == [kept]


def test_keeps_the_spambase_columns_that_caret_keeps(real_data):
    X = np.loadtxt(real_data("spambase/spambase.data"), delimiter=",")[:, :-1]
    selector = NearZeroVariance().fit(X[np.arange(len(X)) % 10 > 0])
    assert selector.get_support(indices=True).tolist() == [18, 49, 51, 52, 54, 55, 56]


def test_a_data_frame_keeps_its_names():
    frame = pd.DataFrame({"rare": [0] * 39 + [1], "common": [0, 1] * 20})
    selector = NearZeroVariance().set_output(transform="pandas")
    pd.testing.assert_frame_equal(selector.fit_transform(frame), frame[["common"]])
    assert selector.freq_ratio_.tolist() == [39, 1]
    assert selector.percent_unique_.tolist() == [5, 5]
    with pytest.raises(InputError, match="NaN in row 39, column 'rare'"):
        selector.fit(frame.replace({"rare": {1: np.nan}}))


def test_a_huge_sparse_table_stays_sparse():
    X = sparse.eye(200_000, format="lil")
    X[:20_000, 5] = 2.0
    reduced = NearZeroVariance().fit_transform(X.tocsr())
    assert (reduced.shape, reduced.nnz) == ((200_000, 1), 20_000)


@pytest.mark.parametrize("options", [{"freq_cut": 0.5}, {"unique_cut": 101}, {"unique_cut": "a"}])
def test_bad_parameters_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        NearZeroVariance(**options).fit([[0], [1]])
