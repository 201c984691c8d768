"""The learning half of `TextClassifier`, for texts that are counted and embedded already."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from tnb.core.arrays import Floats, Ints
from tnb.core.errors import InputError
from tnb.features.embeddings import embed
from tnb.learning.log_odds import log_odds_against_rest
from tnb.learning.text import ensemble
from tnb.learning.text.chosen_labels import fit_scaling, learn_from_chosen
from tnb.learning.text.collection import Documents, Space, pool_beside, prepare
from tnb.learning.text.neighbours import Graph
from tnb.models.counters import TermVectorizer, documents_of
from tnb.models.labels import UNLABELED
from tnb.models.stored_rule import store_rule, stored_rule


class DocumentClassifier:
    """X is `Documents`. Classes are codes from 0, with -1 for an unlabelled row.

    It is no scikit-learn estimator, so that the commands need not load that library.
    """

    class_shares_: Floats

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {}

    def fit(
        self,
        X: Documents,
        y: Ints,
        described: ensemble.Descriptions | None = None,
        chosen: bool = False,
    ) -> Self:
        documents, is_labelled, self.n_dimensions_ = X, y != UNLABELED, X.vectors.shape[1]
        labelled, codes = documents[is_labelled], y[is_labelled]
        if chosen:
            scaling = fit_scaling(documents)
            if described:
                pool = prepare(documents[~is_labelled], scaling.space)
                labelled, codes, _ = ensemble.with_descriptions(pool, labelled, codes, described)
            model = learn_from_chosen(scaling, labelled, codes)
        else:
            pool = pool_beside(documents[~is_labelled], labelled)
            model = ensemble.learn(pool, labelled, codes, described)
        store_rule(self, model.words)
        self.graph_: list[Any] = list(model.space.graph or ())
        self.embedding_rule_: list[Any] = list(model.embedding or ())
        self.classes_ = np.arange(len(model.words.shares))
        return self

    def word_scores(self, counts: Any) -> Floats:
        """The part of the class scores that comes from the words."""
        return ensemble.score(self._model()._replace(embedding=None), Documents.of_words(counts))

    def class_scores(self, X: Documents) -> Floats:
        """Log-probabilities, up to a constant for each row."""
        if (size := X.vectors.shape[1]) != self.n_dimensions_:
            learnt = f"The model learnt from embeddings of {self.n_dimensions_:,} numbers"
            raise InputError(f"{learnt}, but these have {size:,}.")
        return ensemble.score(self._model(), X)

    def decision_function(self, X: Documents) -> Floats:
        return log_odds_against_rest(self.class_scores(X))

    def _model(self) -> ensemble.Model:
        rule = stored_rule(self)
        space = Space(rule.encoder, Graph(*self.graph_) if self.graph_ else None)
        embedding = ensemble.EmbeddingRule(*self.embedding_rule_) if self.embedding_rule_ else None
        return ensemble.Model(space, rule, embedding)


def describe(
    texts: Iterable[Any], codes: Ints, vectorizer: TermVectorizer, embedder: Any
) -> ensemble.Descriptions | None:
    """The descriptions of classes, read as the documents were."""
    keywords = (", ".join(map(str, x)) if isinstance(x, list | tuple) else x for x in texts)
    if not (given := list(documents_of(keywords))):
        return None
    is_blank = np.array([not text.strip() for text in given])
    if is_blank.sum() > 1:
        raise InputError("Only one class can have an empty description, which stands for the rest.")
    documents = Documents(vectorizer.transform(given), embed(given, embedder))
    return ensemble.Descriptions(documents, codes, is_blank)
