"""The default classifier for a few labelled documents among many unlabelled ones."""

from typing import Any

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.learning.fewlabel import ensemble
from tnb.learning.fewlabel.features import Encoder
from tnb.models.base import ProbabilisticClassifier, TransductiveClassifier
from tnb.models.labels import UNLABELED
from tnb.models.stored_rule import store_rule, stored_rule


class FewLabelClassifier(ProbabilisticClassifier, TransductiveClassifier):
    """Linear SVMs on words and on clusters of the unlabelled rows, blended by cross-validation.

    X holds word counts. The labelled rows of a class should be typical of it, but the classes may
    be labelled in any proportion: their shares are estimated.

    Parameters
    ----------
    unlabeled : default -1
        The label that marks an unlabelled row, besides None and NaN.
    warm_start : bool, default False
        Keep the word weights and clusters of the previous fit, which take most of the time. Use
        it to fit other labels, or more of them, to the same collection.

    Attributes
    ----------
    classes_ : the sorted classes.
    transduction_ : a label for every row of X.
    class_shares_ : the estimated share of each class among the unlabelled rows, or the shares of
        the labels if there are no such rows.

    >>> FewLabelClassifier().fit([[3, 0], [0, 3], [2, 1], [1, 2]], [0, 1, -1, -1]).transduction_
    array([0, 1, 0, 1])
    """

    def __init__(self, *, unlabeled: Any = -1, warm_start: bool = False) -> None:
        self.unlabeled = unlabeled
        self.warm_start = warm_start

    def _fit(self, X: Any, codes: Ints) -> Ints:
        labelled = codes != UNLABELED
        collection = ensemble.prepare(X[~labelled], self._reusable_encoder(X.shape[1]))
        model = ensemble.learn(collection, X[labelled], codes[labelled], len(self.classes_))
        store_rule(self, model)
        return ensemble.score_pool(model, collection).argmax(axis=1)

    def _reusable_encoder(self, n_words: int) -> Encoder | None:
        if not (self.warm_start and hasattr(self, "word_weights_")):
            return None
        if n_words != len(self.word_weights_):
            raise InputError(
                f"warm_start needs the {len(self.word_weights_)} columns of the previous fit, "
                f"but X has {n_words}."
            )
        return stored_rule(self).encoder

    def _class_scores(self, X: Any) -> Floats:
        return ensemble.score(stored_rule(self), X)
