"""The table of a user's standings, and the lines that the console prints from it."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tnb.core.statistics import mean_interval
from tnb.study.analysis.own_standings import standings_table
from tnb.study.analysis.results import Results
from tnb.study.analysis.summaries import differences_table, means_table
from tnb.study.analysis.tables import write_tables
from tnb.study.workflow.summary import summary_lines

TOPICS = ["a", "b", "c", "d"]


def standings_of(scores, settings=("default",)):
    """Return the table for each method's breakevens, which are topics by trials."""
    rows = [
        {"corpus": "news", "experiment": "topics", "setting": setting, "method": method}
        | {"topic": TOPICS[topic], "trial": trial, "skipped": ""}
        | {"breakeven:exact": value, "breakeven:printed-best": 1.0, "accuracy": 0.5}
        for setting in settings
        for method, values in scores.items()
        for (topic, trial), value in np.ndenumerate(values)
    ]
    results = Results(pd.DataFrame(rows))
    return standings_table([means_table(results, "news")], differences_table(results))


def lines_of(table, folder, **other_tables):
    write_tables({"study.standings": table, **other_tables}, folder)
    return summary_lines(folder)


def level(value, trials=5):
    return np.full((len(TOPICS), trials), value)


@pytest.mark.parametrize("seed", range(12))
def test_the_standing_is_a_t_test_against_the_best_mean_unless_the_trials_vary_more(seed):
    random = np.random.default_rng(seed)
    names = ("mine", "other", "nb", "em")
    scores = {name: random.normal(random.uniform(0.4, 0.5), 0.05, (4, 5)) for name in names}
    table = standings_of(scores | {"tnb_oracle": level(1.0)})
    assert table["method"].tolist() == ["mine", "other"]
    for row in table.itertuples():
        rival = max(set(names) - {row.method}, key=lambda name: scores[name].mean())
        test = stats.ttest_rel(scores[row.method].mean(axis=1), scores[rival].mean(axis=1))
        direction = "ahead" if test.statistic > 0 else "behind"
        assert row.rival == rival
        low, high = test.confidence_interval()
        over_trials = mean_interval((scores[row.method] - scores[rival]).mean(axis=0))
        if over_trials.low < low and high < over_trials.high:
            low, high = over_trials.low, over_trials.high
        assert (row.low, row.high) == pytest.approx((low, high))
        assert row.outcome == ("no clear difference" if low < 0 < high else direction)
        assert row.lead == pytest.approx(scores[row.method].mean() - scores[rival].mean())
        assert row.lead == pytest.approx(row.score - row.rival_score)


@pytest.mark.parametrize(
    ("scores", "ending"),
    [
        (
            {"mine": level(0.4125), "nb": level(0.5)},
            "0.413, strongest rival nb 0.500, lead -0.088 [-0.088, -0.088]: behind.",
        ),
        ({"mine": level(0.5)}, "0.500, with no rival."),
    ],
)
def test_a_line_gives_the_score_and_no_more_than_the_evidence_shows(scores, ending, tmp_path):
    assert lines_of(standings_of(scores), tmp_path) == [
        f"mine on news (topics): Breakeven {ending}"
    ]


def test_too_few_trials_give_no_interval_and_say_how_many_are_needed(tmp_path):
    table = standings_of({"mine": level(0.75, trials=4), "nb": level(0.5)})
    result, advice = lines_of(table, tmp_path)
    assert result.endswith("0.750, strongest rival nb 0.500, lead +0.250: too few trials.")
    assert "5 trials or more" in advice


def test_many_results_give_their_range_and_a_corpus_may_have_the_tables_name(tmp_path):
    settings = [f"labels={count}" for count in range(20, 40)]
    wins = standings_of({"mine": level(0.75), "nb": level(0.5)}, settings)
    assert len(lines_of(wins, tmp_path)) == 20
    loss = standings_of({"mine": level(0.25), "svm": level(0.375)}, ["labels=40"])
    assert lines_of(pd.concat([wins, loss]), tmp_path, standings=pd.DataFrame({"mean": [1]})) == [
        "mine on news (topics, 21 settings): Breakeven 0.250 to 0.750, strongest rival nb or svm, "
        "lead -0.125 to +0.250: ahead in 20, behind in 1."
    ]


def test_without_a_users_method_there_is_no_line(tmp_path):
    assert lines_of(standings_of({"nb": level(0.5), "tnb": level(0.6)}), tmp_path) == []
