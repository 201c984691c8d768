"""Run the post's experiment: Gaussian classifiers over random splits of a numeric table."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from tnb.core.arrays import Bools, Floats
from tnb.core.metrics import label_metrics
from tnb.learning.gaussian.splits import POST_MIN_VARIANCE, joint_log_densities, resubstitution
from tnb.learning.near_zero_variance import kept_columns
from tnb.models.method import LOG_OFFSET, Method
from tnb.study.corpora.corpus import NumericTable
from tnb.study.experiments.design import SplitsSection
from tnb.study.experiments.records import SkippedModel, SplitDraw, SplitResult, write_records
from tnb.study.experiments.sampling import TooFewDocumentsError
from tnb.study.seeds import generator

_RESULT_COLUMNS = ("model", "split", "columns", "f1", "skipped")
_DRAW_COLUMNS = ("split", "test_ids")
_MOST_REDRAWS = 1000
# A class with fewer training rows has no variance.
_LEAST_TRAINING_ROWS = 2


def run_splits(
    table: NumericTable,
    name: str,
    splits: SplitsSection,
    methods: list[Method],
    seed: int,
    results_path: str | Path,
    draws_path: str | Path,
) -> None:
    """Score each method on random splits of a numeric table, and write two CSV files.

    One has a row for each method and split, or a single row with the reason for a method that
    cannot run. The other lists each split's test rows. On the table "spambase" only, QDA and naive
    Bayes drop the columns that hardly vary in a class, as the post does.
    """
    results: Sequence[SplitResult | SkippedModel]
    try:
        test_masks = draw_splits(table, name, splits["count"], splits["test_share"], seed)
    except TooFewDocumentsError as reason:
        test_masks = np.empty(0, np.bool_)
        results = [SkippedModel(model=method.name, skipped=str(reason)) for method in methods]
    else:
        # The post's rule depends on a column's unit, so it is not imposed on other tables.
        min_variance = POST_MIN_VARIANCE if name == "spambase" else 0.0
        results = _score_methods(table, test_masks, methods, min_variance)
    write_records(results_path, results, _RESULT_COLUMNS)

    draws = [
        SplitDraw(split=split, test_ids=" ".join(map(str, table.ids[is_test].tolist())))
        for split, is_test in enumerate(test_masks)
    ]
    write_records(draws_path, draws, _DRAW_COLUMNS)


def draw_splits(table: NumericTable, name: str, splits: int, test_share: float, seed: int) -> Bools:
    """Draw random splits of a table, as an array of splits by rows that is true for test rows.

    Each row is a test row with the chance `test_share`. A split is drawn again until it has two
    training rows of each class and a positive test row. If that keeps failing,
    `TooFewDocumentsError` is raised.
    """
    masks = [
        _draw_split(table.positive, test_share, generator(seed, name, "split", split))
        for split in range(splits)
    ]
    return np.array(masks)


def _draw_split(is_positive: Bools, test_share: float, random: np.random.Generator) -> Bools:
    """Return a random mask of test rows, in which each row has the chance `test_share`.

    It is drawn again until it leaves two training rows of each class and has a positive test row.
    If that keeps failing, `TooFewDocumentsError` is raised.
    """
    for _ in range(_MOST_REDRAWS):
        is_test = random.random(len(is_positive)) < test_share
        training_sizes = np.bincount(is_positive[~is_test], minlength=2)
        if training_sizes.min() >= _LEAST_TRAINING_ROWS and is_positive[is_test].any():
            return is_test
    raise TooFewDocumentsError("a class has too few rows to split")


class SplitModels:
    """Fits methods to the training rows of each split of a table, and predicts the test rows.

    A method with the fast path is described by its name. The first part, "lda", "qda" or "gnb",
    is the model, and the ending "_product" asks for densities in place of their logarithms.
    QDA and naive Bayes drop a column whose variance in either class is below `min_variance`.
    """

    def __init__(self, table: NumericTable, test_masks: Bools, min_variance: float) -> None:
        self.values = table.values
        self.codes = table.positive.astype(np.int64)
        self.test_masks = test_masks
        self.min_variance = min_variance

    def predict(self, method: Method) -> list[Bools]:
        """Fit the method to each split, and return for each which test rows it calls positive."""
        if method.fast_path is None:
            return [self._predict_by_estimator(method, is_test) for is_test in self.test_masks]
        scores_by_split = self._joint_log_densities(method)
        if method.name.endswith("_product"):
            # Without logarithms, densities that are too small become 0, and the first class wins.
            scores_by_split = [np.exp(scores) for scores in scores_by_split]
        return [scores[:, 1] > scores[:, 0] for scores in scores_by_split]

    def count_columns(self, method: Method) -> list[int]:
        """Return how many columns the method uses in each split."""
        is_used = np.ones((len(self.test_masks), self.values.shape[1]), np.bool_)
        if method.preparation == "nzv":
            is_used &= self._passes_filter
        if method.fast_path and "lda" not in method.name:
            is_used &= self._varies_in_both_classes
        return is_used.sum(axis=1).tolist()

    @cached_property
    def _passes_filter(self) -> Bools:
        """Whether the near-zero-variance filter keeps each column, as splits by columns."""
        return kept_columns(self.values, self.test_masks)

    @cached_property
    def _varies_in_both_classes(self) -> Bools:
        """Whether a column's variance reaches `min_variance` in both classes' training rows.

        The array is splits by columns.
        """
        masks = []
        for is_test in self.test_masks:
            negatives = self.values[~is_test & (self.codes == 0)]
            positives = self.values[~is_test & (self.codes == 1)]
            variance = np.minimum(negatives.var(axis=0, ddof=1), positives.var(axis=0, ddof=1))
            masks.append(variance >= self.min_variance)
        return np.array(masks)

    def _joint_log_densities(self, method: Method) -> list[Floats]:
        """Fit the Gaussian model, and return each split's log P(class, row), test rows by classes.

        The method may first take logarithms or filter the columns. An oracle is fitted to all rows,
        test rows included, and any other method to the split's training rows.
        """
        model = method.name.partition("_")[0]
        values = np.log(self.values + LOG_OFFSET) if method.preparation == "log" else self.values
        if method.is_oracle:
            # Trained on every row, test rows included: its lead measures overfitting.
            doubled_values, doubled_codes, second_copy = resubstitution(values, self.codes)
            densities = joint_log_densities(
                doubled_values, doubled_codes, second_copy, [model], min_variance=self.min_variance
            )
            (of_every_row,) = densities[model]
            return [of_every_row[is_test] for is_test in self.test_masks]
        densities = joint_log_densities(
            values,
            self.codes,
            self.test_masks,
            [model],
            column_masks=self._passes_filter if method.preparation == "nzv" else None,
            min_variance=self.min_variance,
        )
        return densities[model]

    def _predict_by_estimator(self, method: Method, is_test: Bools) -> Bools:
        """Fit the method's estimator to one split, and return which test rows it calls positive.

        The test rows' labels are hidden from the fit.
        """
        from tnb.models.fitting import FittedMethod  # scikit-learn is slow to load

        training_codes = np.where(is_test, -1, self.codes)
        fitted = FittedMethod.fit(method, self.values, training_codes)
        return fitted.scores(self.values[is_test])[:, 1] > 0


def _score_methods(
    table: NumericTable, test_masks: Bools, methods: Sequence[Method], min_variance: float
) -> list[SplitResult | SkippedModel]:
    """Return a list with each method's result on each split, method by method.

    A method that takes logarithms is skipped if a value is too negative to have one. It then has a
    single record, with that reason.
    """
    results_by_method: dict[Method, list[SplitResult]] = {method: [] for method in methods}
    skipped: dict[Method, SkippedModel] = {}
    for encoded_table, its_test_masks in _encode_for_splits(table, test_masks):
        models = SplitModels(encoded_table, its_test_masks, min_variance)
        for method, results in results_by_method.items():
            if method.preparation == "log" and models.values.min() <= -LOG_OFFSET:
                reason = "a negative value has no logarithm"
                skipped[method] = SkippedModel(model=method.name, skipped=reason)
            else:
                results += _score_method(models, method, first_split=len(results))

    rows: list[SplitResult | SkippedModel] = []
    for method, results in results_by_method.items():
        rows += [skipped[method]] if method in skipped else results
    return rows


def _encode_for_splits(
    table: NumericTable, test_masks: Bools
) -> Iterator[tuple[NumericTable, Bools]]:
    """Yield pairs of the table with no gaps or categories, and the test masks to use it with.

    A table with gaps or categories gives a pair for each split, encoded from that split's training
    rows. Any other table is yielded once as it is, with all the masks.
    """
    if not table.categorical and not np.isnan(table.values).any():
        yield table, test_masks
        return
    from tnb.models.table_encoder import TableEncoder  # scikit-learn is slow to load

    for is_test in test_masks:
        encoder = TableEncoder(table.categorical).fit(table.values[~is_test])
        yield table._replace(values=encoder.transform(table.values)), is_test[np.newaxis]


def _score_method(models: SplitModels, method: Method, first_split: int) -> Iterator[SplitResult]:
    """Yield the method's result on each split that `models` holds, numbered from `first_split`."""
    predictions = models.predict(method)
    column_counts = models.count_columns(method)
    for index, is_test in enumerate(models.test_masks):
        is_positive = models.codes[is_test] == 1
        metrics = label_metrics(is_positive, predictions[index])
        yield SplitResult(
            model=method.name,
            split=first_split + index,
            columns=column_counts[index],
            positive_share=float(is_positive.mean()),
            test_share=float(is_test.mean()),
            precision=float(metrics["precision"]),
            recall=float(metrics["recall"]),
            f1=float(metrics["f1"]),
            accuracy=float(metrics["accuracy"]),
        )
