import pandas as pd
import pytest
from cli_support import BEANS
from cli_support import tnb as command

import tnb

COLUMNS = {"label": "variety", "ignore": "sample"}


@pytest.mark.parametrize("read", [str, pd.read_csv])
def test_the_table_and_summary_are_the_commands(read, tmp_path, capfd):
    result = tnb.evaluate(
        read(BEANS[0]), **COLUMNS, method=["lda", "gnb"], sizes=[40, 20], trials=4
    )
    assert capfd.readouterr() == ("", "")
    flags = ["--method", "lda,gnb", "--sizes", "20,40", "--trials", 4, "-o", tmp_path / "a.csv"]
    assert command("evaluate", *BEANS, *flags).out == result.summary + "\n"
    pd.testing.assert_frame_equal(result.table, pd.read_csv(tmp_path / "a.csv"))
    result.plot(tmp_path / "a.svg")
    assert "Labelled rows" in (tmp_path / "a.svg").read_text()


def test_progress_counts_the_fits():
    calls = []
    tnb.evaluate(BEANS[0], **COLUMNS, sizes=20, trials=2, progress=lambda *call: calls.append(call))
    assert [call[1:] for call in calls if call[0] == "Evaluating"] == [(n, 8) for n in range(9)]


def test_a_column_of_scores_gives_one_row_and_warns_of_ties(tmp_path):
    result = tnb.evaluate(pd.DataFrame({"p": [9, 1, 1, 0], "label": [1, 1, 0, 0]}), score="p")
    assert result.table[["breakeven", "best", "worst"]].to_numpy().tolist() == [[0.75, 1, 0.5]]
    assert "ties decide" in result.notes[0]
    with pytest.raises(tnb.InputError, match="Only a comparison"):
        result.plot(tmp_path / "a.png")


@pytest.mark.parametrize("bad", [{"trials": 1}, {"seed": -1}, {"sizes": [2.5]}, {"sizes": 999}])
def test_an_impossible_value_names_its_option(bad):
    with pytest.raises(tnb.InputError) as refusal:
        tnb.evaluate(BEANS[0], **COLUMNS, **bad)
    assert refusal.value.options == list(bad)
