import pytest
from reviewing import collection, read, read_to_the_stop, rows_of, search
from stand_ins import Encoder

from tnb import InputError, Review

DATA = collection()
BIRDS = rows_of(DATA, "bird")
FISH = rows_of(DATA, "fish")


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


def test_the_outlook_names_the_very_row_at_which_a_barren_search_stops(tmp_path):
    review = search(tmp_path, DATA, known=rows_of(DATA, "bird")[0], recall=0.8)
    order = [*review.decided(), *read(review, 40)]
    outlook = review.outlook()
    assert outlook.found_at == [
        at for at, row in enumerate(order, 1) if DATA["truth"][row] == "bird"
    ]
    assert 0 < outlook.fewest_more < review.status().unread
    for _ in range(outlook.fewest_more):
        assert not review.status().can_stop
        review.label(review.next()[0], "not bird")
    assert review.status().can_stop and review.outlook().fewest_more == 0
