"""What a review's model can say for itself: its reasons, and the labels that it doubts."""

from dataclasses import dataclass

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.features.terms import count_function_words
from tnb.learning.ridge import Features, LeastSquares
from tnb.learning.text.chosen_labels import PENALTY, evening_weights
from tnb.review.finding import RELEVANT
from tnb.review.guidance import Guide
from tnb.review.journal import Journal
from tnb.review.marking import Marker

MOST_WORDS = 6
_LEAST_PART = 0.15  # of the strongest word's effect
LEAST_LABELS = 3  # of a class; without one of two, a class is hardly known


@dataclass(frozen=True)
class Reasons:
    about: str  # the class that is sought, or else the one that is guessed
    words_for: list[str]
    words_against: list[str]
    nearest: int | None  # of the rows labelled with that class


@dataclass(frozen=True)
class Suspect:
    row: int
    label: str
    guess: str


def reasons_for(journal: Journal, guide: Guide, marker: Marker, row: int) -> Reasons | None:
    state, learner, text = journal.log.state, guide.learner, journal.rows.texts[row]
    if (opinion := guide.about(state, row)) is None:
        return None
    code = RELEVANT if journal.settings.find else int(opinion.scores.argmax())
    own, spelling = learner.features.take([guide.places(row)]), marker.spellings(text)
    columns, values = own.sparse.indices, own.sparse.data
    is_word = (columns >= count_function_words(learner.terms)) & (columns < len(learner.terms))
    effects = values * opinion.weights[columns, code] * is_word
    least = _LEAST_PART * np.abs(effects).max(initial=1e-9)

    def strongest(pulls: Floats) -> list[str]:
        best = [at for at in np.argsort(-pulls, kind="stable")[:MOST_WORDS] if pulls[at] > least]
        return [spelling.get(term := learner.terms[columns[at]], term) for at in best]

    rows, codes = state.labelled()
    rows = rows[(codes == code) & (rows != row)]
    nearest = _nearest(own, learner.features.take(guide.places(rows)), rows)
    return Reasons(state.classes[code], strongest(effects), strongest(-effects), nearest)


def doubted_labels(journal: Journal, guide: Guide) -> list[Suspect]:
    """Those for which a fit to all the other labels gives another class, the surest first."""
    classes, (rows, codes) = journal.log.state.classes, journal.log.state.labelled()
    if len(np.unique(codes)) < 2:
        return []
    solver, each = LeastSquares(guide.learner.features, PENALTY), np.arange(len(rows))
    weights = evening_weights(codes, 1)
    _, scores = solver.fit_holding_out(guide.places(rows), codes, len(classes), weights)
    sizes = np.bincount(codes, minlength=len(classes))
    scores[:, sizes == 0] = -np.inf
    leads = (scores.max(axis=1) - scores[each, codes]) * (sizes[codes] >= LEAST_LABELS)
    return [
        Suspect(int(rows[at]), classes[codes[at]], classes[scores[at].argmax()])
        for at in np.argsort(-leads, kind="stable")[: np.count_nonzero(leads)]
    ]


def _nearest(own: Features, others: Features, rows: Ints) -> int | None:
    products = (others.sparse @ own.sparse.T).toarray().ravel() + others.dense @ own.dense[0]
    squares = np.ravel(others.sparse.power(2).sum(axis=1)) + np.square(others.dense).sum(axis=1)
    nearness = products / np.sqrt(np.maximum(squares, 1e-12))
    return int(rows[nearness.argmax()]) if nearness.max(initial=0) > 0 else None
