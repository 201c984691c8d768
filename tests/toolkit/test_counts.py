"""What follows from how the labelled rows were picked."""

import numpy as np
import pandas as pd
import pytest
from cli_support import read_csv
from paths import EXAMPLES
from reviewing import collection
from stand_ins import Encoder

import tnb

DATA = collection((60, 340)).assign(label=lambda rows: rows["truth"][:80])
COLUMNS = ["class", "count", "ci_low", "ci_high"]


@pytest.fixture
def source(tmp_path):
    DATA.to_csv(tmp_path / "in.csv", index=False)
    return tmp_path / "in.csv"


@pytest.mark.parametrize("method", ["fewlabel", "nb"])
def test_counts_are_of_the_whole_collection(classify, source, method):
    path = source.with_name("counts.csv")
    for _ in range(2):
        seen = classify(source, text="text", method=method, random_sample=True, counts=path)
        assert "95% interval" in seen.summary
    bird, fish = ([int(row[name]) for name in COLUMNS[1:]] for row in read_csv(path))
    assert list(read_csv(path)[0]) == COLUMNS
    assert bird[1] <= 60 <= bird[2] < bird[1] + 40
    assert [400 - bird[0], 400 - bird[2], 400 - bird[1]] == fish


def test_a_table_of_numbers_can_be_counted_and_all_labels_give_exact_counts():
    beans = pd.read_csv(EXAMPLES / "beans.csv").dropna(subset="variety")
    options, true = {"label": "variety", "ignore": "sample"}, beans["variety"].value_counts()
    assert tnb.classify(beans, **options).counts is None
    exact = tnb.classify(beans, **options, random_sample=True).counts.set_index("class")
    assert all(exact[name].to_dict() == true.to_dict() for name in exact)
    part = beans.assign(variety=beans["variety"].sample(frac=0.5, random_state=0))
    counts = tnb.classify(part, **options, random_sample=True).counts.set_index("class")
    assert true.sort_index().between(counts["ci_low"], counts["ci_high"]).all()


def test_counts_are_refused_where_nothing_supports_them(classify, source):
    counts, listed = source.with_name("counts.csv"), source.with_name("list.csv")
    assert "drawn at random" in classify(source, text="text", counts=counts).error
    top = tnb.classify(source, text="text", positive="bird", top=5).table
    top.assign(label=top["truth"]).to_csv(listed, index=False)
    for how in ({"add_labels": listed}, {"chosen": True}):
        assert "were chosen" in classify(source, text="text", random_sample=True, **how).error
    assert "would replace" in classify(source, text="text", random_sample=True, counts=source).error
    DATA.assign(label=DATA["truth"].drop_duplicates()).to_csv(source, index=False)
    assert "10 labelled rows" in classify(source, text="text", random_sample=True).error
    assert not counts.exists()


@pytest.mark.parametrize("embed", [False, Encoder()])
def test_an_output_and_a_saved_model_remember_that_labels_were_chosen(tmp_path, embed):
    options = {"text": "text", "embed": embed}
    top = tnb.classify(DATA, **options, positive="bird", top=20).table
    result = tnb.classify(DATA, **options, add_labels=top.assign(label=top["truth"]))
    assert (result.table["predicted"] == DATA["truth"]).mean() > 0.97
    assert sorted(result.table.index[result.table["chosen_by"] == "list"]) == sorted(top.index)
    result.model.save(tmp_path / "model.tnb")
    again = tnb.classify(result.table, **options)
    applied = tnb.load_model(tmp_path / "model.tnb").classify(
        result.table, **options, label="label"
    )
    for other in (again, applied):
        pd.testing.assert_frame_equal(other.table, result.table)
        assert other.summary.splitlines()[1].split() == ["class", "labelled", "telling", "words"]


def test_other_methods_warn_of_chosen_labels():
    assert "takes them for a random sample" in "".join(
        tnb.classify(DATA, text="text", method="nb", chosen=True).notes
    )


def test_a_round_of_the_best_rows_does_not_end_in_none_left(real_data):
    data = pd.read_csv(real_data("screening/nudging.csv"))
    first = data.groupby("included").sample(8, random_state=0)["included"]
    data, options = data.assign(label=first), {"text": ["title", "abstract"], "positive": 1}
    top = tnb.classify(data, **options, top=50).table
    table = tnb.classify(data, **options, add_labels=top.assign(label=top["included"])).table
    unread = table[table["label"].isna()]
    assert 0.5 < unread["predicted"].sum() / unread["included"].sum() < 4
    assert np.mean(unread.nlargest(50, "score")["included"]) > 0.25
