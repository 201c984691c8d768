import pytest
from cli_support import BEANS, MAIL, PLAIN, TICKETS, read_csv, tnb, write_csv

from tnb.toolkit.evaluating import holdout

ANSWERS = [*TICKETS[:-1], "answer"]


def test_text_gets_a_learning_curve_with_intervals(tmp_path):
    table, plot = tmp_path / "results.csv", tmp_path / "curve.png"
    outcome = tnb("evaluate", *ANSWERS, "--trials", 4, "-o", table, "--plot", plot)
    rows = read_csv(table)
    assert list(rows[0]) == ["method", "labels", "metric", "trials", "mean", "ci_low", "ci_high"]
    assert {row["method"] for row in rows} == {"fewlabel", "nb", "tnb", "svm"}
    assert all(float(r["ci_low"]) <= float(r["mean"]) <= float(r["ci_high"]) for r in rows)
    f1 = {r["labels"]: float(r["mean"]) for r in rows if (r["method"], r["metric"]) == ("nb", "f1")}
    assert list(f1) == ["10", "20", "50", "72"]
    assert f1["72"] > f1["10"]
    assert "The best method to label rows" in outcome.out
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_numbers_get_repeated_splits_that_the_seed_fixes():
    run = ["evaluate", *BEANS, "--trials", 5, "--sizes", "30,76", "--method", "lda,gnb"]
    first = tnb(*run).out
    assert [line.split()[:2] for line in first.splitlines()[4:8]] == [
        [size, method] for size in ("30", "76") for method in ("lda", "gnb")
    ]
    assert tnb(*run).out == first != tnb(*run, "--seed", 1).out


def test_a_handful_of_labels_gets_leave_one_out_and_a_caution():
    out = tnb("evaluate", *TICKETS).out
    assert "each of 9 labels" in out
    assert "So few labels can tell little" in out


def test_a_large_corpus_is_sampled_with_its_labels(monkeypatch):
    monkeypatch.setattr(holdout, "MOST_TEXT_ROWS", 30)
    outcome = tnb("evaluate", *TICKETS, "--method", "nb")
    assert "30 random rows" in outcome.err
    assert "each of 9 labels" in outcome.out


def test_a_method_that_cannot_run_is_left_out_with_its_reason(tmp_path):
    rows = [["x", "label"], *([x - 3.5, "ab"[x > 3]] for x in (0, 2, 1, 5, 7, 6))]
    outcome = tnb("evaluate", write_csv(tmp_path / "a.csv", rows), "--method", "lda,lda_log")
    assert "Left out lda_log: lda_log takes logarithms" in outcome.err
    assert " lda " in outcome.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sizes", "2"], "from 3 to 87"),
        (["--sizes", "88"], "from 3 to 87"),
        (["--sizes", "ten"], "whole numbers"),
        (["--plot", "a.gif"], ".png"),
        (["--score", "id", "--trials", 3], "does not go with --score"),
        (["--score", "id"], "--positive"),
        (["--score", "message", "--positive", "login"], "row 2, column 'message'"),
        (["-o", TICKETS[0]], "would replace"),
    ],
)
def test_mistakes(options, message):
    assert message in tnb("evaluate", *ANSWERS, *options).error


def test_one_label_a_class_cannot_be_tested(tmp_path):
    assert "has one label" in tnb("evaluate", write_csv(tmp_path / "a.csv", MAIL[:3]), *PLAIN).error


@pytest.mark.parametrize(
    ("scores", "expected", "warns"),
    [
        ([9, 1, 1, 1, 1, 0], [2 / 3, 1, 1 / 3], True),
        ([1, 1, 1, 1, 1, 1], [1 / 2, 1, 0], True),
        ([9, 8, 1, 7, 2, 2], [2 / 3, 2 / 3, 2 / 3], False),
        (["inf", "inf", "1e300", 7, 2, "-inf"], [1, 1, 1], False),
    ],
)
def test_a_column_of_scores_gets_bounds_over_ties(tmp_path, scores, expected, warns):
    rows = [["p", "label"], *zip(scores, [1, 1, 1, 0, 0, 0], strict=True), ["none", ""]]
    path, table = write_csv(tmp_path / "a.csv", rows), tmp_path / "b.csv"
    outcome = tnb("evaluate", path, "--score", "p", "-o", table)
    written = [float(read_csv(table)[0][name]) for name in ("breakeven", "best", "worst")]
    assert written == pytest.approx(expected, abs=1e-4)
    assert f"breakeven   {expected[0]:.4f}" in outcome.out
    assert ("ties decide" in outcome.err) == warns
    assert "Left out 1 row with no label" in outcome.err
