import numpy as np
import pandas as pd
import pytest

from tnb.study.analysis.comparison import compare_tables, narrow_reference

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


STUDY = {"claims.csv": TABLE, "reuters.csv": TABLE}
BENCHMARK = {
    "benchmark.corpora.csv": pd.DataFrame({"corpus": ["reuters", "sms"]}),
    "sms.csv": TABLE,
}


@pytest.mark.parametrize("target", [STUDY, BENCHMARK, STUDY | BENCHMARK])
def test_a_target_answers_for_all_of_its_own_tables_and_for_no_other(target):
    assert compare_tables(target, STUDY | BENCHMARK, 0) == (len(target), [])
    *kept, lost = target
    outcome = compare_tables({name: target[name] for name in kept}, STUDY | BENCHMARK, 0)
    assert outcome.differences == [f"{lost}: not regenerated"]


def test_a_slice_answers_for_every_row_of_its_corpora_and_for_no_other():
    whole = pd.DataFrame({"corpus": ["a", "a", "b"], "method": ["x", "y", "x"], "mean": 0.5})
    reference = {"t.csv": whole, "b.csv": whole[2:]}

    def differences(rows):
        new = {"t.csv": rows}
        return compare_tables(new, narrow_reference(new, reference), 0).differences

    assert differences(whole[:2]) == []
    assert differences(whole[:1]) == ["t.csv: a / y: missing row"]
    assert differences(whole[2:].assign(mean=0.6)) == ["t.csv: b / x: mean is 0.6, not 0.5"]
