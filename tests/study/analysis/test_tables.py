"""The study's CSV files hold no live formula, and are read back as they were meant."""

import csv

import pandas as pd
from paths import ROOT

from tnb.study.analysis.comparison import compare_tables, read_folder_tables
from tnb.study.analysis.results import read_trials
from tnb.study.analysis.tables import read_tables, without_weak_intervals, write_tables
from tnb.study.experiments.records import write_records

TOPICS = ["=1+1", "'=1+1", "-1", "@home", "'tis"]
WRITTEN = ["'=1+1", "''=1+1", "-1", "'@home", "'tis"]
TABLE = pd.DataFrame({"topic": TOPICS, "+gain": -0.5})


def rows_in(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


def test_a_table_is_escaped_and_restored(tmp_path):
    write_tables({"mine": TABLE}, tmp_path)
    expected = [["topic", "'+gain"], *([topic, "-0.5"] for topic in WRITTEN)]
    assert rows_in(tmp_path / "mine.csv") == expected
    assert read_tables(tmp_path)["mine"].to_dict("list") == TABLE.to_dict("list")


def test_records_are_escaped_and_restored(tmp_path):
    path = tmp_path / "results.csv"
    write_records(path, TABLE.to_dict("records"), ["topic"])
    assert rows_in(path) == [["topic", "'+gain"], *([topic, "-0.500000"] for topic in WRITTEN)]
    assert read_trials([path, path])["topic"].tolist() == TOPICS * 2


def test_a_table_equals_one_that_was_written_without_escaping(tmp_path):
    table = TABLE[TABLE["topic"] != "'=1+1"]
    write_tables({"mine": table}, tmp_path / "new")
    table.to_csv(tmp_path / "mine.csv", index=False)
    new, old = read_folder_tables(tmp_path / "new"), read_folder_tables(tmp_path)
    assert compare_tables(new, old, tolerance=0) == (1, [])


def test_escaping_changes_no_committed_table(tmp_path):
    paths = sorted(ROOT.glob("reports/tables/*.csv"))
    texts = {path.stem: pd.read_csv(path, dtype=object, na_filter=False) for path in paths}
    write_tables(texts, tmp_path)
    assert paths
    assert [p.name for p in paths if p.read_bytes() != (tmp_path / p.name).read_bytes()] == []


def test_a_table_of_the_study_has_its_plain_name_on_disk(tmp_path):
    write_tables({"study.times": TABLE}, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["times.csv"]
    assert list(read_tables(tmp_path)) == ["study.times"]


def test_a_corpus_keeps_a_name_that_a_table_of_the_study_has_too(tmp_path):
    corpora = pd.DataFrame({"corpus": ["times", "ranks"]})
    ours = pd.DataFrame({"method": ["nb"]})
    tables = {"corpora": corpora, "times": TABLE, "ranks": TABLE, "study.times": ours}
    write_tables(tables, tmp_path)
    assert (tmp_path / "study.times.csv").read_text() == "method\nnb\n"
    read_back = read_tables(tmp_path)
    assert {name: list(table) for name, table in read_back.items()} == {
        name: list(table) for name, table in tables.items()
    }


def test_intervals_are_withheld_below_five_trials_and_means_stay():
    table = pd.DataFrame({"trials": [4, 5], "mean": 0.5, "ci_low": 0.4, "topics_high": 0.6})
    shown = without_weak_intervals({"news": table})["news"]
    assert shown.fillna(-1).to_numpy().tolist() == [[4, 0.5, -1, -1], [5, 0.5, 0.4, 0.6]]
