"""Everything that is measured on a method's answers. Only here do test labels come in."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tnb.core.arrays import Floats
from tnb.core.metrics import Bools, breakevens, label_metrics
from tnb.study.experiments.adapters import Outcome
from tnb.study.experiments.design import measure_name, rankings_of

_CALIBRATION_BINS = 10
_SMALLEST_EXPONENT = -290
_POWERS_OF_TEN = 10.0 ** np.arange(309)


class Truth(NamedTuple):
    codes: NDArray[Any]  # whether each document is positive, or else its class
    lengths: Floats  # of the documents; a row for each trial if their pools differ


def measure(
    outcome: Outcome, truth: Truth, rankings: Sequence[str], extras: Sequence[str], digits: int
) -> dict[str, Floats]:
    """One value a trial for each measure that applies to the outcome's method."""
    method, scores, positive = outcome.request.method, outcome.scores, truth.codes
    predicted = outcome.labels.astype(np.bool_, copy=False)
    wanted = rankings_of(method, rankings)
    points = {}
    if "exact" in wanted:
        points["exact"] = breakevens(positive, scores).expected
    if "per-token" in wanted:
        points["per-token"] = breakevens(positive, scores / np.maximum(truth.lengths, 1)).expected
    values = label_metrics(positive, predicted)
    if any(ranking.startswith("printed") for ranking in wanted):
        shown = printed(posteriors(scores), digits)
        for order, value in breakevens(positive, shown)._asdict().items():
            points[f"printed-{order}"] = value
        if "saturated_share" in extras:
            values["saturated_share"] = (shown == 1).mean(axis=1)
        if "closest_recall" in extras:
            values["closest_recall"] = np.array([closest_recall(positive, row) for row in shown])
    if outcome.flips is not None:
        flips = outcome.flips.astype(np.float64)
        values |= {"flips": flips, "any_flip": np.sign(flips)}
    if "called_share" in extras:
        values["called_share"] = predicted.mean(axis=1)
    if "stated_precision" in extras and method.gives_log_odds:
        stated = (posteriors(scores) * predicted).sum(axis=1)
        values["stated_precision"] = stated / np.maximum(predicted.sum(axis=1), 1)
    if "share_error" in extras:
        shares = predicted.mean(axis=1) if outcome.shares is None else outcome.shares
        values["share_error"] = np.abs(shares - positive.mean())
    if "calibration_error" in extras and method.gives_log_odds:
        errors = [calibration_error(positive, row) for row in posteriors(scores)]
        values["calibration_error"] = np.array(errors)
    return {measure_name("breakeven", ranking): points[ranking] for ranking in wanted} | values


def measure_classes(outcome: Outcome, truth: Truth) -> dict[str, Floats]:
    """Accuracy, and the mean F1 of the classes that occur in the test set or the answers."""
    predicted = outcome.labels.astype(np.int64)
    size, macro = int(max(truth.codes.max(), predicted.max())) + 1, []
    for answers in predicted:
        hits = np.bincount(answers[answers == truth.codes], minlength=size)
        either = np.bincount(np.r_[answers, truth.codes], minlength=size)
        macro.append(np.mean(2 * hits[either > 0] / either[either > 0]))
    return {"accuracy": (predicted == truth.codes).mean(axis=1), "macro_f1": np.array(macro)}


def posteriors(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(np.minimum(-log_odds, 700)))


def printed(probabilities: Floats, digits: int) -> Floats:
    """Probabilities as they read after printing to so many significant digits."""
    exponents = np.floor(np.log10(np.maximum(probabilities, 10.0**_SMALLEST_EXPONENT)))
    scale = _POWERS_OF_TEN.take(digits - 1 - exponents.astype(np.intp))
    return np.rint(probabilities * scale) / scale


def closest_recall(positive: Bools, scores: Floats) -> float:
    """Recall at the threshold where precision and recall are closest. Ties are never split."""
    order = np.argsort(-scores)
    ends = np.flatnonzero(np.append(np.diff(scores[order]) != 0, True))
    hits = np.cumsum(positive[order])[ends]
    recall = hits / np.count_nonzero(positive)
    gaps = np.where(hits > 0, np.abs(hits / (ends + 1) - recall), np.inf)
    return float(recall[gaps.argmin()])


def calibration_error(positive: Bools, probabilities: Floats) -> float:
    """The mean gap between stated and observed frequency, over bins of equal width."""
    bins = np.minimum((probabilities * _CALIBRATION_BINS).astype(np.intp), _CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, probabilities - positive)).sum() / len(positive))
