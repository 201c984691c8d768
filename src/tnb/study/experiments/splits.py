"""The post's experiment: Gaussian classifiers over random splits of a numeric table."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from tnb.core.arrays import Floats
from tnb.core.metrics import Bools, label_metrics
from tnb.kernels.near_zero_variance import kept_columns
from tnb.learning.gaussian.splits import POST_MIN_VARIANCE, joint_log_densities, resubstitution
from tnb.models.method import LOG_OFFSET, Method
from tnb.study.corpora.corpus import NumericTable
from tnb.study.experiments.records import Record, write_records
from tnb.study.experiments.sampling import TooFewDocumentsError
from tnb.study.seeds import generator

_MOST_REDRAWS = 1000


def draw_splits(table: NumericTable, name: str, splits: int, test_share: float, seed: int) -> Bools:
    """Splits by rows: true for a test row. A split that could not be scored is drawn again."""
    masks = []
    for split in range(splits):
        random = generator(seed, name, "split", split)
        for _ in range(_MOST_REDRAWS):
            is_test = random.random(len(table.positive)) < test_share
            training = np.bincount(table.positive[~is_test], minlength=2)
            if training.min() >= 2 and table.positive[is_test].any():
                break
        else:
            raise TooFewDocumentsError("a class has too few rows to split")
        masks.append(is_test)
    return np.array(masks)


class SplitModels:
    """The fast path takes its kernel, and the variant `_product`, from the method's name."""

    def __init__(self, table: NumericTable, tests: Bools, min_variance: float) -> None:
        self.min_variance = min_variance
        self.values, self.codes, self.tests = table.values, table.positive.astype(np.int64), tests

    @cached_property
    def filtered(self) -> Bools:
        return kept_columns(self.values, self.tests)

    def predict(self, method: Method) -> list[Bools]:
        if method.fast_path is None:
            return [self._by_estimator(method, is_test) for is_test in self.tests]
        joints = self._joint_densities(method)
        # Without logarithms, densities that are too small all become 0, and the first class wins.
        scores = map(np.exp, joints) if method.name.endswith("_product") else joints
        return [rows[:, 1] > rows[:, 0] for rows in scores]

    def columns(self, method: Method) -> list[int]:
        """How many columns the model keeps in each split."""
        every = np.ones((len(self.tests), self.values.shape[1]), np.bool_)
        kept = self.filtered if method.preparation == "nzv" else every
        usable = self._varying if method.fast_path and "lda" not in method.name else every
        return list(map(int, (kept & usable).sum(axis=1)))

    @cached_property
    def _varying(self) -> Bools:
        def least_variance(is_test: Bools) -> Floats:
            classes = (self.values[~is_test & (self.codes == code)] for code in (0, 1))
            return np.minimum(*(rows.var(axis=0, ddof=1) for rows in classes))

        return np.array([least_variance(is_test) >= self.min_variance for is_test in self.tests])

    def _joint_densities(self, method: Method) -> list[Floats]:
        kind = method.name.partition("_")[0]
        values = np.log(self.values + LOG_OFFSET) if method.preparation == "log" else self.values
        if method.is_oracle:
            # Trained on every row, test rows included: its lead measures overfitting.
            split = resubstitution(values, self.codes)
            (joint,) = joint_log_densities(*split, [kind], None, self.min_variance)[kind]
            return [joint[is_test] for is_test in self.tests]
        columns = self.filtered if method.preparation == "nzv" else None
        split = values, self.codes, self.tests
        return joint_log_densities(*split, [kind], columns, self.min_variance)[kind]

    def _by_estimator(self, method: Method, is_test: Bools) -> Bools:
        from tnb.models.fitting import FittedMethod  # scikit-learn is slow to load

        fitted = FittedMethod.fit(method, self.values, np.where(is_test, -1, self.codes))
        return fitted.scores(self.values[is_test])[:, 1] > 0


def run_splits(
    table: NumericTable, name: str, splits: Any, methods: list[Method], seed: int, *paths: str
) -> None:
    """`splits` is that section of the config. `paths` are those of the results and the draws."""
    results: list[Record]
    try:
        tests = draw_splits(table, name, splits["count"], splits["test_share"], seed)
    except TooFewDocumentsError as reason:
        tests = np.empty(0, np.bool_)
        results = [{"model": method.name, "skipped": str(reason)} for method in methods]
    else:
        # The post's rule depends on a column's unit, so it is not imposed on other tables.
        least = POST_MIN_VARIANCE if name == "spambase" else 0.0
        found: list[list[Record]] = [[] for _ in methods]
        for encoded, some in _encoded(table, tests):
            fitter = SplitModels(encoded, some, least)
            for records, method in zip(found, methods, strict=True):
                records += _records(fitter, method, len(records))
        results = [row for records in found for row in _skipped(records) or records]
    write_records(paths[0], results, ("model", "split", "columns", "f1", "skipped"))
    ids = (" ".join(map(str, table.ids[is_test].tolist())) for is_test in tests)
    draws = [{"split": split, "test_ids": text} for split, text in enumerate(ids)]
    write_records(paths[1], draws, ("split", "test_ids"))


def _encoded(table: NumericTable, tests: Bools) -> Iterator[tuple[NumericTable, Bools]]:
    """Plain numbers, and the splits that they are for. Each split's training rows fill its gaps."""
    if not table.categorical and not np.isnan(table.values).any():
        yield table, tests
        return
    from tnb.models.table_encoder import TableEncoder  # scikit-learn is slow to load

    for is_test in tests:
        encoder = TableEncoder(table.categorical).fit(table.values[~is_test])
        yield table._replace(values=encoder.transform(table.values)), is_test[np.newaxis]


def _skipped(records: list[Record]) -> list[Record]:
    return [record for record in records if "skipped" in record][:1]


def _records(fitter: SplitModels, method: Method, first_split: int) -> Iterator[Record]:
    if method.preparation == "log" and fitter.values.min() <= -LOG_OFFSET:
        yield {"model": method.name, "skipped": "a negative value has no logarithm"}
        return
    outcomes = zip(fitter.tests, fitter.predict(method), fitter.columns(method), strict=True)
    for split, (is_test, predicted, columns) in enumerate(outcomes, first_split):
        positive = fitter.codes[is_test] == 1
        about = {"model": method.name, "split": split, "columns": columns}
        shares = {"positive_share": positive.mean(), "test_share": is_test.mean()}
        yield about | shares | label_metrics(positive, predicted)
