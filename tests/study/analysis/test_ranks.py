from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from paths import ROOT
from scipy import stats

from tnb.study import belongs_to_the_benchmark
from tnb.study.analysis.ranks import critical_difference, ranks_table
from tnb.study.analysis.results import read_csv
from tnb.study.analysis.tables import read_table_files, write_tables


def tables_of(scores, methods="abcdefgh"):
    """Tables of means, from scores as corpora by methods. NaN is a method that did not run."""
    tables = {}
    for index, row in enumerate(scores):
        means = pd.DataFrame({"method": list(methods)[: len(row)], "mean": row}).dropna()
        labels = {"experiment": "e", "setting": "default", "metric": "f1", "ranking": ""}
        tables[f"c{index}"] = means.assign(corpus=f"c{index}", topic="(average)", **labels)
    return tables


def test_a_worked_example():
    # The rank sums are 6, 13 and 17, so the statistic is 12 / 72 * 494 - 72 on two degrees.
    ranks = ranks_table(tables_of([[0.9, 0.8, 0.7]] * 5 + [[0.9, 0.6, 0.7]]))
    assert ranks["method"].tolist() == ["a", "b", "c"]
    assert ranks["mean_rank"].tolist() == pytest.approx([6 / 6, 13 / 6, 17 / 6])
    assert ranks["friedman_p"].tolist() == pytest.approx([np.exp(-(494 / 6 - 72) / 2)] * 3)
    assert ranks["critical_difference"][0] == pytest.approx(2.343 * np.sqrt(12 / 36), abs=1e-3)
    assert ranks["groups"].tolist() == ["a", "ab", "b"]


def test_the_critical_difference_of_two_methods_is_that_of_a_normal_test():
    assert critical_difference(9, 2) == pytest.approx(stats.norm.isf(0.025) / 3)


@pytest.mark.parametrize("seed", range(8))
def test_ranks_and_groups_agree_with_scipy_and_with_the_critical_difference(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(5, 25), random.integers(3, 8)
    scores = (random.random(shape) + seed / 20 * np.arange(shape[1])).round(1)  # with ties
    ranks = ranks_table(tables_of(scores)).sort_values("method")
    p_value = stats.friedmanchisquare(*scores.T).pvalue
    assert ranks["mean_rank"].tolist() == pytest.approx(stats.rankdata(-scores, axis=1).mean(0))
    assert ranks["friedman_p"].tolist() == pytest.approx([p_value] * shape[1])
    for one, other in combinations(ranks.itertuples(), 2):
        differ = p_value < 0.05 and abs(one.mean_rank - other.mean_rank) > one.critical_difference
        assert set(one.groups).isdisjoint(other.groups) == differ


@pytest.mark.parametrize(("wins", "p_value", "groups"), [(5, 1 / 16, "aa"), (6, 1 / 32, "ab")])
def test_two_methods_get_the_exact_sign_test(wins, p_value, groups):
    ranks = ranks_table(tables_of([[0.9, 0.8]] * wins))
    assert ranks["friedman_p"][0] == pytest.approx(p_value)
    assert "".join(ranks["groups"]) == groups
    assert ranks["critical_difference"].isna().all()


def test_ties_do_not_join_two_methods_that_the_sign_test_parts():
    ranks = ranks_table(tables_of([[0.9, 0.8]] * 6 + [[0.5, 0.5]] * 6))
    assert ranks["friedman_p"][0] == pytest.approx(1 / 32)
    assert ranks["groups"].tolist() == ["a", "b"]


def test_methods_that_always_tie_do_not_differ():
    ranks = ranks_table(tables_of([[0.5] * 3] * 5))
    assert set(zip(ranks["mean_rank"], ranks["friedman_p"], ranks["groups"], strict=True)) == {
        (2, 1, "a")
    }


def test_four_corpora_are_ranked_but_not_tested_however_many_topics_they_have():
    tables = tables_of([[0.9, 0.8, 0.7]] * 4)
    for name, table in tables.items():
        topics = [table.assign(topic=topic, mean=[0.1, 0.2, 0.3]) for topic in "uvwxyz"]
        tables[name] = pd.concat([table, *topics])
    ranks = ranks_table(tables)
    assert ranks["mean_rank"].tolist() == [1, 2, 3]
    assert set(ranks["corpora"]) == {4}
    assert ranks[["friedman_p", "critical_difference"]].isna().all(axis=None)
    assert set(ranks["groups"]) == {""}


def test_an_oracle_and_a_method_that_lacks_a_corpus_are_not_ranked():
    scores = [[1, 0.9, 0.2, 0.1], [1, np.nan, 0.2, 0.1]]
    ranks = ranks_table(tables_of(scores, ["tnb_oracle", "partly", "a", "b"]))
    assert dict(zip(ranks["method"], ranks["mean_rank"], strict=True)) == {"a": 1, "b": 2}


@pytest.mark.parametrize("scores", [[], [[0.9, 0.8]], [[0.9], [0.8]]])
def test_one_corpus_or_one_method_gives_only_the_header(scores):
    ranks = ranks_table(tables_of(scores))
    assert ranks.empty
    assert "method" in ranks


def test_a_corpus_whose_settings_were_all_skipped_changes_nothing():
    tables = tables_of([[0.9, 0.8, 0.7]] * 5)
    skipped = pd.DataFrame(columns=tables["c0"].columns)
    pd.testing.assert_frame_equal(ranks_table(tables | {"small": skipped}), ranks_table(tables))


def test_the_published_ranks_follow_from_the_published_means(tmp_path):
    folder = ROOT / "reports/tables"
    corpora = set(read_csv(folder / "benchmark.corpora.csv")["corpus"]) - {"reuters"}
    paths = [path for path in folder.iterdir() if belongs_to_the_benchmark(path.name, corpora)]
    write_tables({"ranks": ranks_table(read_table_files(paths))}, tmp_path)
    assert (tmp_path / "ranks.csv").read_text() == (folder / "benchmark.ranks.csv").read_text()
