"""How far to follow the fitted blend, and which blends of fixed weights to fall back on.

The fitted blend misleads where the collection's structure is not the classes', as with sentiment;
where both the labels and the pool are few; and where the examples are guesses or stand alone in
their class.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from tnb.core.arrays import Floats, Ints
from tnb.learning.fewlabel.blend import (
    Blend,
    BlendPrior,
    fit_blend,
    has_mostly_lone_examples,
    information_gain,
)
from tnb.learning.text.views import ViewScores

PRIOR = BlendPrior(weight_precision=7.0, share_pseudo_count=3.0)
HALF_DOUBT_LABELS = 300  # with this many labels, uninformative scores count half as much
# Each pair is a range, over which a fallback goes from all of the weight to none of it.
INFORMATION = (0.15, 0.35)  # nats for each labelled row
INFORMATION_BESIDE_EMBEDDING = (0.25, 0.55)  # whose fallback is stronger, so there is more to prove
SMALL_POOL = (100, 400)
FEW_LABELS_A_CLASS = (8, 30)
LABELLED_SHARE = (0.3, 0.7)  # of a class's examples; the others come from descriptions


class FixedWeights(NamedTuple):
    """How a fallback divides its weight among the views."""

    total: float
    embedding_share: float  # of the total, if there are embeddings; the words get the rest
    uses_all_embedding_views: bool  # or only the row's own embedding


FOR_GUESSED_EXAMPLES = FixedWeights(total=2, embedding_share=0.5, uses_all_embedding_views=True)
FOR_FEW_ROWS = FixedWeights(total=2, embedding_share=0.5, uses_all_embedding_views=False)
FOR_LITTLE_INFORMATION = FixedWeights(total=1, embedding_share=0.8, uses_all_embedding_views=False)


def blend_with_fallbacks(
    scores: ViewScores, codes: Ints, word_view_weights: Floats, labelled_share: float = 1.0
) -> tuple[Blend, float]:
    """Fit the weights of the views, and move them toward fixed ones where the fit may mislead.

    That is where many examples are descriptions or guesses, where both the pool and the labels are
    few, and where the scores say little about the classes. Nothing is fitted if at most 30% of
    some class's examples are labelled rows, or if half of the classes or more have one example.

    Parameters
    ----------
    scores : ViewScores
        Of all views. Those of words come first, and any of embeddings after them.
    codes : array (examples,)
    word_view_weights : array (views of words,)
        Their relative weights in a fallback.
    labelled_share : float, default 1.0
        The least share of any class's examples that are labelled rows, not descriptions or seeds.

    Returns
    -------
    blend : Blend
    reliance : float
        How far the blend relies on the structure of the collection, from 0 to 1.
    """
    class_sizes = np.bincount(codes)
    n_embedding_views = scores.held_out.shape[1] - len(word_view_weights)

    def fallback(weights: FixedWeights) -> Blend:
        """Return the blend with these fixed weights, no offsets and the shares of the examples."""
        return Blend(
            weights=_view_weights(weights, word_view_weights, n_embedding_views),
            offsets=np.zeros(len(class_sizes)),
            shares=class_sizes / class_sizes.sum(),
        )

    # `guessed`, `few_rows` and `doubt` each say from 0 to 1 how far one of the fallbacks applies.
    guessed = _ramp_down(labelled_share, LABELLED_SHARE)
    if guessed == 1:
        return fallback(FOR_GUESSED_EXAMPLES), 1.0

    small_pool = _ramp_down(len(scores.pool), SMALL_POOL)
    few_rows = small_pool * _ramp_down(class_sizes.mean(), FEW_LABELS_A_CLASS)
    if has_mostly_lone_examples(class_sizes):
        blend = _interpolate(fallback(FOR_GUESSED_EXAMPLES), fallback(FOR_FEW_ROWS), few_rows)
        return blend._replace(shares=_capped_shares(blend, scores, codes)), 1 - few_rows

    blend = fit_blend(scores.held_out, codes, scores.pool, prior=PRIOR)
    gain = information_gain(blend, scores.held_out, codes, scores.pool)
    doubt = _ramp_down(gain, INFORMATION_BESIDE_EMBEDDING if n_embedding_views else INFORMATION)
    doubt *= HALF_DOUBT_LABELS / (HALF_DOUBT_LABELS + len(codes))

    for_few_rows = _with_example_thresholds(fallback(FOR_FEW_ROWS), scores.in_sample, codes)
    blend = _interpolate(blend, for_few_rows, few_rows)
    blend = _interpolate(blend, fallback(FOR_LITTLE_INFORMATION), doubt)
    blend = _interpolate(blend, fallback(FOR_GUESSED_EXAMPLES), guessed)
    return blend, (1 - doubt) * (1 - few_rows)


def _view_weights(fixed: FixedWeights, word_view_weights: Floats, n_embedding_views: int) -> Floats:
    """Return a weight for each view of words, and then of embeddings, adding up to `fixed.total`.

    Any embeddings get `fixed.embedding_share` of it: split equally, or all for their first view.
    The words share the rest in proportion to `word_view_weights`.
    """
    n_used = n_embedding_views if fixed.uses_all_embedding_views else 1
    embedding_shares = np.zeros(n_embedding_views)
    embedding_shares[:n_used] = fixed.embedding_share / max(n_used, 1)
    word_shares = word_view_weights / word_view_weights.sum() * (1 - embedding_shares.sum())
    return fixed.total * np.concatenate([word_shares, embedding_shares])


def _ramp_down(value: float, span: tuple[float, float]) -> float:
    """Return 1 for a value below a span, 0 for one above it, and a straight line in between."""
    return float(np.interp(value, span, [1, 0]))


def _interpolate(start: Blend, end: Blend, fraction: float) -> Blend:
    """Return the blend that lies a fraction of the way from one to another.

    The shares are interpolated by their logarithms.
    """
    log_shares = (1 - fraction) * np.log(start.shares) + fraction * np.log(end.shares)
    return Blend(
        weights=(1 - fraction) * start.weights + fraction * end.weights,
        offsets=(1 - fraction) * start.offsets + fraction * end.offsets,
        shares=softmax(log_shares),
    )


def _with_example_thresholds(blend: Blend, in_sample: Floats, codes: Ints) -> Blend:
    """Return a blend whose offsets set each class's score threshold from the examples' scores.

    A class's examples suggest the middle between their mean score and the other examples'. The
    threshold lies half way between that and the pool's mean score, which is zero. `in_sample` has
    the shape (examples, views, classes).
    """
    scores = np.tensordot(in_sample, blend.weights, (1, 0))
    class_sizes = np.bincount(codes)
    sums_inside = np.bincount(codes, scores[np.arange(len(codes)), codes])
    means_inside = sums_inside / class_sizes
    means_outside = (scores.sum(axis=0) - sums_inside) / (len(codes) - class_sizes)
    suggested_thresholds = (means_inside + means_outside) / 2
    return blend._replace(offsets=-suggested_thresholds / 2)


def _capped_shares(blend: Blend, scores: ViewScores, codes: Ints) -> Floats:
    """Return the blend's class shares, with those of the classes that have several examples capped.

    Half of a class scores above its median example, so its cap is twice the part of the pool that
    does. What is freed goes equally to the classes with one example, of which there must be some.
    """
    class_sizes = np.bincount(codes)
    shares = blend.shares.copy()
    for code in np.flatnonzero(class_sizes > 1):
        median_score = np.median(scores.held_out[codes == code, :, code] @ blend.weights)
        n_above = np.count_nonzero(scores.pool[:, :, code] @ blend.weights >= median_score)
        share_above = (n_above + 1) / (len(scores.pool) + 2)  # by Laplace's rule
        shares[code] = min(shares[code], 2 * share_above)
    is_lone = class_sizes == 1
    shares[is_lone] += (1 - shares.sum()) / np.count_nonzero(is_lone)
    return shares
