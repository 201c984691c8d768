"""Tables with gaps and categories."""

import json
import zipfile

import numpy as np
import pandas as pd
import polars as pl
import pytest
from cli_support import read_csv, write_csv
from paths import EXAMPLES, FIXTURES
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import tnb
from tnb.models.registry import METHODS, offered_names
from tnb.models.table_encoder import TableEncoder
from tnb.study.analysis.results import read_csv as read_results
from tnb.study.analysis.split_summaries import summary_table
from tnb.study.corpora.corpus import NumericTable
from tnb.study.corpora.own_data import read_numeric_table
from tnb.study.experiments.records import JobFiles
from tnb.study.experiments.splits import run_splits

LEAVES = FIXTURES / "inputs/leaves.csv"


@pytest.fixture
def leaves():
    return pd.read_csv(LEAVES)


@pytest.fixture
def fitted_on(monkeypatch):
    """The rows that each encoder is fitted on."""
    fit, seen = TableEncoder.fit, []
    monkeypatch.setattr(TableEncoder, "fit", lambda self, X: seen.append(X) or fit(self, X))
    return seen


def test_the_scores_are_those_of_a_pipeline_fitted_on_the_labelled_rows(classify, leaves):
    known = leaves[leaves["label"].notna()]
    one_hot = OneHotEncoder(drop=known["edge"].mode().tolist(), sparse_output=False)
    steps = make_column_transformer(
        (SimpleImputer(strategy="median"), ["width", "length"]),
        (make_pipeline(SimpleImputer(strategy="most_frequent"), one_hot), ["edge"]),
    )
    peer = make_pipeline(steps, tnb.LDA()).fit(known, known["label"])
    seen = classify(LEAVES, positive="oak")
    assert list(map(float, seen.column("score"))) == pytest.approx(peer.decision_function(leaves))
    assert "Read 'edge' as categories" in seen.notes
    assert "missing values in 'width', 'edge', from row 2" in seen.notes
    assert "edge=" in seen.summary
    assert seen.column("width") == [row["width"] for row in read_csv(LEAVES)]


@pytest.mark.parametrize("method", offered_names("numbers"))
def test_a_saved_model_fills_and_encodes_as_it_did(classify, tmp_path, method):
    trained = classify(LEAVES, method=method, save_model=(path := tmp_path / "m.tnb"))
    assert classify(LEAVES, model=path, label="label").column("score") == trained.column("score")
    with zipfile.ZipFile(path) as archive:
        assert json.loads(archive.read("model.json"))["categories"]


def test_a_new_category_counts_as_the_commonest_with_a_note(classify, tmp_path):
    classify(LEAVES, save_model=tmp_path / "m.tnb")
    rows = [["edge", "length", "width"], ["frilly", 5, 2], ["", 5, 2], ["LOBED", 5, 2]]
    seen = classify(write_csv(tmp_path / "new.csv", rows), model=tmp_path / "m.tnb")
    assert "does not know 'frilly' in column 'edge'" in seen.notes
    assert seen.column("score")[0] == seen.column("score")[1] != seen.column("score")[2]


def test_a_gap_needs_a_model_that_knows_the_medians(classify, tmp_path):
    beans = pd.read_csv(EXAMPLES / "beans.csv")
    beans.assign(length_mm=beans["length_mm"][1:]).to_csv(path := tmp_path / "a.csv", index=False)
    error = classify(path, model=FIXTURES / "models/format1_gnb.tnb").error
    assert "row 2, column 'length_mm' is blank. A model that is trained again" in error
    classify(EXAMPLES / "beans.csv", label="variety", ignore="sample", save_model=tmp_path / "m")
    assert "Filled 1 missing value" in classify(path, model=tmp_path / "m").notes


@pytest.mark.parametrize("row", [0, 30])
def test_a_typo_among_numbers_is_an_error(classify, leaves, tmp_path, row):
    leaves = leaves.astype({"length": object})
    leaves.loc[row, "length"] = "5.O"
    leaves.to_csv(tmp_path / "a.csv", index=False)
    assert f"row {row + 2}, column 'length' holds '5.O'" in classify(tmp_path / "a.csv").error


def test_numbers_can_be_declared_categories(classify, leaves, tmp_path):
    leaves["edge"] = leaves["edge"].map({"lobed": 1, "smooth": 2, "toothed": 3})
    leaves.to_csv(tmp_path / "a.csv", index=False)
    coded = classify(tmp_path / "a.csv", categorical="edge")
    assert coded.column("score") == classify(LEAVES).column("score")


def test_labels_come_back_from_a_list_with_gaps(classify, tmp_path):
    classify(LEAVES, top=20, positive="oak", output=(path := tmp_path / "list.csv"))
    pd.read_csv(path).assign(label="oak").to_csv(path, index=False)
    assert "" not in classify(LEAVES, add_labels=path).column("label")


def test_evaluate_fills_from_the_shown_rows_alone(evaluate, fitted_on):
    assert not evaluate(LEAVES, method="lda", sizes=20, trials=3).error
    assert list(map(len, fitted_on)) == [20] * 3


def test_the_study_fills_from_each_splits_training_rows(tmp_path, fitted_on):
    read_numeric_table({"path": LEAVES})[0].save(tmp_path / "table.npz")
    table, paths = NumericTable.load(tmp_path / "table.npz"), [tmp_path / "a", tmp_path / "b"]
    methods = [METHODS["lda"], METHODS["sklearn_lda"], METHODS["qda_nzv"]]
    run_splits(table, "leaves", methods, 0.3, 0, range(4), JobFiles(*paths, tmp_path / "c"))
    results, draws = map(read_results, paths)
    assert results["split"].tolist() == [0, 1, 2, 3] * 3
    assert results["f1"][:4].tolist() == pytest.approx(results["f1"][4:8].tolist())
    for rows, ids in zip(fitted_on, draws["test_ids"], strict=True):
        is_test = np.isin(table.ids, list(map(int, ids.split())))
        assert np.array_equal(rows, table.values[~is_test], equal_nan=True)
    summary = summary_table(table).set_index("feature")
    assert summary["mean"].isna().to_dict() == {"width": False, "length": False, "edge": True}


@pytest.mark.parametrize(
    ("cells", "declared"),
    [(["x", ""], []), (["EU", "NA"], []), (["EU", "NA", "AS", "NA"], ["mark"])],
)
def test_a_blank_among_ticks_and_a_declared_na_are_answers(classify, tmp_path, cells, declared):
    labels = ["a", "b"] * 4 + [""] * 4
    rows = [["mark", "label"], *zip(cells * 6, labels, strict=False)]
    path = write_csv(tmp_path / "a.csv", [[number, *row] for number, row in enumerate(rows)])
    seen = classify(path, ignore="1", categorical=declared, method="gnb", header=True)
    assert seen.column("predicted") == ["a", "b"] * 6
    assert "missing" not in seen.notes


def test_codes_that_pandas_calls_categories_are_categories(tmp_path):
    codes = pd.Categorical([1, 2, 3] * 5)
    frame = pd.DataFrame({"code": codes, "label": ["a", "b", "a"] * 4 + [None] * 3})
    frame.to_parquet(tmp_path / "a.parquet")
    for data in (frame, tmp_path / "a.parquet"):
        assert tnb.classify(data, method="gnb").model.pipeline.categories == {0: ["1", "2", "3"]}


def test_whole_numbers_with_gaps_come_back_whole_from_polars():
    ids = [2**60 + 1, None, 3]
    frame = pl.DataFrame({"id": ids, "text": ["wheat", "bank", "wheat"], "label": [1, 2, None]})
    table = tnb.classify(frame, text="text", method="nb").table
    assert (table["id"].tolist(), str(table["predicted"][2])) == (ids, "1")
