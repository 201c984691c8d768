import numpy as np
import pandas as pd
import pytest
from reviewing import collection, rows_of, search

import tnb
from tnb import InputError, Review

DATA = collection()
BIRDS = rows_of(DATA, "bird")
FISH = rows_of(DATA, "fish")


def test_a_row_counts_as_the_reviews_choice_in_a_later_process_too(tmp_path):
    review = search(tmp_path, DATA, known=BIRDS[0])
    (offered,) = review.next()
    later = Review.open(review.path)
    later.label(offered, "bird")
    later.label(FISH[0], "not relevant")
    later.change(FISH[0], "bird")
    assert later.table()["chosen_by"][[BIRDS[0], offered, FISH[0]]].tolist() == [
        "person",
        "model",
        "person",
    ]


def test_undo_restores_each_earlier_state_and_the_history_keeps_everything(tmp_path):
    review = search(tmp_path, DATA, known=BIRDS[0])
    first, second = review.next(2)
    steps = [
        (review.label, first, "bird"),
        (review.skip, second),
        (review.note, first, "=1+1; DROP TABLE decisions"),
        (review.change, first, "not bird"),
    ]
    states = []
    for step, *arguments in steps:
        states.append((review.status(), review.next(5), review.table().to_csv()))
        step(*arguments)
    for before in reversed(states):
        review.undo()
        assert (review.status(), review.next(5), review.table().to_csv()) == before
    with pytest.raises(InputError, match="Nothing has been decided"):
        review.undo()
    history = review.history()[2:]
    assert history["action"].tolist() == ["label", "skip", "note", "label", *["undo"] * 4]
    assert history["undone"].tolist() == [True] * 4 + [False] * 4
    assert pd.to_datetime(history["time"]).is_monotonic_increasing


def test_a_bad_decision_is_explained_and_not_stored(tmp_path):
    review = search(tmp_path, DATA, known=0, keywords="zebra")
    assert "No row has any of the words" in review.notes[0]
    before = review.path.read_bytes()
    for method, arguments, message in [
        (review.label, (-1, "bird"), "from 0 to 149"),
        (review.label, (True, "bird"), "from 0 to 149"),
        (review.label, (1, "brid"), "Did you mean 'bird'"),
        (review.change, (1, "bird"), "no label to change"),
        (review.skip, (0,), "has a label already"),
        (review.note, (0, None), "A note is text"),
        (review.separate, (0,), "not listed as a duplicate"),
        (review.add_class, ("tree",), "two fixed classes"),
        (review.add, (DATA.rename(columns={"text": "other"}),), "no column 'text'"),
    ]:
        with pytest.raises(InputError, match=message):
            method(*arguments)
    with pytest.raises(InputError, match="exists already"):
        tnb.Review.create(review.path, DATA, "text", find="fish")
    assert review.path.read_bytes() == before


def test_later_keywords_work_as_first_ones_do_and_can_be_undone(tmp_path):
    words = DATA["text"][rows_of(DATA, "bird")[0]]
    first, later = search(tmp_path, DATA, "a", keywords=words), search(tmp_path, DATA, "b")
    at_random = later.next(8)
    later.describe("bird", words)
    assert later.next(8) == tnb.Review.open(later.path).next(8) == first.next(8) != at_random
    assert "Words for bird, from " in later.record()
    assert later.history()["value"].iloc[-1] == ["bird", words]
    later.undo()
    assert (later.next(8), later.descriptions) == (at_random, {})


def test_later_keywords_are_embedded_or_refused(tmp_path, model_folder):
    words = DATA["text"][0]
    first = search(tmp_path, DATA, "a", keywords=words, embed=model_folder)
    later = search(tmp_path, DATA, "b", embed=model_folder)
    later.describe("bird", words)
    assert later.table()["score"].equals(first.table()["score"])
    with pytest.raises(tnb.InputError, match="a ready matrix"):
        search(tmp_path, DATA, "c", embed=np.eye(len(DATA))).describe("bird", words)
