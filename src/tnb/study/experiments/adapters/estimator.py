"""Any method with no fast path, a user's included: its estimator is fitted once for each trial."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from tnb.core.arrays import Floats, Ints
from tnb.models.labels import UNLABELED
from tnb.models.method import Method
from tnb.models.outside import needs_dense_input, seeded
from tnb.study.experiments.adapters import FitError, Outcome, Pool, Request, Trials
from tnb.study.seeds import mixed_places


def run(trials: Trials, requests: Sequence[Request]) -> Iterator[Outcome]:
    pool = trials.pool
    # Many files are sorted by class, so in their own order the rows would give labels away.
    order = np.argsort(mixed_places(len(pool.counts.indptr) - 1)[pool.rows])
    back = np.argsort(order)
    for index, (rows, codes) in enumerate(zip(trials.rows, trials.codes, strict=True)):
        trial = trials.first + index
        for request in requests:
            try:
                scores, predicted = _answers(request, pool, rows, codes, pool.rows[order], trial)
            except (Exception, SystemExit) as error:
                raise FitError(request.method.name, trial) from error
            yield Outcome(request, index, scores[None, back], predicted[None, back])


def _answers(
    request: Request, pool: Pool, rows: Ints, codes: Ints, test: Ints, trial: int
) -> tuple[Floats, Ints]:
    method, classes = request.method, np.unique(codes)
    settings = {axis: getattr(request.cell, axis) for axis in method.axes}
    estimator = seeded(method.build(**settings), trial)
    if method.unlabeled:
        rows, codes = np.r_[rows, test], np.r_[codes, np.full(len(test), UNLABELED)]
    X, X_test = _features(method, pool, rows, test)
    if method.input in ("counts", "tfidf") and needs_dense_input(estimator):
        X, X_test = X.toarray(), X_test.toarray()
    estimator.fit(X, codes.copy())
    predicted = _one_for_each(estimator.predict(X_test), "predict", len(test))
    if strangers := set(predicted.tolist()) - set(classes.tolist()):
        advice = " It took the mark of unlabelled rows for a class." * (UNLABELED in strangers)
        raise ValueError(f"predict gave {strangers.pop()!r}, which is no class.{advice}")
    if len(classes) > 2:
        return np.zeros(len(test)), predicted.astype(np.int64)
    return _scores(estimator, X_test, predicted), predicted.astype(np.bool_)


def _features(method: Method, pool: Pool, rows: Ints, test: Ints) -> tuple[Any, Any]:
    """What a vectoriser would give that was fitted to the same rows as the estimator."""
    if method.input == "text":
        texts = pool.corpus.texts
        return [texts[row] for row in rows], [texts[row] for row in test]
    if method.input == "embeddings":
        return pool.corpus.vectors[rows], pool.corpus.vectors[test]
    X = pool.corpus_matrix[rows]
    words = np.flatnonzero(X.getnnz(axis=0))
    X, X_test = X[:, words], pool.corpus_matrix[test][:, words]
    if method.input == "counts":
        return X, X_test
    weigh = TfidfTransformer(sublinear_tf=True).fit(X).transform
    return weigh(X), weigh(X_test)


def _scores(estimator: Any, X: Any, predicted: Ints) -> Floats:
    """The finest score of the positive class that the estimator has."""
    offered = ("decision_function", "predict_log_proba", "predict_proba")
    name = next((name for name in offered if hasattr(estimator, name)), None)
    if name is None:
        return predicted.astype(np.float64)
    with np.errstate(divide="ignore"):
        values = np.asarray(getattr(estimator, name)(X), dtype=np.float64)
    if values.shape[1:] == (2,):
        values = values[:, 1] if name == "predict_proba" else values[:, 1] - values[:, 0]
    if np.isnan(values).any():
        raise ValueError(f"{name} gave NaN for {np.isnan(values).sum()} test rows.")
    return _one_for_each(values, name, len(predicted))


def _one_for_each(answer: Any, name: str, n_rows: int) -> Any:
    values = np.asarray(answer)
    if values.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(f"{name} gave the shape {values.shape} for {n_rows} test rows.")
    return values.ravel()
