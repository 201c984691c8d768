"""The choice of parameters, and its use by an experiment."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import MultinomialNB
from toy_results import PUBLISHED
from toy_study import CORPUS, embedded, rows_of, run, sorted_documents

from tnb.core.errors import InputError
from tnb.models.registry import METHODS
from tnb.study import FULL
from tnb.study.analysis.tables import grid_tables, write_tables
from tnb.study.analysis.tuning import TUNING_TABLE, tuning_table, untuned_trials
from tnb.study.corpora.counting import count_corpus
from tnb.study.corpora.development import with_held_back_rows
from tnb.study.experiments.records import TUNING_COLUMNS
from tnb.study.experiments.running import Experiment
from tnb.study.experiments.tuning import PointScore, read_choices, tune, write_scores
from tnb.study.workflow.own_methods import own_methods
from tnb.study.workflow.tuning_checks import tunable_names

MINE = {"mine": {"estimator": "sklearn.naive_bayes.MultinomialNB"}}
ALPHAS = {"alpha": [1000, 0.01, 1]}
DEVELOPMENT = with_held_back_rows(CORPUS, "toy", 1)


def experiment(corpus, method="mine", choices=None, **axes):
    grid = {"name": "x", "methods": [method], "rankings": ["exact"], "extra_metrics": [], **axes}
    registry = METHODS | own_methods(MINE)
    return Experiment("toy", {"stems": corpus}, grid, registry, 1, choices=choices or {})


def scores_of(grid, corpus=DEVELOPMENT, **axes):
    return tune(experiment(corpus, **axes), None, grid, "training")


def tuned_results(tmp_path, grid, corpus=CORPUS, **axes):
    """Tune, and return the per-trial results on the test rows with the chosen points."""
    scores = scores_of(grid, with_held_back_rows(corpus, "toy", 1), **axes)
    write_scores(tmp_path / "scores.csv", scores)
    choices = read_choices({"mine": grid}, [tmp_path / "scores.csv"])
    results = experiment(corpus, choices=choices, **axes).run(None, range(2)).results
    return [result.as_record() for result in results], choices["mine"]


def test_a_score_is_the_mean_accuracy_of_a_plain_fit_to_five_draws():
    _, draws = run(["nb"], DEVELOPMENT, trials=range(5), labels_per_class=3)
    counts = DEVELOPMENT.counts.to_csr()
    codes = DEVELOPMENT.membership.argmax(axis=0)

    def accuracy(alpha, draw):
        train, test = rows_of(draw, DEVELOPMENT)
        X = counts[:, np.flatnonzero(counts[train].getnnz(axis=0))]
        return MultinomialNB(alpha=alpha).fit(X[train], codes[train]).score(X[test], codes[test])

    expected = [np.mean([accuracy(alpha, draw) for draw in draws]) for alpha in ALPHAS["alpha"]]
    scores = scores_of(ALPHAS, labels_per_class=3)
    assert [row.score for row in scores] == pytest.approx(expected)
    assert [row.chosen for row in scores] == [value == max(expected) for value in expected]
    assert {(row.labels, row.development_rows, row.fewer_labels) for row in scores} == {
        (9, 33, False)
    }
    assert PointScore._fields == TUNING_COLUMNS


@pytest.mark.parametrize("values", [[True, False], [False, True]])
def test_a_tie_goes_to_the_first_point(values):
    first, second = scores_of({"force_alpha": values}, labels_per_class=3)
    assert first.score == second.score
    assert (first.chosen, second.chosen) == (True, False)


def test_each_setting_runs_as_if_its_choice_were_the_parameters():
    choices = {"labels_per_class=1": {"alpha": 0.001}, "labels_per_class=6": {"alpha": 100}}
    study = experiment(CORPUS, choices={"mine": choices}, labels_per_class=[1, 6])
    results = [result.as_record() for result in study.run(None, range(2)).results]
    assert results != run(MINE, labels_per_class=[1, 6])[0]
    for setting, point in choices.items():
        fixed, _ = run({"mine": MINE["mine"] | {"parameters": point}}, labels_per_class=[1, 6])
        assert [r for r in results if r["setting"] == setting] == [
            r for r in fixed if r["setting"] == setting
        ]


def test_other_test_labels_leave_the_table_as_it_is(tmp_path):
    membership = CORPUS.membership.copy()
    membership[:, CORPUS.is_test] = np.roll(membership[:, CORPUS.is_test], 1, axis=0)
    tables = []
    results = []
    for corpus in (CORPUS, replace(CORPUS, membership=membership)):
        trials = pd.DataFrame(tuned_results(tmp_path, ALPHAS, corpus, labels=[12, 17])[0])
        write_tables({TUNING_TABLE: tuning_table([tmp_path / "scores.csv"], trials)}, tmp_path)
        tables.append((tmp_path / "tuning.csv").read_text())
        results.append(trials["breakeven:exact"].mean())
    assert tables[0] == tables[1]
    assert tables[0].count("\n") == 7
    assert results[0] > results[1] + 0.2


@pytest.mark.parametrize(
    ("axes", "expected"),
    [
        ({"labels_per_class": 9}, (21, True, 1)),
        ({"labels": 100, "train_positives": 60}, (67, True, 1)),
        ({"test_size": 90}, (17, False, 2)),
        ({"labels": "all"}, (67, False, 3)),
    ],
)
def test_a_setting_is_cut_down_only_if_no_topic_can_fill_it(axes, expected):
    [row] = scores_of({"alpha": [1]}, **axes)
    assert (row.labels, row.fewer_labels, row.development_topics) == expected


def test_a_corpus_with_no_row_to_spare_is_refused_with_the_cause(tmp_path):
    documents = [row for row in sorted_documents() if row.is_test or row.id in (1, 121, 181)]
    with pytest.raises(InputError, match=r"mine cannot be tuned on toy.*a development document"):
        tuned_results(tmp_path, ALPHAS, count_corpus(documents, "stems"), labels_per_class=1)


def test_a_setting_that_nothing_can_fill_is_skipped_as_usual(tmp_path):
    results, _ = tuned_results(tmp_path, ALPHAS, test_share=[0.5, 0.999])
    table = tuning_table([tmp_path / "scores.csv"], pd.DataFrame(results))
    assert list(table["setting"]) == ["test_share=0.5"] * 3
    assert (table["chosen"].sum(), table["labels"].dtype) == (1, int)


def test_a_failing_point_is_named():
    with pytest.raises(InputError, match=r'stopped at \{"alpha": -1\}.*mine failed on the topic'):
        scores_of({"alpha": [1, -1]})


def test_the_table_has_the_settings_that_ran_and_claims_get_the_other_results(tmp_path):
    trials = pd.DataFrame(tuned_results(tmp_path, ALPHAS, labels_per_class=[2, 50])[0])
    table = tuning_table([tmp_path / "scores.csv"], trials)
    assert set(table["setting"]) == {"labels_per_class=2"}
    with_rival = pd.concat([trials.dropna(subset="method"), trials.assign(method="nb")])
    assert set(untuned_trials(with_rival, table)["method"]) == {"nb"}


@pytest.mark.parametrize(
    ("method", "name", "values"),
    [
        *((m, "C", [0.001, 100]) for m in METHODS if "C" in tunable_names(m)),
        ("lsa_logistic", "dimensions", [1, 20]),
        ("nb", "smoothing", [0.001, 100]),
        ("tnb", "rounds", [0, 5]),
    ],
)
def test_a_rival_honours_what_can_be_tuned(method, name, values):
    corpus = embedded(DEVELOPMENT)

    def measures(value):
        choices = {method: {"default": {name: value}}}
        study = experiment(corpus, method, choices, labels=12, train_positives=3)
        return [result.measures for result in study.run(["green"], range(2)).results]

    assert measures(values[0]) != measures(values[1])


@pytest.mark.parametrize(("tuned", "judged"), [(["tnb"], True), (["nb", "tnb"], False)])
def test_no_verdict_rests_on_a_tuned_rival(tmp_path, tuned, judged):
    as_earn = {"topics": frozenset({"earn"})}
    documents = [row._replace(**as_earn) if row.id <= 120 else row for row in sorted_documents()]
    corpus = count_corpus(documents, "stems")
    results, _ = run(["nb", "tnb"], corpus, ["earn"], range(5))
    trials = pd.DataFrame(results).assign(corpus="reuters", experiment="topics", skipped="")
    [score] = scores_of({"alpha": [1]})
    of_rivals = [score._replace(corpus="reuters", experiment="topics", method=m) for m in tuned]
    write_scores(tmp_path / "scores.csv", of_rivals)
    no_splits = pd.DataFrame(columns=["model", "skipped"])

    def judged_claims(files):
        tabulation = grid_tables(trials, {"reuters": corpus}, no_splits, PUBLISHED, FULL, files)
        return set(tabulation.tables["claims"].dropna(subset="measured")["id"])

    assert {"nb-average", "tnb-average"} <= judged_claims([])
    remaining = judged_claims([tmp_path / "scores.csv"])
    assert "tnb-average" not in remaining
    assert ("nb-average" in remaining) == judged
