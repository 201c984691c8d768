import pandas as pd
import pytest
from paths import EXAMPLES
from reviewing import answer, collection, rows_of, search, sorting
from stand_ins import Encoder

import tnb
from tnb import Review


@pytest.mark.parametrize(
    ("make", "about_a_fish"),
    [(search, ("bird", False, True)), (sorting, ("fish", True, False))],
)
def test_the_reasons_are_the_rows_own_telling_words(tmp_path, make, about_a_fish):
    fillers = [f"common filler{row % 7}" for row in range(40)]
    texts = [
        f"{filler} {'feathers' if row % 2 else 'scales'}" for row, filler in enumerate(fillers)
    ]
    data = pd.DataFrame(
        {
            "text": [f"{text} n{row}" for row, text in enumerate(texts)],
            "truth": ["fish", "bird"] * 20,
        }
    )
    review = make(tmp_path, data)
    assert (review.reasons(39), review.guesses(39)) == (None, [])
    for row in range(14):
        review.label(row, answer(review, row))
    reasons = review.reasons(39)
    assert (reasons.about, reasons.words_for[0], reasons.nearest) == ("bird", "feathers", 11)
    assert review.guesses(39)[0] == "bird" != review.guesses(38)[0]
    fish = review.reasons(38)
    assert (fish.about, "scales" in fish.words_for, "scales" in fish.words_against) == about_a_fish
    assert (fish.nearest, fish.nearest_label) == (10, review.classes[1])


@pytest.mark.parametrize("make", [search, sorting])
def test_a_slip_is_the_most_doubted_label(tmp_path, make):
    review = make(tmp_path, data := collection((40, 40)))
    assert review.suspects() == []
    for row in range(len(data)):
        review.label(row, answer(review, row))
    review.change(slip := rows_of(data, "bird")[3], review.classes[1])
    first = review.suspects()[0]
    assert (first.row, first.label, first.guess) == (slip, review.classes[1], "bird")


TICKETS = pd.read_csv(EXAMPLES / "tickets.csv")
TOPICS_OF_TICKETS = ["billing", "delivery", "login"]


@pytest.mark.parametrize("embed", [False, Encoder()], ids=["words", "embedded"])
@pytest.mark.parametrize(
    "task",
    [{"classes": TOPICS_OF_TICKETS, "describe": {"login": "password"}}, {"find": "delivery"}],
    ids=["sorting", "search"],
)
def test_the_nearest_row_of_every_ticket_is_the_one_that_classify_names(tmp_path, task, embed):
    columns = {"text": "message", "label": "topic", "embed": embed}
    explained = tnb.classify(TICKETS, explain=True, **columns).table
    review = Review.create(tmp_path / "r", TICKETS, **columns, **task)
    assert explained["nearest_text"].notna().sum() > 20
    for row, nearest_text in enumerate(explained["nearest_text"]):
        reasons = review.reasons(row)
        if pd.isna(nearest_text):
            assert (reasons.nearest, reasons.nearest_label) == (None, None)
        else:
            assert TICKETS["message"][reasons.nearest] == nearest_text
            assert reasons.nearest_label == review.entry(reasons.nearest).label


def test_a_sorting_doubts_the_labels_that_head_the_list_of_classify(tmp_path):
    labels = TICKETS["answer"].copy()
    slips = [labels.eq(topic).idxmax() for topic in TOPICS_OF_TICKETS]
    labels[slips] = ["delivery", "login", "billing"]
    tickets = TICKETS.assign(topic=labels)
    listed = tnb.classify(tickets, text="message", label="topic", suspects=len(tickets)).table
    review = Review.create(tmp_path / "r", TICKETS, "message", classes=TOPICS_OF_TICKETS)
    for row in reversed(range(len(tickets))):  # the order of reading must not matter
        review.label(row, labels[row])
    suspects = [(suspect.row, suspect.guess) for suspect in review.suspects()]
    disputed = listed[listed["predicted"] != listed["topic"]]
    assert suspects == list(disputed["predicted"].items())
    assert set(slips) <= {row for row, _ in suspects}
