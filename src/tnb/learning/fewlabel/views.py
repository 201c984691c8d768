"""One linear SVM for each view of the features and each class, with standardised scores.

A *target* is a class that has machines of its own, which set it against the rest. Every class is a
target, except that two classes need only one.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tnb.core.arrays import Bools, Floats, Ints, Singles, SparseRows
from tnb.core.threads import map_in_threads, row_blocks
from tnb.kernels.fewlabel.machines import apply_machines, fit_machines

COST = 4.0  # of a labelled row's error
# How often the solver visits a labelled row, and a row whose label is a guess.
EPOCHS = 8
GUESSED_EPOCHS = 3
# Below MANY_LABELS there are more folds, so that each fit loses few of its rows.
MANY_LABELS = 50
FOLDS_OF_FEW_LABELS = 17
FOLDS_OF_MANY_LABELS = 5
NO_FOLD = -1
LEAST_SPREAD = 1e-6  # a view whose scores vary less than this gets scores of 0
_MACHINES_PER_BATCH = 96


class SvmView(NamedTuple):
    """Which features the SVMs of one view use, and how much they favour the telling ones.

    A feature's prior variance grows with the gap between its means inside and outside the class,
    to the power `selectivity`. At 0, all features are alike.
    """

    columns: slice  # among the features of `TrainingSet.labelled`
    selectivity: int


class TrainingSet(NamedTuple):
    """What the views are fitted to: the labelled rows, and the pool that standardises scores."""

    columns: Ints  # (features,): those of all features that some labelled row has
    labelled: sparse.csr_matrix  # (labelled rows, features), with those columns only
    codes: Ints  # (labelled rows,)
    views: list[SvmView]
    pool: sparse.csc_matrix  # (pool rows, all features)
    pool_mean: Floats  # (all features,)
    guessed_weight: float = 30.0  # all guessed rows together count as this many labelled ones

    @property
    def n_classes(self) -> int:
        """The number of classes."""
        return int(self.codes.max()) + 1

    @property
    def is_pool_the_reference(self) -> bool:
        """Whether the pool is no smaller than the labelled set, and so standardises scores."""
        return self.pool.shape[0] >= len(self.codes)

    def reference_mean(self) -> Floats:
        """Return the mean of each feature in use: over the pool, or the labelled rows if more."""
        if self.is_pool_the_reference:
            return self.pool_mean[self.columns]
        return np.asarray(self.labelled.mean(axis=0)).ravel()


class ViewRules(NamedTuple):
    """A linear rule for each view and class. A row's scores are `row @ weights + intercepts`."""

    weights: Floats  # (features, views, classes)
    intercepts: Floats  # (views, classes)


class FittedViews(NamedTuple):
    """The rules of some views, and the standardised scores that they give."""

    rules: ViewRules
    held_out: Floats  # (labelled rows, views, classes)
    pool_scores: Floats  # (pool rows, views, classes)


def assign_folds(codes: Ints) -> Ints:
    """Return each labelled row's fold for cross-validation, with each class spread evenly.

    The only example of a class cannot be held out, and gets NO_FOLD.
    """
    n_folds = FOLDS_OF_FEW_LABELS if len(codes) < MANY_LABELS else FOLDS_OF_MANY_LABELS
    rows_by_class = np.argsort(codes, kind="stable")
    folds = np.empty_like(codes)
    folds[rows_by_class] = np.arange(len(codes)) % n_folds
    is_lone = np.bincount(codes)[codes] == 1
    folds[is_lone] = NO_FOLD
    return folds


def cross_validate(training: TrainingSet) -> FittedViews:
    """Fit each view's SVMs, and return their rules, the held-out scores and the pool's scores.

    All are standardised. A labelled row is scored by SVMs that were fitted without its fold. The
    only example of a class cannot be held out, and gets half of its score under the full fit.
    """
    no_guesses = np.zeros((0, training.n_classes))
    return _fit_views(training, assign_folds(training.codes), training.labelled, no_guesses)


def self_train(training: TrainingSet, unlabelled: sparse.csr_matrix, guesses: Floats) -> ViewRules:
    """Return the views' rules, fitted to the labelled rows and to others under guessed labels.

    `unlabelled` has the columns of `training.labelled`. `guesses` are those rows' probabilities, of
    shape (unlabelled rows, classes). A row counts more the surer its guess is, and together they
    count as at most `training.guessed_weight` labelled rows.
    """
    rows = sparse.vstack([training.labelled, unlabelled], format="csr")
    no_folds = np.full_like(training.codes, NO_FOLD)
    return _fit_views(training, no_folds, rows, guesses).rules


def _fit_views(
    training: TrainingSet, folds: Ints, rows: sparse.csr_matrix, guesses: Floats
) -> FittedViews:
    """Fit each view's SVMs to all `rows`, and once more without each fold for held-out scores.

    Returns the standardised rules, held-out scores and scores of the pool. `rows` are the labelled
    rows, followed by one for each row of `guesses`. A labelled row with NO_FOLD gets half of its
    score under the full fit.
    """
    n_labelled, n_features = training.labelled.shape
    n_views = len(training.views)
    targets = np.arange(training.n_classes) if training.n_classes > 2 else np.array([1])
    centre = training.reference_mean()
    # Fit f leaves out fold f. The last fit leaves no row out, and is the one that NO_FOLD selects.
    n_fits = folds.max() + 2
    is_included = folds[:, None] != np.arange(n_fits)
    weights = np.empty((n_features, n_views, len(targets)))
    held_out = np.empty((n_labelled, n_views, len(targets)))

    def fit_batch(batch: slice) -> None:
        """Fill in the weights and the held-out scores for a range of the targets."""
        machines = _fit_svms(training, is_included, rows, guesses, targets[batch])
        grid = machines.shape[1:]  # (views, fits, targets)
        flat_weights = machines.reshape(n_features, np.prod(grid)).astype(np.float64)
        centred_scores = training.labelled @ flat_weights - centre @ flat_weights
        scores_by_fit = centred_scores.reshape(n_labelled, *grid)
        held_out[..., batch] = scores_by_fit[np.arange(n_labelled), :, folds]
        weights[..., batch] = machines[:, :, NO_FOLD]

    targets_per_batch = max(_MACHINES_PER_BATCH // (n_fits * n_views), 1)
    map_in_threads(fit_batch, row_blocks(len(targets), targets_per_batch))
    held_out[folds == NO_FOLD] /= 2  # scores of rows that were trained on flatter them
    return _standardise(training, centre, weights, held_out)


def _standardise(
    training: TrainingSet, centre: Floats, weights: Floats, held_out: Floats
) -> FittedViews:
    """Return SVMs as rules whose scores have mean 0 and, in each view, variance 1.

    The held-out scores and the pool's come with them, on that scale. It holds over the pool, or
    over the labelled rows if they are more, whose mean is `centre` (features,). A view whose scores
    hardly vary gets zeros. `weights` has the shape (features, views, targets). `held_out` (labelled
    rows, views, targets) is centred already.
    """
    n_features, n_views, n_targets = weights.shape
    flat_weights = weights.reshape(n_features, n_views * n_targets)
    intercepts = -centre @ flat_weights
    pool_scores = apply_machines(training.pool, training.columns, flat_weights) + intercepts
    if training.is_pool_the_reference:
        reference_scores = pool_scores
    else:
        reference_scores = training.labelled @ flat_weights + intercepts

    variances = np.einsum("ij,ij->j", reference_scores, reference_scores) / len(reference_scores)
    spreads = np.sqrt(variances.reshape(n_views, n_targets).mean(axis=1, keepdims=True))
    scales = np.divide(1, spreads, out=np.zeros_like(spreads), where=spreads > LEAST_SPREAD)
    return FittedViews(
        rules=ViewRules(
            weights=_scale_for_classes(weights, scales),
            intercepts=_scale_for_classes(intercepts.reshape(n_views, n_targets), scales),
        ),
        held_out=_scale_for_classes(held_out, scales),
        pool_scores=_scale_for_classes(pool_scores.reshape(-1, n_views, n_targets), scales),
    )


def _scale_for_classes(values: Floats, scales: Floats) -> Floats:
    """Multiply values (..., views, targets) by `scales` (views, 1), giving (..., views, classes).

    Two classes have one target between them. Class 1 then gets half of its value, and class 0 minus
    that half.
    """
    if values.shape[-1] > 1:
        return values * scales
    half = values[..., 0] * (scales[:, 0] / 2)
    return np.stack([-half, half], axis=-1)


def _fit_svms(
    training: TrainingSet,
    is_included: Bools,
    rows: sparse.csr_matrix,
    guesses: Floats,
    targets: Ints,
) -> Singles:
    """Fit an SVM for each view, each set of labelled rows and each target class against the rest.

    Returns their weights, of shape (features, views, fits, targets).

    `is_included` (labelled rows, fits) tells which labelled rows each fit uses. All fits use the
    further `rows`, whose class probabilities are `guesses` (further rows, classes).
    """
    n_labelled = len(training.codes)
    n_guessed = len(guesses)
    n_rows = n_labelled + n_guessed
    # These two broadcast to (labelled rows, fits, targets).
    is_positive = (training.codes[:, None] == targets)[:, None, :]
    is_used = is_included[:, :, None]
    variances = _prior_variances(training, is_used & is_positive, is_used & ~is_positive)
    grid = variances.shape[1:]  # (views, fits, targets)

    signs = np.empty((n_rows, *grid), np.float32)
    costs = np.empty_like(signs)
    signs[:n_labelled] = np.where(is_positive[:, None], 1, -1)
    costs[:n_labelled] = np.where(is_used[:, None], COST, 0)
    # From -1 for a row that is surely outside the target to 1 for one that is surely in it.
    certainty = (2 * guesses[:, targets] - 1)[:, None, None]
    signs[n_labelled:] = np.where(certainty > 0, 1, -1)
    costs[n_labelled:] = COST * training.guessed_weight / max(n_guessed, 1) * certainty**2

    n_visits = np.repeat([EPOCHS, GUESSED_EPOCHS], [n_labelled, n_guessed])
    n_machines = np.prod(grid)
    weights = fit_machines(
        rows=SparseRows.from_csr(rows),
        signs=signs.reshape(n_rows, n_machines),
        costs=costs.reshape(n_rows, n_machines),
        variances=variances.reshape(len(variances), n_machines),
        order=np.random.default_rng(0).permutation(np.repeat(np.arange(n_rows), n_visits)),
    )
    return weights.reshape(variances.shape)


def _prior_variances(training: TrainingSet, is_inside: Bools, is_outside: Bools) -> Singles:
    """Return the prior variance of each SVM's weights, of shape (features, views, fits, targets).

    The two masks (labelled rows, fits, targets) select an SVM's positive and negative rows. A
    feature's variance follows the gap between its means in those, to the power of the view's
    selectivity, and is 0 outside the view. Under an SVM's variances, the labelled rows have a mean
    squared length of one.
    """
    labelled = training.labelled
    n_labelled, n_features = labelled.shape
    _, n_fits, n_targets = is_inside.shape
    n_views = len(training.views)
    # A sum with these weights is the mean of the positive rows, less that of the negative ones.
    row_weights = is_inside / is_inside.sum(axis=0) - is_outside / is_outside.sum(axis=0)
    gaps = np.abs(labelled.T @ row_weights.reshape(n_labelled, n_fits * n_targets))
    mean_squares = np.bincount(labelled.indices, labelled.data**2, n_features) / n_labelled

    variances = np.zeros((n_features, n_views, n_fits * n_targets), np.float32)
    for index, view in enumerate(training.views):
        unscaled = gaps[view.columns] ** view.selectivity
        mean_squared_length = mean_squares[view.columns] @ unscaled
        variances[view.columns, index] = unscaled / (mean_squared_length + 1e-12)
    return variances.reshape(n_features, n_views, n_fits, n_targets)
