"""Each document's prediction gives back the recorded measures, by scikit-learn's reckoning."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score
from toy_study import CORPUS, experiment_of, job_files, record_splits, toy_table

import tnb
from tnb.core.errors import InputError
from tnb.study.analysis.results import read_csv
from tnb.study.experiments import records

NAMES = ["=1+1", 'a, "b"\nc', "NA"]
AWKWARD = replace(CORPUS, topics=NAMES, studied=NAMES)
# One for each way in which a fast path hands over its answers, and an estimator.
METHODS = ["nb", "tnb", "tnb_oracle", "svm", "cnb", "lsa_logistic", "minilm_logistic"]
FIT = ["setting", "topic", "method", "trial"]


def recorded(folder, trials=range(3), threads=1, methods=METHODS, **axes):
    files = job_files(folder)
    experiment_of(methods, AWKWARD, threads=threads, **axes).record(None, trials, files)
    return files


def fits(files, keys=FIT, of_results=FIT):
    results = read_csv(files.results).set_index(of_results)
    by_fit = read_csv(files.predictions).groupby(keys)
    assert len(by_fit) == len(results)
    return [(results.loc[key], rows) for key, rows in by_fit]


def test_one_topic_against_the_rest(tmp_path):
    files = recorded(tmp_path, trials=range(2), test_size=[40, "all"], train_positives=4)
    draws = read_csv(files.draws).set_index(["topic", "draw", "trial"])["test_ids"]
    for result, rows in fits(files):
        _, topic, _, trial = result.name
        ids = rows["id"].astype(int)
        is_positive = (rows["true"] == topic).to_numpy()
        assert is_positive.tolist() == AWKWARD.positive(topic)[ids - 1].tolist()
        drawn = draws[topic, result["draw"], trial]
        wanted = AWKWARD.ids[AWKWARD.is_test] if drawn == "all" else map(int, drawn.split())
        assert sorted(ids) == list(wanted)
        assert {*rows["true"], *rows["predicted"]} == {topic, f"not {topic}"}
        f1 = f1_score(is_positive, rows["predicted"] == topic)
        breakeven = tnb.breakeven(is_positive, rows["score"])
        assert [f1, breakeven] == pytest.approx([*result[["f1", "breakeven:exact"]]], abs=1e-6)


def test_all_classes_at_once(tmp_path):
    files = recorded(tmp_path, labels_per_class=3)
    for result, rows in fits(files):
        macro_f1 = f1_score(rows["true"], rows["predicted"], average="macro")
        assert macro_f1 == pytest.approx(result["macro_f1"], abs=1e-6)
        assert rows["score"].isna().all()
    assert ",'=1+1," in files.predictions.read_text()
    assert ",=1+1," not in files.predictions.read_text()


def test_splits_of_a_table(tmp_path):
    files = job_files(tmp_path)
    record_splits(toy_table(), range(2, 5), files, ["lda", "sklearn_lda", "gnb_product"])
    for result, rows in fits(files, ["method", "trial"], ["model", "split"]):
        accuracy = accuracy_score(rows["true"], rows["predicted"])
        assert accuracy == pytest.approx(result["accuracy"], abs=1e-6)
        assert np.array_equal(rows["score"] > 0, rows["predicted"] == "yes")


def test_the_file_does_not_depend_on_threads(tmp_path):
    options = {"trials": range(20), "methods": ["nb", "tnb", "svm"], "rounds": [1, 2]}
    one = recorded(tmp_path / "one", **options)
    three = recorded(tmp_path / "three", threads=3, **options)
    assert one.predictions.read_bytes() == three.predictions.read_bytes()


def test_too_many_are_refused_before_anything_is_written(tmp_path, monkeypatch):
    n_rows = len(read_csv(recorded(tmp_path / "all", methods=["nb"]).predictions))
    monkeypatch.setattr(records, "MOST_PREDICTIONS", n_rows - 1)
    with pytest.raises(InputError, match=f"x on toy would write about {n_rows} rows"):
        recorded(tmp_path / "refused", methods=["nb"])
    assert not list((tmp_path / "refused").iterdir())


def test_they_may_not_fill_the_disk(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=10_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(InputError, match="that are free"):
        recorded(tmp_path)
