import numpy as np
import pytest
from buscarpy import calculate_h0
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from tnb.review.stopping.hypergeometric import ReadingOrder, weigh_evidence
from tnb.study.experiments.reviews.stop import RANKERS, made_up_search, stops_by_rule


@pytest.mark.parametrize("recall", [0.95, 0.8])
@pytest.mark.parametrize("ranker", RANKERS)
def test_the_probability_is_buscarpys(ranker, recall):
    in_order = made_up_search(RANKERS[ranker], 70, np.random.default_rng(0))
    ends = np.arange(400, 1980, 120)
    ours = weigh_evidence(ReadingOrder(in_order, in_order | True, 2000), recall, ends)
    theirs = np.array([calculate_h0(in_order[:end] * 1, 2000, recall) for end in ends])
    assert (theirs < 0.3).any()
    assert np.minimum(ours.p_value, 0.3) == pytest.approx(np.minimum(theirs, 0.3), rel=1e-6)
    assert (ours.can_stop <= (theirs < 0.05)).all()
    assert ranker != "good" or (ours.can_stop == (theirs < 0.05)).all()


@given(
    st.lists(st.tuples(st.booleans(), st.booleans()), max_size=25),
    st.integers(1, 4),
    st.integers(0, 25),
)
def test_it_is_the_least_over_all_runs_since_rows_were_added(read, unread, restart):
    is_relevant, is_drawn = np.array(read, bool).reshape(-1, 2).T
    restart, n_rows = min(restart, len(read)), len(read) + unread
    missed, least = is_relevant.sum() * 10 // 9 - is_relevant.sum() + 1, 1
    for start in range(restart, len(read)) if missed <= unread else ():
        seen, draws = is_relevant[start:].sum(), (is_relevant | is_drawn)[start:].sum()
        least = min(least, hypergeom.cdf(seen, n_rows - start, seen + missed, draws))
    reading = ReadingOrder(is_relevant, is_drawn, n_rows, restart)
    (ours,) = weigh_evidence(reading, 0.9, np.array([len(read)])).p_value
    assert min(ours, 0.4) == pytest.approx(min(least, 0.4) if missed <= unread else 0)


@pytest.mark.parametrize("n_relevant", [3, 300])
def test_a_useless_ranker_seldom_stops_early(n_relevant):
    random, early = np.random.default_rng(0), {"review": 0, "plain": 0}
    for _ in range(300):
        in_order = made_up_search(RANKERS["useless"], n_relevant, random)
        stops = stops_by_rule(in_order, 0.95)
        for rule in early:
            early[rule] += in_order[: stops[rule].argmax() + 1].sum() < 0.95 * n_relevant
    assert early["review"] <= 15
    assert early["review"] < early["plain"]
