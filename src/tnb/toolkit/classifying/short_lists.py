"""The fourth step of `classify`: choose the rows of a short list, if one was asked for."""

import numpy as np

from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted
from tnb.learning.choosing import best_rows, uncertain_rows
from tnb.learning.doubtful_labels import CheckedLabel, rank_by_doubt
from tnb.models.method import Method
from tnb.models.refitting import refitter_for
from tnb.toolkit.classifying.options import ClassifyOptions
from tnb.toolkit.classifying.predicting import Predictions
from tnb.toolkit.classifying.reading import LabelledData
from tnb.toolkit.classifying.training import EncodedRows

_ENOUGH_LABELS_A_CLASS = 10


def choose_rows(
    options: ClassifyOptions,
    method: Method,
    rows: EncodedRows,
    data: LabelledData,
    predictions: Predictions,
    reporter: Reporter,
) -> tuple[list[int] | None, Predictions]:
    """Return the rows for `top`, `uncertain` or `suspects` in order, and all rows' predictions.

    The rows are None if no such option is set. For `suspects`, each checked row's prediction is
    replaced by that of a fit without its label. If the output is to be written over a filled-in
    list, the rows labelled there are appended.
    """
    wanted = options.rows
    is_unlabelled = data.labels.codes < 0
    if wanted.top:
        chosen = best_rows(predictions.scores, is_unlabelled, wanted.top)
    elif wanted.uncertain:
        features = rows.X if rows.counted is None else rows.counted.documents.counts
        chosen = uncertain_rows(features, predictions.margins, is_unlabelled, wanted.uncertain)
    elif wanted.suspects:
        checked = _check_labels(method, rows, data, reporter)
        chosen = [label.row for label in checked[: wanted.suspects]]
        predictions = _with_held_out_predictions(predictions, checked)
    else:
        return None, predictions
    if data.renewed_rows:
        chosen = list(dict.fromkeys([*chosen, *data.renewed_rows]))
        message = f"The labelled rows of {options.output.table} stay in it, below the new ones."
        reporter.say(message, kind="status")
    return chosen, predictions


def _check_labels(
    method: Method, rows: EncodedRows, data: LabelledData, reporter: Reporter
) -> list[CheckedLabel]:
    """Return the labels, the most doubtful first, as judged by fits that left each one out.

    The only label of a class is not checked. The user is told how many labels the fits dispute.
    """
    labels = data.labels
    labelled_rows = np.flatnonzero(labels.codes >= 0)
    codes = labels.codes[labelled_rows]
    # A class that is only described has no label, and takes no part.
    classes, dense_codes = np.unique(codes, return_inverse=True)
    codes_to_fit = labels.codes.copy()
    codes_to_fit[labelled_rows] = dense_codes
    categorical = None if data.dataset.texts else list(data.dataset.categories)
    refitter = refitter_for(method, rows.X, codes_to_fit, categorical)
    checked = rank_by_doubt(labelled_rows, codes, refitter.held_out_scores(reporter))

    lone_classes = [labels.classes[code] for code in np.flatnonzero(labels.sizes == 1)]
    if lone_classes:
        reporter.say(f"The only label of a class cannot be checked: {quoted(lone_classes)}.")
    n_disputed = sum(label.is_disputed for label in checked)
    reporter.say(
        f"{refitter.describe_held_out_fits()} that left them out disagree with {n_disputed:,} of "
        f"{plural(len(checked), 'label')}. Those come first; correct any that are wrong in the "
        "input.",
        kind="status",
    )
    if n_disputed and len(checked) < _ENOUGH_LABELS_A_CLASS * len(classes):
        reporter.say("With so few labels a class, a right label is often disputed too.")
    return checked


def _with_held_out_predictions(
    predictions: Predictions, checked: list[CheckedLabel]
) -> Predictions:
    """Return a copy of the predictions, in which checked rows have the results of held-out fits.

    Such a row's class is the one predicted without its label, and its score is that of its label.
    """
    codes = predictions.codes.copy()
    scores = predictions.scores.copy()
    for label in checked:
        codes[label.row] = label.guess
        scores[label.row] = label.score
    return predictions._replace(codes=codes, scores=scores)
