import numpy as np
import pandas as pd
import pytest
from scipy import stats
from toy_results import AS_CLAIMED, FIGURE_3, PUBLISHED, results_of

from tnb.study.analysis.claims import CLAIMS, claims_table
from tnb.study.analysis.summaries import differences_table, means_table

F1_AS_CLAIMED = dict(PUBLISHED.post_f1[["model", "mean"]].to_numpy()) | {
    **{"qda": 0.7, "qda_oracle": 0.8, "lda_oracle": 0.85, "gnb_nzv_product": 0.3}
}
# For each claim, a change to the evidence that refutes it.
REFUTATIONS = {
    "nb-average": {("topics", "default", "nb"): (0.7, 0.3)},
    "tnb-average": {("topics", "default", "tnb"): (0.92, 0.6)},
    "tnb-gain": {("topics", "default", "tnb"): (0.8, 0.4)},
    "every-topic": {("topics", "default", "tnb"): (0.85, 0.9)},
    "gain-over-tsvm": {("topics", "default", "tnb"): (0.92, 0.51)},
    "nb-rare-topics": {("topics", "default", "nb"): (0.8, 0.79)},
    "tnb-slight-fall": {("topics", "default", "tnb"): (0.96, 0.7)},
    "tnb-rare-topics": {("topics", "default", "tnb"): (0.96, 0.5)},
    "shift-gain": {("shift", "train_positives=10", "tnb"): (0.3, 0.3)},
    "shift-harm": {("shift", "train_positives=10", "tnb"): (0.95, 0.95)},
    "shift-rounds": {("shift", "train_positives=10", "tnb5"): (0.6, 0.6)},
    "test-size": {("test_size", "test_size=206", "tnb"): (0.7, 0.7)},
    "zero-weight": {("weights", "train_weight=0", "tnb"): (0.51, 0.51)},
    "mixing-harm": {("weights", "train_weight=1", "tnb"): (0.6, 0.6)},
    "more-rounds": {("iterations", "rounds=5", "tnb"): (0.7, 0.7)},
    **{f"{m.replace('_', '-')}-f1": {m: 0.6} for m in ("lda", "gnb", "qda_nzv", "gnb_nzv")},
    "lda-library": {"sklearn_lda": 0.7},
    "lda-best": {"gnb": 0.9},
    "filter": {"gnb_nzv": 0.8},
    "qda-behind": {"qda": 0.9},
    "qda-overfits": {"lda_oracle": 0.95},
    "log-odds": {"gnb_nzv_product": 0.6},
    "gnb-ahead": {"qda_nzv": 0.8},
    "balanced": {"skew": 0.1},
    "constant-columns": {"splits_with_a_loss": 0, "splits": 200},
}
# For each claim of a direction or of a large effect: evidence of an effect below 0.03, and the
# verdict that the source's words then call for.
SMALL_EFFECTS = {
    "tnb-gain": ({("topics", "default", "tnb"): (0.915, 0.516)}, "fails"),
    "every-topic": ({("topics", "default", "tnb"): (0.915, 0.821)}, "holds"),
    "gain-over-tsvm": ({("topics", "default", "tnb"): (0.985, 0.63)}, "holds"),
    "nb-rare-topics": ({("topics", "default", "nb"): (0.8, 0.79)}, "fails"),
    "tnb-rare-topics": ({("topics", "default", "tnb"): (0.96, 0.571)}, "holds"),
    "shift-gain": ({("shift", "train_positives=10", "tnb"): (0.5, 0.5)}, "holds"),
    "shift-harm": ({("shift", "train_positives=10", "tnb"): (0.87, 0.87)}, "holds"),
    "shift-rounds": ({("shift", "train_positives=10", "tnb5"): (0.76, 0.76)}, "holds"),
    "zero-weight": ({("weights", "train_weight=0", "tnb"): (0.51, 0.51)}, "fails"),
    "mixing-harm": ({("weights", "train_weight=1", "tnb"): (0.54, 0.54)}, "holds"),
    "more-rounds": ({("iterations", "rounds=5", "tnb"): (0.81, 0.81)}, "holds"),
    "lda-best": ({"gnb": 0.83}, "holds"),
    "gnb-ahead": ({"qda_nzv": 0.795}, "fails"),
    "filter": ({"gnb_nzv": 0.795}, "fails"),
    "qda-overfits": ({"qda_oracle": 0.72}, "holds"),
    "log-odds": ({"gnb_nzv_product": 0.49}, "holds"),
}


def ledger(changes=None, trials=12):
    about_splits = {"splits": trials, "splits_with_a_loss": 4, "skew": 0.01}
    evidence = AS_CLAIMED | F1_AS_CLAIMED | about_splits | (changes or {})
    splits = pd.DataFrame(
        {"model": model, "f1": evidence[model], "test_share": 0.1, "skipped": ""}
        | {"positive_share": 0.4 + evidence["skew"] * (-1) ** split}
        | {"columns": 57 - (model == "gnb" and split < evidence["splits_with_a_loss"])}
        for model in F1_AS_CLAIMED
        for split in range(evidence["splits"])
    )
    results = results_of({key: evidence[key] for key in AS_CLAIMED}, trials)
    return claims_table(results, splits, FIGURE_3, PUBLISHED.post_f1)


def verdicts(changes=None, trials=12):
    return ledger(changes, trials).groupby("id")["verdict"].agg(set)


def test_every_claim_holds_on_evidence_that_bears_it_out():
    assert verdicts().tolist() == [{"holds"}] * len(CLAIMS)


@pytest.mark.parametrize("claim", [claim.id for claim in CLAIMS])
def test_a_verdict_changes_when_its_evidence_does(claim):
    assert verdicts(REFUTATIONS[claim])[claim] == {"fails"}


@pytest.mark.parametrize("claim", SMALL_EFFECTS)
def test_a_small_effect_bears_out_a_direction_but_not_a_large_effect(claim):
    changes, verdict = SMALL_EFFECTS[claim]
    rows = ledger(changes).query("id == @claim")
    assert rows["measured"].between(0.003, 0.025).all()
    assert set(rows["verdict"]) == {verdict}


def test_a_tie_in_every_split_leaves_a_direction_open():
    row = ledger({"gnb_nzv_product": F1_AS_CLAIMED["gnb_nzv"]}).set_index("id").loc["log-odds"]
    assert (row["ci_low"], row["ci_high"], row["verdict"]) == (0, 0, "inconclusive")


@pytest.mark.parametrize(
    ("events", "splits", "verdict"),
    [(0, 5, "inconclusive"), (1, 5, "inconclusive"), (0, 100, "inconclusive"), (9, 100, "holds")],
)
def test_a_chance_is_judged_by_a_binomial_interval(events, splits, verdict):
    table = ledger({"splits_with_a_loss": events, "splits": splits})
    row = table.set_index("id").loc["constant-columns"]
    assert (row["measured"], row["verdict"]) == (events / splits, verdict)
    # At each bound, a count as extreme as this one has a chance of 2.5%.
    assert stats.binom.cdf(events, splits, row["ci_high"]) == pytest.approx(0.025)
    if events:
        assert stats.binom.sf(events - 1, splits, row["ci_low"]) == pytest.approx(0.025)


def test_too_few_trials_settle_nothing():
    assert set().union(*verdicts(trials=2)) == {"inconclusive"}


def test_a_gain_that_the_topics_disagree_on_is_inconclusive_however_many_trials_show_it():
    changed = {("topics", "default", "tnb"): (0.805, 0.806)}
    row = ledger(changed).query("id == 'tnb-gain'").iloc[0]
    expected = stats.ttest_1samp(np.linspace(-0.1, 0.3, 6), 0).confidence_interval()
    assert row["ci_low"] > 0.09
    assert (row["topics_low"], row["topics_high"]) == pytest.approx(expected, abs=0.003)
    assert (row["judged_over"], row["verdict"]) == ("topics", "inconclusive")

    results = results_of(AS_CLAIMED | changed)
    paired = differences_table(results).query("experiment == 'topics' and ranking == 'exact'")
    assert paired["topics_low"].notna().tolist() == [False] * 6 + [True]
    assert paired["topics_low"].iloc[-1] == pytest.approx(row["topics_low"])


def test_topics_whose_means_coincide_leave_the_verdict_to_the_trials():
    results = results_of(AS_CLAIMED)
    nb, tnb = (results.block("reuters", "topics", "default", name) for name in ("nb", "tnb"))
    # On every topic the gain averages 0.05, but it swings widely from trial to trial.
    tnb.measures["breakeven:exact"] = nb.measures["breakeven:exact"] + np.tile([0.25, -0.15], 6)
    no_splits = pd.DataFrame(columns=["model", "skipped"])
    table = claims_table(results, no_splits, FIGURE_3, PUBLISHED.post_f1)
    row = table.query("id == 'tnb-gain' and ranking == 'exact'").iloc[0]
    assert (row["topics_low"], row["topics_high"]) == pytest.approx((0.05, 0.05))
    assert (row["judged_over"], row["verdict"]) == ("trials", "inconclusive")


def test_a_published_means_own_chance_error_widens_the_interval():
    ours = means_table(results_of(AS_CLAIMED, 30), "reuters")
    alone = ours.query("topic == '(average)' and method == 'nb' and ranking == 'exact'").iloc[0]
    both = ledger(trials=30).query("id == 'nb-average' and ranking == 'exact'").iloc[0]
    widths = [row["ci_high"] - row["ci_low"] for row in (alone, both)]
    assert widths[1] / widths[0] == pytest.approx(np.sqrt(1 + 30 / 10), rel=1e-3)
