"""The text classifier: views of a document's words, and of its embedding, blended by the labels."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from tnb.core.arrays import Floats, Ints, Singles
from tnb.core.threads import one_blas_thread, row_blocks
from tnb.learning.fewlabel import ensemble as words
from tnb.learning.fewlabel.views import Examples, Rules, self_train
from tnb.learning.text.collection import Documents, Space, TextPool
from tnb.learning.text.contrast import fit_contrast
from tnb.learning.text.kernel_ridge import landmarks_of, ridge_scores
from tnb.learning.text.neighbours import joined
from tnb.learning.text.seeds import find_seeds, seeds_wanted
from tnb.learning.text.trust import Scores, trusted_blend
from tnb.learning.text.views import machine_views, marker_view, ridge_view

GUESSED_WEIGHT = 100.0
PLAIN_WEIGHTS = (2.0, 1.0, 0.0)  # by selectivity: singling out words takes evidence
CONTRAST_WEIGHT = 0.2
CONTRAST_LABEL_WEIGHT = 3.0
_ROWS_PER_BLOCK = 20_000


class Descriptions(NamedTuple):
    documents: Documents
    codes: Ints
    is_blank: Any  # such a class is whatever the others are not


class EmbeddingRule(NamedTuple):
    landmarks: Singles  # views by rows by dimensions
    weights: Floats  # views by rows by classes
    contrast: Floats  # dimensions by classes
    intercepts: Floats


class Model(NamedTuple):
    space: Space
    words: words.BlendedRule
    embedding: EmbeddingRule | None


@one_blas_thread()
def learn(
    pool: TextPool, labelled: Documents, codes: Ints, described: Descriptions | None = None
) -> Model:
    """`codes` number the classes from 0. Each must have a labelled row or a description."""
    given_share = 1.0
    if described is not None:
        labelled, codes, given_share = with_descriptions(pool, labelled, codes, described)
    examples = words.examples_of(pool.words, labelled.counts, codes)
    machines = [*examples.views, examples.views[0]._replace(selectivity=2)]
    examples = examples._replace(views=machines, guessed_weight=GUESSED_WEIGHT)
    plain = np.array([*(PLAIN_WEIGHTS[view.selectivity] for view in machines), 0.0])
    views = pool.space.views(labelled.vectors)
    rules, scores = _first_fit(examples, pool, views)
    blend, trust = trusted_blend(scores, codes, plain, given_share)
    first = np.einsum("rvk,v->rk", scores.pool, blend.weights)
    guesses = softmax(first + blend.offsets + np.log(blend.shares), axis=1)
    del scores  # rows by views by classes, and by far the largest array

    trainees = pool.words.trainee_features[:, examples.columns]
    retrained = self_train(examples, trainees, guesses[pool.words.trainees])
    weights, embedding_weights = np.split(blend.weights, [len(plain)])
    of_words = _side_by_side([retrained, rules[1]])
    by_words = words.blended(
        pool.space.encoder, examples.columns, of_words, blend._replace(weights=weights)
    )
    if not len(views):
        return Model(pool.space, by_words, None)

    ridges = _side_by_side(rules[2:])
    n_classes, strength = len(blend.shares), trust * CONTRAST_WEIGHT
    contrast, offsets = np.zeros((views.shape[2], n_classes)), np.zeros(n_classes)
    # Every view sets a class against the rest, which with two classes is that contrast already.
    if n_classes > 2:
        known = CONTRAST_LABEL_WEIGHT * np.eye(n_classes)[codes]
        rows = np.concatenate([joined(views), joined(pool.views)])
        contrast, offsets = fit_contrast(rows, np.concatenate([known, guesses]))
    by_embedding = EmbeddingRule(
        np.stack(list(map(landmarks_of, views))),
        np.einsum("rvk,v->vrk", ridges.weights, embedding_weights, order="C"),
        strength * contrast,
        embedding_weights @ ridges.intercepts + strength * offsets,
    )
    return Model(pool.space, by_words, by_embedding)


def score(model: Model, documents: Documents) -> Floats:
    """Class scores of any rows: log-probabilities, up to a constant for each row."""
    scores = words.score(model.words, documents.counts)
    for block in row_blocks(len(scores), _ROWS_PER_BLOCK) if model.embedding else ():
        scores[block] += _embedding_scores(model, model.space.views(documents.vectors[block]))
    return scores


def score_pool(model: Model, pool: TextPool) -> Floats:
    """`score` for the pool's rows, reusing their features where the pool has them."""
    if pool.views.shape[1] < len(pool.documents):
        return score(model, pool.documents)
    scores = words.score_pool(model.words, pool.words)
    return scores + _embedding_scores(model, pool.views) if model.embedding else scores


@one_blas_thread()
def _embedding_scores(model: Model, views: Singles) -> Floats:
    assert model.embedding
    landmarks, weights, contrast, intercepts = model.embedding
    scores = joined(views) @ contrast + intercepts
    return np.asarray(sum(map(ridge_scores, views, landmarks, weights), scores))


def _first_fit(examples: Examples, pool: TextPool, views: Singles) -> tuple[list[Rules], Scores]:
    """The rules of the SVMs, the markers and each embedding view, and the scores of them all."""
    fits = [machine_views(examples), marker_view(examples, pool.space.encoder)]
    for labelled, unlabelled in zip(views, pool.views, strict=True):
        fits.append(ridge_view(labelled, examples.codes, unlabelled))
    each = ((fit.held_out, fit.own, fit.rules.pool) for fit in fits)
    scores = Scores(*(np.concatenate(parts, axis=1) for parts in zip(*each, strict=True)))
    return [fit.rules._replace(pool=np.empty(0)) for fit in fits], scores


def _side_by_side(rules: Sequence[Rules]) -> Rules:
    weights, intercepts, _ = zip(*rules, strict=True)
    return Rules(np.concatenate(weights, axis=1), np.concatenate(intercepts), np.empty(0))


@one_blas_thread()
def with_descriptions(
    pool: TextPool, labelled: Documents, codes: Ints, described: Descriptions
) -> tuple[Documents, Ints, float]:
    """The rows to learn from, their classes, and the least share of a class's that are labelled.

    A description counts as one labelled row, and brings seeds while its class has few labels.
    """
    counts = np.bincount(codes, minlength=described.codes.max() + 1)
    needed = ~described.is_blank | (counts[described.codes] == 0)
    rows, classes = labelled + described.documents[needed], np.r_[codes, described.codes[needed]]
    wanted = seeds_wanted(counts)
    if wanted[described.codes].any() and len(pool.documents):
        is_rest = np.isin(np.arange(len(counts)), described.codes[described.is_blank])
        seeds, seed_classes = find_seeds(pool, rows, classes, wanted, is_rest)
        rows, classes = rows + pool.sample[seeds], np.r_[classes, seed_classes]
    return rows, classes, float(np.min(counts / np.bincount(classes)))
