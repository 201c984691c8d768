"""The text classifier's further views, on the scale of the SVMs' views."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints, Singles
from tnb.kernels.fewlabel.machines import apply_machines
from tnb.learning.fewlabel.features import Encoder
from tnb.learning.fewlabel.views import Examples, Rules, cross_validate
from tnb.learning.text.kernel_ridge import fit_ridge, ridge_scores
from tnb.learning.text.markers import fit_markers


class Fitted(NamedTuple):
    rules: Rules
    held_out: Floats  # labelled rows by views by classes
    own: Floats  # the same rows' scores by the rules, which have seen them


def machine_views(examples: Examples) -> Fitted:
    rules, held_out = cross_validate(examples)
    flat = examples.labelled @ rules.weights.reshape(len(rules.weights), rules.intercepts.size)
    return Fitted(rules, held_out, flat.reshape(held_out.shape) + rules.intercepts)


def marker_view(examples: Examples, encoder: Encoder) -> Fitted:
    columns, labelled = examples.columns, examples.labelled
    over_pool = examples.pool.shape[0] >= len(examples.codes)
    n_words = np.searchsorted(columns, len(encoder.word_weights))
    most = encoder.word_weights[columns[:n_words]]
    presence = labelled[:, :n_words]
    presence.data /= most[presence.indices]
    centre = examples.pool_mean[columns] if over_pool else np.asarray(labelled.mean(axis=0)).ravel()
    weights = np.zeros((len(columns), examples.codes.max() + 1))
    weights[:n_words], held_out = fit_markers(presence, examples.codes, centre[:n_words] / most)
    weights[:n_words] /= most[:, None]
    of_pool = apply_machines(examples.pool, columns, weights)
    return _standardised(weights, held_out, labelled @ weights, of_pool)


def ridge_view(labelled: Singles, codes: Ints, pool: Singles) -> Fitted:
    """Its weights are those of `ridge.landmarks_of(labelled)`."""
    over_pool = len(pool) >= len(codes)
    landmarks, weights, held_out = fit_ridge(labelled, codes, pool if over_pool else labelled)
    own, of_pool = (ridge_scores(rows, landmarks, weights) for rows in (labelled, pool))
    return _standardised(weights, held_out, own, of_pool)


def _standardised(weights: Floats, held_out: Floats, own: Floats, of_pool: Floats) -> Fitted:
    """The reference is the pool, unless the labelled rows are more. `held_out` is centred on it."""
    reference = of_pool if len(of_pool) >= len(own) else own
    mean = reference.mean(axis=0)
    centred = reference - mean
    spread = (centred - centred.mean(axis=1, keepdims=True)).std() * (2 if len(mean) == 2 else 1)
    scale = 1 / spread if spread > 1e-6 else 0.0

    def as_view(scores: Floats) -> Floats:
        return np.expand_dims(scale * (scores - scores.mean(axis=-1, keepdims=True)), -2)

    rules = Rules(*map(as_view, (weights, -mean, of_pool - mean)))
    return Fitted(rules, as_view(held_out), as_view(own - mean))
