import numpy as np
import pandas as pd
import pytest

from tnb import Review
from tnb.review.importing.duplicates import find_duplicates


def prose(seed, length=80):
    letters = np.random.default_rng(seed).choice(list("abcdefghij"), (length, 3))
    return " ".join(map("".join, letters))


LONG = prose(0)


@pytest.mark.parametrize(
    ("texts", "dois", "reason"),
    [
        (["A", "B"], ["10.1000/X.1", "https://doi.org/10.1000%2Fx.1"], "same DOI"),
        (["<i>The</i> Title.", "the  title"], ["", "10.1000/a"], "same text"),
        ([LONG, f"{LONG} Copyright 2015 by them."], ["", ""], "nearly the same text"),
        ([LONG, LONG], ["10.1000/a", "10.1000/b"], "same text"),
        (["Editorial", "Editorial"], ["10.1000/a", "10.1000/b"], None),
        (["C++ jobs", "C# jobs"], ["", ""], None),
        (["A", "B"], ["n/a", "n/a"], None),
        (["", ""], ["", ""], None),
        (["[No abstract available]"] * 2, ["", ""], None),
        ([f"Part 1 {LONG}", f"Part 2 {LONG}"], ["", ""], None),
        ([f"It is {LONG}", f"It is not {LONG}"], ["", ""], None),
        (["my card was declined", "my card was declined abroad"], ["", ""], None),
    ],
)
def test_what_counts_as_a_duplicate(texts, dois, reason):
    assert find_duplicates(texts, dois, 0) == ({1: (0, reason)} if reason else {})


def test_a_row_without_a_doi_does_not_join_rows_with_different_ones():
    assert (
        len(find_duplicates(["Editorial"] * 4, ["", "10.1000/a", "10.1000/b", "10.1000/c"], 0)) == 1
    )


def test_near_copies_are_found_among_many_as_a_comparison_of_all_pairs_would():
    texts = [prose(seed) for seed in range(1500)]
    for row in range(0, 1500, 10):
        words = texts[row].split()
        words[row % 80] = "typo"
        texts.append(" ".join(words))
    found = find_duplicates(texts, [""] * len(texts), 0)
    assert {row: twin.representative for row, twin in found.items()} == {
        1500 + n: 10 * n for n in range(150)
    }


def test_a_review_shows_the_fuller_one_once_and_can_be_told_otherwise(tmp_path):
    data = pd.DataFrame({"text": ["A title", LONG, "other"], "DOI": ["10.1000/a"] * 2 + [None]})
    review = Review.create(tmp_path / "r", data, "text", find="in")
    assert sorted(review.next(5)) == [1, 2]
    assert review.duplicates().to_numpy().tolist() == [[0, 1, "same DOI"]]
    review.label(0, "in")
    assert review.table()[["label", "duplicate_of"]][:2].fillna("").to_numpy().tolist() == [
        ["", 1],
        ["in", ""],
    ]
    review.separate(0)
    assert review.next(5) == [2, 0]
    assert (review.status().rows, review.status().duplicates) == (3, 0)


def test_an_earlier_label_reaches_the_shown_row_and_a_conflict_loses_neither(tmp_path):
    data = pd.DataFrame({"text": ["a", "a", "b", "b"], "old": [None, "in", "out", "in"]})
    review = Review.create(tmp_path / "r", data, "text", find="in", label="old")
    assert review.table()["label"].fillna("").tolist() == ["in", "", "not in", "in"]
    assert "Kept 1 duplicate apart" in review.notes[-1]
