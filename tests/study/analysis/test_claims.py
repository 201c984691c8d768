import numpy as np
import pandas as pd
import pytest
from paths import ROOT

from tnb.study.analysis.claims import PAPER, POST, claims_table
from tnb.study.analysis.results import Published, Results
from tnb.study.analysis.summaries import differences_table, means_table
from tnb.study.analysis.verdicts import LARGE, NEGLIGIBLE, POSITIVE, Estimate, matches
from tnb.study.experiments.design import RANKINGS

PUBLISHED = Published.load(ROOT / "data/published")
# Results that bear every claim out: (experiment, setting, method) to the values on earn and corn.
AS_CLAIMED = {
    ("topics", "default", "nb"): (0.905, 0.506),
    ("topics", "default", "tnb"): (0.963, 0.821),
    **{("shift", "train_positives=50", method): (0.9, 0.9) for method in ("tnb", "tnb5")},
    ("shift", "train_positives=50", "nb"): (0.7, 0.7),
    ("shift", "train_positives=10", "nb"): (0.68, 0.68),
    ("shift", "train_positives=10", "tnb"): (0.75, 0.75),
    ("shift", "train_positives=10", "tnb5"): (0.85, 0.85),
    **{("test_size", f"test_size={size}", "tnb"): (0.8, 0.8) for size in (206, 3299)},
    ("weights", "train_weight=0", "tnb"): (0.8, 0.8),
    ("weights", "train_weight=1", "tnb"): (0.5, 0.5),
    ("weights", "train_weight=1", "nb"): (0.55, 0.55),
    ("iterations", "rounds=1", "tnb"): (0.8, 0.8),
    ("iterations", "rounds=5", "tnb"): (0.9, 0.9),
}
F1_AS_CLAIMED = dict(PUBLISHED.post_f1[["model", "mean"]].to_numpy()) | {
    **{"qda": 0.7, "qda_oracle": 0.8, "gnb_nzv_product": 0.3}
}
# For each claim, a change to the evidence that refutes it.
REFUTATIONS = {
    "nb-average": {("topics", "default", "nb"): (0.7, 0.3)},
    "tnb-average": {("topics", "default", "tnb"): (0.92, 0.6)},
    "tnb-gain": {("topics", "default", "tnb"): (0.8, 0.4)},
    "every-topic": {("topics", "default", "tnb"): (0.85, 0.9)},
    "gain-over-tsvm": {("topics", "default", "tnb"): (0.92, 0.51)},
    "nb-rare-topics": {("topics", "default", "nb"): (0.8, 0.7)},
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
    "qda-overfits": {"qda_oracle": 0.7},
    "log-odds": {"gnb_nzv_product": 0.5},
    "gnb-ahead": {"qda_nzv": 0.8},
    "balanced": {"spam": 0.9},
    "constant-columns": {"lost": 0},
}


def results_of(values, trials=12):
    random = np.random.default_rng(0)
    rows = [
        {"corpus": "reuters", "experiment": experiment, "setting": setting, "method": method}
        | {"topic": topic, "trial": trial, "skipped": ""}
        | {f"breakeven:{ranking}": value + random.normal(0, 0.002) for ranking in RANKINGS}
        for (experiment, setting, method), pair in values.items()
        for topic, value in zip(["earn", "corn"], pair, strict=True)
        for trial in range(trials)
    ]
    return Results(pd.DataFrame(rows))


def verdicts(changes=None, trials=12):
    evidence = AS_CLAIMED | F1_AS_CLAIMED | {"lost": 1, "spam": 0.4} | (changes or {})
    splits = pd.DataFrame(
        {"model": model, "f1": evidence[model], "positive_share": evidence["spam"], "skipped": ""}
        | {"columns": 57 - evidence["lost"] * (model == "gnb")}
        for model in F1_AS_CLAIMED
        for _ in range(trials)
    )
    results = results_of({key: evidence[key] for key in AS_CLAIMED}, trials)
    table = claims_table(results, splits, PUBLISHED.figure_3, PUBLISHED.post_f1)
    return table.groupby("id")["verdict"].agg(set)


def test_every_claim_holds_on_evidence_that_bears_it_out():
    assert verdicts().tolist() == [{"holds"}] * len(PAPER + POST)


@pytest.mark.parametrize("claim", [claim.id for claim in PAPER + POST])
def test_a_verdict_changes_when_its_evidence_does(claim):
    assert verdicts(REFUTATIONS[claim])[claim] == {"fails"}


def test_too_few_trials_settle_nothing():
    assert set().union(*verdicts(trials=2)) == {"inconclusive"}


@pytest.mark.parametrize(
    ("rule", "estimate", "verdict"),
    [
        (matches(0.05), (0.54, 0.50, 0.58), "holds"),
        (matches(0.05), (0.56, 0.54, 0.58), "inconclusive"),
        (matches(0.05), (0.42, 0.40, 0.44), "fails"),
        (POSITIVE, (0.01, 0.001, 0.02), "holds"),
        (POSITIVE, (0.02, -0.01, 0.05), "inconclusive"),
        (POSITIVE, (0.0, -0.01, 0.01), "fails"),
        (NEGLIGIBLE, (0.0, -0.029, 0.029), "holds"),
        (NEGLIGIBLE, (0.0, -0.04, 0.02), "inconclusive"),
        (NEGLIGIBLE, (-0.05, -0.06, -0.04), "fails"),
        (LARGE, (0.04, 0.02, 0.06), "inconclusive"),
    ],
)
def test_the_rules(rule, estimate, verdict):
    assert rule.judge(Estimate(*estimate), 0.5) == verdict


def test_differences_are_paired_by_trial():
    results = results_of({key: AS_CLAIMED[key] for key in list(AS_CLAIMED)[:2]})
    shared_luck = np.random.default_rng(1).normal(0, 0.1, 12)
    for block in results.blocks.values():
        block.measures["breakeven:exact"] += shared_luck
    query = "topic == '(average)' and method == 'tnb' and ranking == 'exact'"
    gain = differences_table(results).query(query).iloc[0]
    alone = means_table(results, "reuters").query(query).iloc[0]
    assert gain["mean"] == pytest.approx(0.1865, abs=0.002)
    assert gain["ci_high"] - gain["ci_low"] < (alone["ci_high"] - alone["ci_low"]) / 10
