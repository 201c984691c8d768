"""The third step of `classify`: a class and a score for every row."""

from typing import NamedTuple

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.progress import Reporter
from tnb.core.threads import row_blocks
from tnb.core.wording import plural
from tnb.models.fitting import FittedMethod
from tnb.toolkit.classifying.reading import LabelledData
from tnb.toolkit.classifying.training import EncodedRows

_SCORES_PER_BLOCK = 100_000
_LEAST_ROWS_PER_BLOCK = 8192  # enough to share among some threads


class Predictions(NamedTuple):
    """The class and the score of each row."""

    codes: Ints  # a labelled row's own class, and else the best
    scores: Floats  # of the positive class if there is one, and else of the row's class
    margins: Floats  # how far that score is from the best of the other classes


def predict(
    fitted: FittedMethod, rows: EncodedRows, data: LabelledData, reporter: Reporter
) -> Predictions:
    """Return every row's class, score and margin. A labelled row keeps its own class.

    The user is told how many unlabelled texts have no word that could be counted. Rows are scored
    in blocks, since the scores of all classes can be far larger than the input.
    """
    labels = data.labels
    n_rows = len(labels.codes)
    block_size = max(_SCORES_PER_BLOCK // len(labels.classes), _LEAST_ROWS_PER_BLOCK)
    blocks = []
    with reporter.stage("Scoring", n_rows) as advance:
        for block in row_blocks(n_rows, block_size):
            scores = fitted.scores(rows.X[block])
            blocks.append(_predictions_from(scores, labels.codes[block], data.positive))
            advance(len(scores))
    if rows.counted is not None:
        has_no_word = rows.counted.documents.counts.getnnz(axis=1) == 0
        n_guesses = int(np.count_nonzero(has_no_word & (labels.codes < 0)))
        if n_guesses:
            count = plural(n_guesses, "unlabelled row")
            reporter.say(f"No word could be used in {count}; such a prediction is only a guess.")
    return Predictions(
        codes=np.concatenate([block.codes for block in blocks]),
        scores=np.concatenate([block.scores for block in blocks]),
        margins=np.concatenate([block.margins for block in blocks]),
    )


def _predictions_from(scores: Floats, label_codes: Ints, positive: int | None) -> Predictions:
    """Return each row's class, score and margin, from scores as rows by classes.

    A labelled row keeps its class, and any other gets the best. The score is that of `positive`, or
    else of the row's class. `scores` is overwritten.
    """
    codes = np.where(label_codes < 0, scores.argmax(axis=1), label_codes)
    reported_cells = np.arange(len(scores)), codes if positive is None else positive
    reported = scores[reported_cells]
    scores[reported_cells] = -np.inf
    return Predictions(codes=codes, scores=reported, margins=np.abs(reported - scores.max(axis=1)))
