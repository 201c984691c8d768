"""Run the post's experiment: Gaussian classifiers over random splits of a numeric table."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Bools, Floats
from tnb.core.metrics import label_metrics
from tnb.learning.gaussian.splits import POST_MIN_VARIANCE, joint_log_densities, resubstitution
from tnb.learning.near_zero_variance import kept_columns
from tnb.models.method import LOG_OFFSET, Method
from tnb.study.corpora.corpus import NumericTable
from tnb.study.experiments.design import DEFAULT_SETTING
from tnb.study.experiments.predictions import (
    Answers,
    Fit,
    PredictionWriter,
    check_room_for_predictions,
    writing_predictions,
)
from tnb.study.experiments.records import (
    JobFiles,
    SkippedModel,
    SplitDraw,
    SplitResult,
    TrialTime,
    trial_times,
    write_records,
    write_times,
)
from tnb.study.experiments.sampling import TooFewDocumentsError
from tnb.study.experiments.stopwatch import Stopwatch
from tnb.study.seeds import generator

_EXPERIMENT = "splits"  # its name among the times and predictions
_RESULT_COLUMNS = ("model", "split", "columns", "f1", "skipped")
_DRAW_COLUMNS = ("split", "test_ids")
_MOST_REDRAWS = 1000
# A class with fewer training rows has no variance.
_LEAST_TRAINING_ROWS = 2


class _MethodRun(NamedTuple):
    """What one method gave on the splits so far."""

    results: list[SplitResult]
    stopwatch: Stopwatch


def run_splits(
    table: NumericTable,
    name: str,
    methods: list[Method],
    test_share: float,
    seed: int,
    splits: range,
    files: JobFiles,
) -> None:
    """Score each method on the random splits that have these numbers, and write the CSV files.

    The results have a row for each method and split, or a single row with the reason for a method
    that cannot run. The draws list each split's test rows. On the table "spambase" only, QDA and
    naive Bayes drop the columns that hardly vary in a class, as the post does.
    """
    if files.predictions is not None:
        n_rows = round(len(table.ids) * test_share) * len(methods) * splits.stop
        check_room_for_predictions(n_rows, f"the splits of {name}", files.predictions)
    results: Sequence[SplitResult | SkippedModel]
    with writing_predictions(files.predictions) as predictions:
        try:
            test_masks = draw_splits(table, name, splits.stop, test_share, seed)[splits.start :]
        except TooFewDocumentsError as reason:
            test_masks = np.empty(0, np.bool_)
            results = [SkippedModel(model=method.name, skipped=str(reason)) for method in methods]
            times: list[TrialTime] = []
        else:
            results, times = _score_methods(table, name, test_masks, splits, methods, predictions)
    write_records(files.results, results, _RESULT_COLUMNS)
    write_times(files.times, times)

    draws = [
        SplitDraw(split=split, test_ids=" ".join(map(str, table.ids[is_test].tolist())))
        for split, is_test in enumerate(test_masks, splits.start)
    ]
    write_records(files.draws, draws, _DRAW_COLUMNS)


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
        return [scores > 0 for scores in self.scores(method)]

    def scores(self, method: Method) -> list[Floats]:
        """Fit the method to each split, and return the test rows' margins for positive."""
        if method.fast_path is None:
            return [self._score_by_estimator(method, is_test) for is_test in self.test_masks]
        scores_by_split = self._joint_log_densities(method)
        if method.name.endswith("_product"):
            # Without logarithms, densities that are too small become 0, and the first class wins.
            scores_by_split = [np.exp(scores) for scores in scores_by_split]
        with np.errstate(invalid="ignore"):  # two infinities give NaN, which is not above 0
            return [scores[:, 1] - scores[:, 0] for scores in scores_by_split]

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

    def _score_by_estimator(self, method: Method, is_test: Bools) -> Floats:
        """Fit the method's estimator to one split, and return the test rows' margins for positive.

        The test rows' labels are hidden from the fit.
        """
        from tnb.models.fitting import FittedMethod  # scikit-learn is slow to load

        training_codes = np.where(is_test, -1, self.codes)
        fitted = FittedMethod.fit(method, self.values, training_codes)
        return fitted.scores(self.values[is_test])[:, 1]


def _score_methods(
    table: NumericTable,
    name: str,
    test_masks: Bools,
    splits: range,
    methods: Sequence[Method],
    predictions: PredictionWriter | None,
) -> tuple[list[SplitResult | SkippedModel], list[TrialTime]]:
    """Return each method's result on each split, method by method, and likewise its times.

    A method that takes logarithms is skipped if a value is too negative to have one. It then has a
    single result, with that reason.
    """
    # The post's rule depends on a column's unit, so it is not imposed on other tables.
    min_variance = POST_MIN_VARIANCE if name == "spambase" else 0.0
    topic = table.classes[1]
    runs = {method: _MethodRun([], Stopwatch()) for method in methods}
    skipped: dict[Method, SkippedModel] = {}
    for encoded_table, its_test_masks in _encode_for_splits(table, test_masks):
        models = SplitModels(encoded_table, its_test_masks, min_variance)
        for method, (results, stopwatch) in runs.items():
            if method.preparation == "log" and models.values.min() <= -LOG_OFFSET:
                reason = "a negative value has no logarithm"
                skipped[method] = SkippedModel(model=method.name, skipped=reason)
                continue
            # These have cached nothing, so each method pays for the filter that it needs.
            own_models = SplitModels(encoded_table, its_test_masks, min_variance)
            with stopwatch.running():
                scores = own_models.scores(method)
            first_split = splits.start + len(results)
            results += _score_method(models, method, scores, first_split)
            if predictions is not None:
                for index, is_test in enumerate(its_test_masks):
                    split = first_split + index
                    fit = Fit(name, _EXPERIMENT, DEFAULT_SETTING, topic, split, method.name)
                    predictions.add(fit, _answers(table, is_test, scores[index]))

    rows: list[SplitResult | SkippedModel] = []
    times: list[TrialTime] = []
    for method, (results, stopwatch) in runs.items():
        if method in skipped:
            rows.append(skipped[method])
        else:
            rows += results
            times += trial_times(name, _EXPERIMENT, topic, [method.name], splits, stopwatch.seconds)
    return rows, times


def _answers(table: NumericTable, is_test: Bools, scores: Floats) -> Answers:
    """Return what these scores say of one split's test rows."""
    return Answers(
        ids=table.ids[is_test],
        classes=table.classes,
        true_codes=table.positive[is_test],
        predicted_codes=scores > 0,
        scores=scores,
    )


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


def _score_method(
    models: SplitModels, method: Method, scores: Sequence[Floats], first_split: int
) -> Iterator[SplitResult]:
    """Yield the method's result on each split that `models` holds, numbered from `first_split`."""
    column_counts = models.count_columns(method)
    for index, is_test in enumerate(models.test_masks):
        is_positive = models.codes[is_test] == 1
        metrics = label_metrics(is_positive, scores[index] > 0)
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
