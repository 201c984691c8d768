import pandas as pd
import pytest
from reviewing import collection, read, rows_of, search
from stand_ins import TOPICS

import tnb
from tnb import Review

DATA = collection()
BIRDS = rows_of(DATA, "bird")


def test_a_reopened_review_goes_on_as_an_open_one_does(tmp_path):
    kept, closed = (search(tmp_path, DATA, name, known=BIRDS[0]) for name in "ab")
    again = [row for _ in range(4) for row in read(Review.open(closed.path), 20)]
    assert again == read(kept, 80)


@pytest.mark.parametrize("texts", [["one"], ["", ""], ["a b", "", "?"]])
@pytest.mark.parametrize("job", [{"find": "x"}, {"classes": "x,not x"}])
def test_a_tiny_or_empty_collection_can_be_read_to_its_end(tmp_path, texts, job):
    review = Review.create(tmp_path / "r", pd.DataFrame({"text": texts}), "text", **job)
    for name, _ in zip(["x", "not x", "x"], texts, strict=False):
        assert not review.status().can_stop
        review.label(review.next()[0], name)
    assert review.next(3) == []
    assert review.status().can_stop


def test_sorting_reaches_a_rare_class_sooner_than_chance_and_classes_can_change(tmp_path):
    data = collection((150, 150, 20))
    review = Review.create(tmp_path / "r", data, "text", classes=["bird", "Fish"])
    review.add_class("tree")
    review.rename_class("fish", "fish")
    assert set(data["truth"][read(review, 12)]) == set(TOPICS)
    table = review.table()
    assert (table["label"].fillna(table["predicted"]) == data["truth"]).mean() > 0.9
    labelled = review.status().labelled
    review.rename_class("tree", "BIRD")
    assert review.status().labelled == {"bird": 12 - labelled["fish"], "fish": labelled["fish"]}
    review.undo()
    assert review.status().labelled == labelled


def test_a_misspelt_keyword_is_blamed_on_the_function_that_was_called(tmp_path):
    with pytest.raises(TypeError, match=r"^Review.create\(\) .* Did you mean 'keywords'"):
        search(tmp_path, DATA, keyword="bird1")
    with pytest.raises(TypeError, match=r"^Review.add\(\) .* Did you mean 'separator'"):
        search(tmp_path, DATA).add(DATA, seperator=";")
    with pytest.raises(TypeError, match=r"^simulate\(\) .* 'encodng'. Did you mean 'encoding'"):
        tnb.simulate(DATA, text="text", encodng="utf-8")
