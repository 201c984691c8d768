"""One linear SVM for each view of the features and each class, with standardised scores."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, Ints, SparseRows
from tnb.core.threads import in_threads, row_blocks
from tnb.kernels.fewlabel.machines import apply_machines, fit_machines

COST = 4.0
EPOCHS = 8
GUESSED_EPOCHS = 3
NO_FOLD = -1
_MACHINES_PER_BATCH = 96


class View(NamedTuple):
    """Some features, each trusted by the gap between its class means to the power `selectivity`."""

    columns: slice
    selectivity: int


class Examples(NamedTuple):
    columns: Ints  # the features in use
    labelled: Any  # CSR, with those columns only
    codes: Ints
    views: list[View]
    pool: Any  # CSC, with all columns
    pool_mean: Floats
    guessed_weight: float = 30.0  # all guessed rows together count as this many labelled ones


class Rules(NamedTuple):
    """Linear scores. The last two axes of each array are views and classes."""

    weights: Floats
    intercepts: Floats
    pool: Floats  # the scores of the pool's rows


def assign_folds(codes: Ints) -> Ints:
    """Stratified folds. The only example of a class cannot be held out, and gets NO_FOLD."""
    folds = np.empty_like(codes)
    folds[np.argsort(codes, kind="stable")] = np.arange(len(codes)) % (17 if len(codes) < 50 else 5)
    folds[np.bincount(codes)[codes] == 1] = NO_FOLD
    return folds


def cross_validate(examples: Examples) -> tuple[Rules, Floats]:
    """Rules from the labelled rows, and each such row's scores by rules that never saw it."""
    no_guesses = np.zeros((0, examples.codes.max() + 1))
    return _fit(examples, assign_folds(examples.codes), examples.labelled, no_guesses)


def self_train(examples: Examples, unlabelled: Any, probabilities: Floats) -> Rules:
    """Rules from the labelled rows and some unlabelled ones, under their predicted labels."""
    rows = sparse.vstack([examples.labelled, unlabelled], format="csr")
    return _fit(examples, np.full_like(examples.codes, NO_FOLD), rows, probabilities)[0]


def _fit(examples: Examples, folds: Ints, rows: Any, guesses: Floats) -> tuple[Rules, Floats]:
    columns, labelled, codes, views, pool, pool_mean, _ = examples
    # Scores are standardised over the pool, unless it is the smaller of the two.
    over_pool = pool.shape[0] >= len(codes)
    centre = pool_mean[columns] if over_pool else np.asarray(labelled.mean(axis=0)).ravel()
    targets = np.arange(guesses.shape[1]) if guesses.shape[1] > 2 else np.array([1])
    # The last column leaves no row out, and is the one that NO_FOLD selects.
    included = folds[:, None] != np.arange(folds.max() + 2)
    step = max(_MACHINES_PER_BATCH // (included.shape[1] * len(views)), 1)
    weights = np.empty((labelled.shape[1], len(views), len(targets)))
    held_out = np.empty((len(codes), len(views), len(targets)))

    def fit_batch(batch: slice) -> None:
        machines = _solve(examples, included, rows, guesses[:, targets[batch]], targets[batch])
        flat = machines.reshape(len(machines), np.prod(machines.shape[1:])).astype(np.float64)
        scores = (labelled @ flat - centre @ flat).reshape(len(codes), *machines.shape[1:])
        held_out[..., batch] = scores[np.arange(len(codes)), :, folds]
        weights[..., batch] = machines[:, :, -1]

    in_threads(fit_batch, row_blocks(len(targets), step))
    held_out[folds == NO_FOLD] /= 2  # scores of rows that were trained on flatter them
    flat = weights.reshape(len(weights), held_out[0].size)
    intercepts = -centre @ flat
    of_pool = apply_machines(pool, columns, flat) + intercepts
    of_reference = of_pool if over_pool else labelled @ flat + intercepts
    variance = np.einsum("ij,ij->j", of_reference, of_reference) / len(of_reference)
    spread = np.sqrt(variance.reshape(len(views), -1).mean(axis=1, keepdims=True))
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    shape = held_out.shape[1:]
    parts = weights, intercepts.reshape(shape), of_pool.reshape(-1, *shape)
    return Rules(*(_by_class(part, scale) for part in parts)), _by_class(held_out, scale)


def _by_class(scores: Floats, scale: Floats) -> Floats:
    """Scale each view. With two classes, the one machine's score is split between them."""
    if scores.shape[-1] > 1:
        return scores * scale
    half = scores[..., 0] * (scale[:, 0] / 2)
    return np.stack([-half, half], axis=-1)


def _solve(examples: Examples, included: Any, rows: Any, guesses: Floats, targets: Ints) -> Any:
    """Weights by feature, view, fold and target class."""
    positive = (examples.codes[:, None] == targets)[:, None, :]
    included = included[:, :, None]
    variances = _prior_variances(examples, included & positive, included & ~positive)
    n_labelled, n_rows = len(examples.codes), rows.shape[0]
    signs = np.empty((n_rows, *variances.shape[1:]), np.float32)
    costs = np.empty_like(signs)
    signs[:n_labelled] = 2 * positive[:, None] - 1
    costs[:n_labelled] = COST * included[:, None]
    certainty = (2 * guesses - 1)[:, None, None]
    signs[n_labelled:] = np.where(certainty > 0, 1, -1)
    costs[n_labelled:] = COST * examples.guessed_weight / max(len(guesses), 1) * certainty**2
    visits = np.repeat([EPOCHS, GUESSED_EPOCHS], [n_labelled, len(guesses)])
    order = np.random.default_rng(0).permutation(np.repeat(np.arange(n_rows), visits))
    machines = fit_machines(
        SparseRows.from_csr(rows),
        signs.reshape(n_rows, -1),
        costs.reshape(n_rows, -1),
        variances.reshape(len(variances), signs[0].size),
        order,
    )
    return machines.reshape(variances.shape)


def _prior_variances(examples: Examples, inside: Any, outside: Any) -> Any:
    """By feature, view, fold and class; scaled so that rows have a mean squared length of one."""
    labelled, n_features = examples.labelled, examples.labelled.shape[1]
    contrast = inside / inside.sum(axis=0) - outside / outside.sum(axis=0)
    gaps = np.abs(labelled.T @ contrast.reshape(len(contrast), -1))
    squares = np.bincount(labelled.indices, labelled.data**2, n_features) / len(contrast)
    variances = np.zeros((n_features, len(examples.views), gaps.shape[1]), np.float32)
    for index, (columns, selectivity) in enumerate(examples.views):
        trust = gaps[columns] ** selectivity
        variances[columns, index] = trust / (squares[columns] @ trust + 1e-12)
    return variances.reshape(*variances.shape[:2], *contrast.shape[1:])
