"""The loops that turn each class's counts into the weights of multinomial naive Bayes."""

import numpy as np

from tnb.core.arrays import Bools, Floats, Ints
from tnb.kernels.bayes.counting import WordCounts
from tnb.kernels.jit import kernel, subroutine

_WORDS_PER_TILE = 128


@kernel
def fill_log_table(alpha: float, log_table: Floats) -> None:
    """Set `log_table[count]` to log(alpha + count), for every count that the table has room for."""
    for count in range(len(log_table)):
        log_table[count] = np.log(alpha + count)


@subroutine
def smoothed_log(count: float, alpha: float) -> float:
    """Return log(alpha + count), taking a negative count as 0."""
    # Moving fractional counts in and out of a class can leave a trace below zero.
    return np.log(alpha + (count if count > 0 else 0.0))


@kernel
def fill_log_odds(
    words: WordCounts,
    tokens: Floats,
    documents: Floats,
    known: Bools,
    n_known: Ints,
    trainable: Bools,
    alpha: float,
    log_table: Floats,
    shifts: Floats,
    weights: Floats,
    bias: Floats,
) -> None:
    """Set the `weights` and `bias` of each trainable trial to naive Bayes's log-odds.

    A word's weight is log P(word | class) - log P(word | class 0), or 0 if it is not `known`, and
    `weights` is interleaved as in `lanes`. Logarithms are looked up in `log_table` unless that is
    empty. `shifts`, shaped as `bias`, is scratch space for the part that all words share.
    """
    n_trials, n_classes, n_words = words.shape
    n_lanes = weights.shape[2]
    for trial in range(n_trials):
        if not trainable[trial]:
            continue
        smoothing_mass = alpha * n_known[trial]
        for code in range(1, n_classes):
            log_tokens_in_zero = smoothed_log(tokens[trial, 0], smoothing_mass)
            log_tokens_in_class = smoothed_log(tokens[trial, code], smoothing_mass)
            shifts[trial, code - 1] = log_tokens_in_zero - log_tokens_in_class
            bias[trial, code - 1] = np.log(documents[trial, code] / documents[trial, 0])
    # A tile of weights stays in the fastest cache while each lane is written into it.
    for start in range(0, n_words, _WORDS_PER_TILE):
        stop = start + _WORDS_PER_TILE if start + _WORDS_PER_TILE < n_words else n_words
        for trial in range(n_trials):
            if not trainable[trial]:
                continue
            for code in range(1, n_classes):
                vector = trial * (n_classes - 1) + code - 1
                block = np.uint64(vector // n_lanes)
                lane = np.uint64(vector % n_lanes)
                shift = shifts[trial, code - 1]
                # Two loops, because a call to log, even one never made, slows the first by half.
                if len(log_table):
                    for word in range(np.uint64(start), np.uint64(stop)):
                        weight = 0.0
                        if known[trial, word]:
                            log_in_class = log_table[np.uint32(words[trial, code, word])]
                            log_in_zero = log_table[np.uint32(words[trial, 0, word])]
                            weight = log_in_class - log_in_zero + shift
                        weights[block, word, lane] = weight
                else:
                    for word in range(np.uint64(start), np.uint64(stop)):
                        weight = 0.0
                        if known[trial, word]:
                            log_in_class = smoothed_log(words[trial, code, word], alpha)
                            log_in_zero = smoothed_log(words[trial, 0, word], alpha)
                            weight = log_in_class - log_in_zero + shift
                        weights[block, word, lane] = weight
