import numpy as np
import pandas as pd
import pytest

from tnb.study.analysis.comparison import compare_tables

TABLE = pd.DataFrame({"id": ["a", "b"], "mean": [0.5, np.nan], "verdict": ["holds", "fails"]})


@pytest.mark.parametrize(
    ("new", "differences"),
    [
        (TABLE.iloc[::-1].assign(mean=[np.nan, 0.501]), []),
        (TABLE.assign(mean=[0.51, np.nan]), ["t.csv: a: mean is 0.51, not 0.5"]),
        (TABLE.assign(mean=[0.5, 0.0]), ["t.csv: b: mean is 0.0, not nan"]),
        (TABLE.assign(verdict="holds"), ["t.csv: b: verdict is holds, not fails"]),
        (TABLE.iloc[[0, 0]], ["t.csv: a: new row", "t.csv: b: missing row"]),
        (TABLE[["id"]], ["t.csv: columns id, not id, mean, verdict"]),
    ],
)
def test_comparison_names_what_differs(new, differences):
    assert compare_tables({"t.csv": new}, {"t.csv": TABLE}, 0.002).differences == differences


def test_only_an_optional_corpus_may_be_missing():
    shared = pd.DataFrame({"corpus": ["reuters", "sms_spam"], "mean": [0.1, 0.2]})
    reference = {"d.csv": shared, "sms_spam.csv": TABLE, "t.csv": TABLE}
    outcome = compare_tables({"d.csv": shared[:1]}, reference, 0)
    assert outcome.differences == ["t.csv: not regenerated"]
    assert "sms_spam" in outcome.notes[0]
