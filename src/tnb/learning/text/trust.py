"""How far to follow the fitted blend, and what to fall back on.

It misleads where the collection's structure is not the classes', as with sentiment; where both the
labels and the pool are few; and where the examples are guesses or stand alone in their class.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from tnb.core.arrays import Floats, Ints
from tnb.learning.fewlabel.blend import Blend, Prior, fit_blend, information

PRIOR = Prior(precision=7.0, pseudo_count=3.0)
HALF_TRUST_LABELS = 300
# Each pair is a range, over which a fallback goes from all of the weight to none of it.
INFORMATION = (0.15, 0.35)  # nats for each labelled row
INFORMATION_BESIDE_EMBEDDING = (0.25, 0.55)  # whose fallback is stronger, so there is more to prove
SMALL_POOL = (100, 400)
FEW_LABELS_A_CLASS = (8, 30)
GIVEN_SHARE = (0.3, 0.7)  # of a class's examples; the others come from descriptions


class Scores(NamedTuple):
    """Each is rows by views by classes. The views of words come first."""

    held_out: Floats  # of the labelled rows, by rules that never saw them
    own: Floats  # of the same rows, by rules that did
    pool: Floats


def trusted_blend(
    scores: Scores, codes: Ints, plain_words: Floats, given_share: float = 1.0
) -> tuple[Blend, float]:
    """The blend to use, and the trust that it puts in the collection, from 0 to 1."""
    held_out, own, pool = scores
    counts, n_embeddings = np.bincount(codes), held_out.shape[1] - len(plain_words)

    def plain(embedding_part: float, total: float, n_used: int = 1) -> Blend:
        embedding = embedding_part * (np.arange(n_embeddings) < n_used) / max(n_used, 1)
        words = plain_words / plain_words.sum() * (1 - embedding.sum())
        return Blend(total * np.r_[words, embedding], np.zeros(len(counts)), counts / counts.sum())

    unfitted, for_few = plain(0.5, 2, n_embeddings), plain(0.5, 2)
    if (guessed := _fallback(given_share, GIVEN_SHARE)) == 1:
        return unfitted, 1.0
    small = _fallback(len(pool), SMALL_POOL) * _fallback(counts.mean(), FEW_LABELS_A_CLASS)
    if (counts == 1).mean() >= 0.5:
        blend = _between(unfitted, for_few, small)
        return blend._replace(shares=_bounded_shares(blend, held_out, codes, pool)), 1 - small
    blend = fit_blend(held_out, codes, pool, prior=PRIOR)
    gain = information(blend, held_out, codes, pool)
    doubt = _fallback(gain, INFORMATION_BESIDE_EMBEDDING if n_embeddings else INFORMATION)
    doubt *= HALF_TRUST_LABELS / (HALF_TRUST_LABELS + len(codes))
    # Half way between the pool's mean score, which is zero, and the cut that the examples suggest.
    for_few = for_few._replace(
        offsets=-_cuts(np.tensordot(own, for_few.weights, (1, 0)), codes) / 2
    )
    blend = _between(_between(blend, for_few, small), plain(0.8, 1), doubt)
    return _between(blend, unfitted, guessed), (1 - doubt) * (1 - small)


def _fallback(value: float, span: tuple[float, float]) -> float:
    return float(np.interp(value, span, [1, 0]))


def _between(start: Blend, end: Blend, part: float) -> Blend:
    logs = ((blend.weights, blend.offsets, np.log(blend.shares)) for blend in (start, end))
    weights, offsets, shares = ((1 - part) * a + part * b for a, b in zip(*logs, strict=True))
    return Blend(weights, offsets, softmax(shares))


def _cuts(own: Floats, codes: Ints) -> Floats:
    """For each class, the middle between its examples' mean score and the others'."""
    counts = np.bincount(codes)
    inside = np.bincount(codes, own[np.arange(len(codes)), codes])
    return np.asarray(inside / counts + (own.sum(axis=0) - inside) / (len(codes) - counts)) / 2


def _bounded_shares(blend: Blend, held_out: Floats, codes: Ints, pool: Floats) -> Floats:
    """Lone examples cannot be held out, but the other classes show how much room they leave.

    Half of a class scores above its median example, so it is at most twice that part of the pool.
    """
    counts, shares = np.bincount(codes), blend.shares.copy()
    for code in np.flatnonzero(counts > 1):
        median = np.median(held_out[codes == code, :, code] @ blend.weights)
        above = np.count_nonzero(pool[:, :, code] @ blend.weights >= median)
        shares[code] = min(shares[code], 2 * (above + 1) / (len(pool) + 2))
    shares[counts == 1] += (1 - shares.sum()) / np.count_nonzero(counts == 1)
    return shares
