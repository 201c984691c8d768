import numpy as np
import pandas as pd
import pytest
from reviewing import answer, collection, read, read_to_the_stop, rows_of, search
from stand_ins import TOPICS, Encoder

import tnb
from tnb import InputError, Review

DATA = collection()
BIRDS, FISH = rows_of(DATA, "bird"), rows_of(DATA, "fish")


@pytest.mark.parametrize(
    "start",
    [
        {"keywords": ["bird1", "bird2"]},
        {"describe": "the one about bird3"},
        {"describe": "bird", "embed": Encoder()},
        {"known": BIRDS[:2]},
        {"label": "earlier"},
        {"label": "number", "positive": 1},
    ],
    ids=["keywords", "description", "embedded", "known", "labels", "numbers"],
)
def test_every_start_leads_to_relevant_rows(tmp_path, start):
    earlier = DATA["truth"].replace("fish", "other").where(DATA.index.isin(BIRDS[:2] + FISH[:2]))
    data = DATA.assign(earlier=earlier, number=earlier.map({"bird": 1, "other": 0}))
    review = search(tmp_path, data, **start)
    assert len(set(read(review, 10)) & set(BIRDS)) >= 8


def test_from_nothing_the_first_rows_are_random_and_the_labels_in_the_file_are_not_read(tmp_path):
    data = DATA.sort_values("truth", ignore_index=True).assign(label=lambda rows: rows["truth"])
    one, other = (search(tmp_path, data, f"{seed}.tnbreview", seed=seed) for seed in (0, 1))
    assert one.status().read == 0
    assert one.next(20) != other.next(20)
    assert len(set(one.next(20)) & set(range(20))) < 8
    read_to_the_stop(one)
    status = one.status()
    assert status.found == 20
    assert status.read < status.rows
    assert "You may stop" in status.message
    assert set(one.history()["chosen_by"].dropna()) == {"random", "model"}


def test_a_search_says_which_earlier_labels_it_took_for_rejections(tmp_path):
    review = search(tmp_path, DATA[:3].assign(old=["bird", "no", "maybe"]), label="old")
    assert "'maybe', 'no' all count as 'not bird'" in review.notes[-1]


def test_a_reopened_review_goes_on_as_an_open_one_does(tmp_path):
    kept, closed = (search(tmp_path, DATA, name, known=BIRDS[0]) for name in "ab")
    again = [row for _ in range(4) for row in read(Review.open(closed.path), 20)]
    assert again == read(kept, 80)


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


def test_a_skipped_row_comes_back_before_the_search_may_stop(tmp_path):
    review = search(tmp_path, DATA, known=BIRDS[0])
    (skipped,) = review.next()
    review.skip(skipped)
    while review.next() != [skipped]:
        read(review, 1)
    status = review.status()
    assert (status.can_stop, status.skipped) == (False, 1)
    assert status.unread > 1
    assert "skipped" in status.message
    read_to_the_stop(review)
    assert review.status().found == 20


def test_rejecting_rows_of_ones_own_choice_is_no_reason_to_stop(tmp_path):
    known = DATA["truth"].where(DATA.index.isin(BIRDS[:10] + FISH[:100]))
    review = search(tmp_path, DATA.assign(known=known), label="known")
    for row in FISH[100:]:
        review.label(row, "not bird")
    assert review.status().unread == 10
    assert not review.status().can_stop


def test_a_batch_counts_in_the_order_given_however_it_is_worked_through(tmp_path):
    data = collection((100, 400)).sort_values("truth", ignore_index=True)
    in_turn, by_number, choosy = (search(tmp_path, data, name) for name in "abc")
    batch = in_turn.next(350)
    assert by_number.next(350) == choosy.next(500)[:350] == batch
    for review, rows in [(in_turn, batch), (by_number, sorted(batch)), (choosy, range(70, 460))]:
        for row in rows:
            review.label(row, "bird" if row < 100 else "not bird")
        assert not review.status().can_stop
    assert by_number.status() == in_turn.status()


def test_counts_include_the_duplicates_that_are_not_shown(tmp_path):
    data = pd.concat([DATA, DATA.iloc[BIRDS[:1] * 150]])
    review = search(tmp_path, data)
    for row in review.draw_sample(100):
        review.label(row, answer(review, row))
    assert set(review.table()["chosen_by"].dropna()) == {"sample"}
    _, _, low, high = review.counts().iloc[0]
    assert 150 < low <= 170 <= high < 200


def test_added_rows_start_the_test_again_and_copies_do_not(tmp_path):
    review = search(tmp_path, DATA, known=BIRDS[0], embed=Encoder())
    read_to_the_stop(review)
    with pytest.raises(InputError, match="Pass `embed`"):
        review.add(DATA[:5])
    assert review.add(DATA[:5], embed=Encoder()) == range(150, 155)
    assert review.status().can_stop
    more = collection((2, 2), seed=5).assign(extra="x")
    added = Review.open(review.path).add(more, embed=Encoder())
    assert not review.status().can_stop
    assert set(review.next(2)) == {added[row] for row in rows_of(more, "bird")}
    read_to_the_stop(review)
    assert review.status().found == 22
    assert "after 1 addition of" in review.record()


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


def test_counts_come_from_a_random_sample_and_from_nothing_else(tmp_path):
    data = collection((60, 340))
    review = search(tmp_path, data, known=rows_of(data, "bird")[0])
    read(review, 15)
    with pytest.raises(InputError, match="needs a random sample"):
        review.counts()
    sample = review.draw_sample(40)
    with pytest.raises(InputError, match=f"Label row {sample[0]},"):
        review.counts()
    assert read(review, 40) == sample
    wide = review.counts().set_index("class")
    more = review.draw_sample(100)
    assert read(review, 100) == more
    narrow = review.counts().set_index("class")
    for counts in (wide, narrow):
        assert counts["ci_low"]["bird"] <= 60 <= counts["ci_high"]["bird"]
        assert counts["count"].sum() == 400
    assert np.ptp(narrow.loc["bird"]) < np.ptp(wide.loc["bird"]) / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Pass `find`"),
        ({"classes": ["a", "A"]}, "different names"),
        ({"find": "a", "classes": ["a", "b"]}, "different jobs"),
        ({"find": " "}, "needs a name"),
        ({"find": "a", "recall": 95}, "such as 0.95"),
        ({"find": "a", "seed": -1}, "whole numbers"),
        ({"find": "a", "known": [150]}, "from 0 to 149"),
        ({"find": "a", "label": "truth"}, "Say which means 'a'"),
        ({"find": "a", "text": None}, "columns of text"),
        ({"classes": ["birds", "fish"], "label": "truth"}, "Did you mean 'birds'"),
        ({"classes": ["a", "b"], "keywords": "words"}, "each class its own words"),
    ],
)
def test_a_bad_start_is_explained_and_leaves_no_file(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        Review.create(tmp_path / "r", DATA, **{"text": "text", **options})
    assert list(tmp_path.iterdir()) == []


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


def test_a_misspelt_keyword_is_blamed_on_the_function_that_was_called(tmp_path):
    with pytest.raises(TypeError, match=r"^Review.create\(\) .* Did you mean 'keywords'"):
        search(tmp_path, DATA, keyword="bird1")
    with pytest.raises(TypeError, match=r"^Review.add\(\) .* Did you mean 'separator'"):
        search(tmp_path, DATA).add(DATA, seperator=";")
    with pytest.raises(TypeError, match=r"^simulate\(\) .* 'encodng'. Did you mean 'encoding'"):
        tnb.simulate(DATA, text="text", encodng="utf-8")
