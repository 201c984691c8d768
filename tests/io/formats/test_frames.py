import numpy as np
import polars as pl
from cli_support import MAIL
from reading import NAIVE_BAYES

import tnb


def test_a_polars_frame_gets_a_prediction_for_each_row():
    frame = pl.DataFrame(MAIL[1:], MAIL[0], orient="row")
    assert tnb.classify(frame, **NAIVE_BAYES).table["predicted"].tolist() == ["spam", "ham"] * 3
    counts = tnb.TextVectorizer().fit_transform(frame.select("text", "label"))
    expected = tnb.TextVectorizer().fit_transform([" ".join(row[1:]) for row in MAIL[1:]])
    assert np.array_equal(counts.toarray(), expected.toarray())
