"""The few-label classifier: linear SVMs on several views of a document, blended by the labels.

`prepare` does all that needs no labels. `classify` is then cheap to repeat.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError, check_choice
from tnb.core.threads import in_threads, one_blas_thread, row_blocks
from tnb.kernels.fewlabel.machines import apply_machines
from tnb.learning.fewlabel.blend import Blend, fit_blend
from tnb.learning.fewlabel.features import Encoder, encode, fit_encoder, sample_rows
from tnb.learning.fewlabel.views import Examples, Rules, View, cross_validate, self_train

PARTS = {
    "words": "the view on words alone",
    "keywords": "the view on words and clusters together",
    "clusters": "the soft clusters of the pool, as features",
    "blend": "view weights fitted to the labels, in place of equal ones",
    "self-training": "the second fit, which adds pool rows under their predicted labels",
    "shares": "estimated class shares, in place of those of the labels",
}
SELF_TRAINING_ROWS = 1000
_ROWS_PER_BLOCK = 2048


class Collection(NamedTuple):
    """The unlabelled rows, and all that can be worked out from them alone."""

    counts: Any
    encoder: Encoder
    sample: Any  # CSC features of all the rows, or of a sample if they are very many
    mean: Floats  # of each feature
    trainees: Ints  # the rows of the sample that self-training uses
    trainee_features: Any  # CSR


class BlendedRule(NamedTuple):
    """A linear rule on some of an encoder's features."""

    encoder: Encoder
    known: Any  # whether each word occurs in the pool or in a labelled row
    columns: Ints
    weights: Floats  # those columns by classes
    intercepts: Floats
    shares: Floats


def prepare(pool: Any, encoder: Encoder | None = None) -> Collection:
    """Study the unlabelled rows, a CSR matrix of counts, unless an encoder is given."""
    encoder = fit_encoder(pool) if encoder is None else encoder
    sample = encode(encoder, sample_rows(pool))
    trainees = np.random.default_rng(0).permutation(sample.shape[0])[:SELF_TRAINING_ROWS]
    mean = np.asarray(sample.sum(axis=0)).ravel() / max(sample.shape[0], 1)
    return Collection(pool, encoder, sample.tocsc(), mean, trainees, sample[trainees])


def classify(
    collection: Collection, labelled: Any, codes: Ints, n_classes: int, without: str = ""
) -> tuple[Floats, Floats]:
    """Class scores of the pool's rows, and the estimated share of each class among them.

    Scores are log-probabilities up to a constant for each row. `codes` number the classes from 0,
    and each must occur. `without` names one of PARTS to leave out.
    """
    model = learn(collection, labelled, codes, n_classes, without)
    return score_pool(model, collection), model.shares


@one_blas_thread()
def learn(
    collection: Collection, labelled: Any, codes: Ints, n_classes: int, without: str = ""
) -> BlendedRule:
    """The rule that `classify` applies to the pool, which can score any other row too."""
    check_choice("without", without, ["", *PARTS])
    codes = np.asarray(codes, dtype=np.int64)
    if not np.array_equal(np.unique(codes), np.arange(n_classes)):
        raise InputError(f"Each of the {n_classes} classes needs a labelled row.")
    if collection.counts.shape[0] < len(codes):
        # So small a pool says less about the words than the labelled rows do.
        everything = sparse.vstack([collection.counts, labelled], format="csr")
        collection = prepare(collection.counts, fit_encoder(everything))
    examples = examples_of(collection, labelled, codes, without)
    columns = examples.columns
    rules, held_out = cross_validate(examples)
    blend = fit_blend(held_out, codes, rules.pool, fixed_weights=without == "blend")
    shares = np.bincount(codes) / len(codes) if without == "shares" else blend.shares
    if without != "self-training":
        first = np.tensordot(rules.pool[collection.trainees], blend.weights, (1, 0))
        guesses = softmax(first + blend.offsets + np.log(blend.shares), axis=1)
        rules = self_train(examples, collection.trainee_features[:, columns], guesses)
    return blended(collection.encoder, columns, rules, blend._replace(shares=shares))


def examples_of(collection: Collection, labelled: Any, codes: Ints, without: str = "") -> Examples:
    features = encode(collection.encoder, labelled)
    columns = np.flatnonzero(np.bincount(features.indices))
    views = _views(collection.encoder, columns, without)
    return Examples(columns, features[:, columns], codes, views, collection.sample, collection.mean)


def blended(encoder: Encoder, columns: Ints, rules: Rules, blend: Blend) -> BlendedRule:
    weights = np.tensordot(rules.weights, blend.weights, (1, 0))
    intercepts = blend.weights @ rules.intercepts + blend.offsets + np.log(blend.shares)
    known = encoder.seen.copy()
    known[columns[columns < len(known)]] = True
    return BlendedRule(encoder, known, columns, weights, intercepts, blend.shares)


def score(model: BlendedRule, counts: Any) -> Floats:
    """Class scores of any rows."""

    def of_block(rows: slice) -> Floats:
        block = counts[rows]
        return _apply(model, block, encode(model.encoder, block))

    return np.concatenate(in_threads(of_block, row_blocks(counts.shape[0], _ROWS_PER_BLOCK)))


def score_pool(model: BlendedRule, collection: Collection) -> Floats:
    """`score` for the pool's rows, reusing their features where the collection has them."""
    whole = collection.sample.shape[0] == collection.counts.shape[0]
    if whole and model.encoder.clusterings is collection.encoder.clusterings:
        return _apply(model, collection.counts, collection.sample)
    return score(model, collection.counts)


def _apply(model: BlendedRule, counts: Any, features: Any) -> Floats:
    scores = apply_machines(features.tocsc(), model.columns, model.weights) + model.intercepts
    scores[counts @ model.known == 0] = np.log(model.shares)
    return scores


def _views(encoder: Encoder, columns: Ints, without: str) -> list[View]:
    n_words = len(encoder.word_weights)
    bounds = n_words + encoder.clusterings.bounds
    words, middle = np.searchsorted(columns, [n_words, bounds[len(bounds) // 2]])
    end = words if without == "clusters" else len(columns)
    views = [
        ("words", View(slice(0, words), selectivity=0)),
        ("keywords", View(slice(0, end), selectivity=2)),
    ]
    if end > words:
        broad, narrow = slice(words, middle), slice(middle, end)
        views += [("clusters", View(scale, selectivity=1)) for scale in (broad, narrow)]
    return [view for part, view in views if part != without]
