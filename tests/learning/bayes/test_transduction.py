import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from plain_bayes import figure_2, made_up_task
from scipy import sparse

from tnb.core.arrays import SparseRows
from tnb.kernels.bayes.task import gather_task
from tnb.learning.bayes.transduction import Options, Transduction

seeds = st.integers(0, 10_000)


def run_trials(train, codes, pool, choices, options):
    counts = SparseRows.from_csr(sparse.csr_matrix(np.vstack([pool, train])))
    task = gather_task(counts, np.arange(len(pool)), len(pool) + np.arange(len(train)))
    state = Transduction(task, len(pool) + choices, codes[choices], 2, options)
    for _ in range(3):
        state.advance()
    return state.scores


@given(seeds, st.sampled_from([0.0, 1.0]))
def test_trials_side_by_side_equal_trials_alone_to_the_bit(seed, weight):
    train, codes, pool = made_up_task(seed, n_labelled=40, spread=0.1)
    choices = np.arange(11)[:, None] * 3 + np.arange(5)
    options = Options(train_weight=weight)
    alone = [run_trials(train, codes, pool, choice[None], options)[0] for choice in choices]
    np.testing.assert_array_equal(run_trials(train, codes, pool, choices, options), alone)


def test_a_shared_vocabulary_smooths_over_the_words_of_both_sets():
    train, codes, pool = made_up_task(1, n_words=200)
    choices, options = np.arange(len(train))[None], Options(shared_vocabulary=True)
    expected = figure_2(train, codes, pool, 3, vocabulary=train.sum(0) + pool.sum(0) > 0)
    ours = run_trials(train, codes, pool, choices, options)[0, 0]
    np.testing.assert_allclose(ours, expected[:, 1] - expected[:, 0], atol=1e-9)
