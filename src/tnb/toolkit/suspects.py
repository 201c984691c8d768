"""The given labels that are most likely wrong, judged by fits that did not see them."""

import numpy as np

from tnb.core.errors import InputError
from tnb.core.messages import Option
from tnb.core.progress import Reporter
from tnb.core.wording import plural, quoted
from tnb.io.datasets import Dataset
from tnb.io.labels import Labels
from tnb.learning.fewlabel.views import NO_FOLD, assign_folds
from tnb.models.method import Method
from tnb.toolkit.predictions import Predictions
from tnb.toolkit.refitting import Refitter

_ENOUGH_LABELS_A_CLASS = 10


def check_suspects(labels: Labels) -> None:
    if np.count_nonzero(labels.sizes) < 2 or labels.sizes.max() < 2:
        problem = " needs labels of two classes, and two or more of one of them."
        raise InputError(Option("suspects"), problem)


def find_suspects(
    method: Method, data: Dataset, labels: Labels, found: Predictions, most: int, to: Reporter
) -> list[int]:
    """The rows, most doubtful first. `found` gets their held-out class and their label's score."""
    labelled = np.flatnonzero(labels.codes >= 0)
    present, given = np.unique(labels.codes[labelled], return_inverse=True)
    codes, folds = labels.codes.copy(), assign_folds(given)
    codes[labelled] = given
    categorical = None if data.texts else list(data.categories)
    refitter = Refitter(method, data.X, codes, categorical, as_labelled=True)
    numbers, leads = np.unique(folds[folds != NO_FOLD]), np.zeros(len(codes))
    with to.stage("Checking the labels", len(numbers)) as advance:
        for fold in numbers:
            hidden = labelled[folds == fold]
            scores = refitter.scores(labelled[folds != fold], hidden)
            found.codes[hidden] = present[scores.argmax(axis=1)]
            found.scores[hidden] = scores[np.arange(len(hidden)), codes[hidden]]
            leads[hidden] = scores.max(axis=1) - found.scores[hidden]
            advance(1)
    judged = labelled[folds != NO_FOLD]
    if lone := [labels.classes[code] for code in labels.codes[labelled[folds == NO_FOLD]]]:
        to.say(f"The only label of a class cannot be checked: {quoted(lone)}.")
    disputed = int(np.count_nonzero(leads))
    to.say(
        f"Fits that left them out disagree with {disputed:,} of {plural(len(judged), 'label')}. "
        "Those come first; correct any that are wrong in the input.",
        kind="status",
    )
    if disputed and len(judged) < _ENOUGH_LABELS_A_CLASS * len(present):
        to.say("With so few labels a class, a right label is often disputed too.")
    return list(judged[np.lexsort([found.scores[judged], leads[judged] == 0])[:most]])
