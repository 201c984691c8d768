"""The learning half of `TextClassifier`, for texts that are counted and embedded already."""

from typing import Any, Self

import numpy as np

from tnb.errors import InputError
from tnb.kernels.review.chosen import fit_scaling, learn_from_chosen
from tnb.kernels.rows import Floats, Ints
from tnb.kernels.text import ensemble
from tnb.kernels.text.collection import Documents, Space, pool_beside, prepare
from tnb.kernels.text.neighbours import Graph
from tnb.models.base import ProbabilisticClassifier
from tnb.models.fewlabel import store_rule, stored_rule
from tnb.models.labels import UNLABELED


class DocumentClassifier(ProbabilisticClassifier):
    """X is `Documents`. Classes are codes from 0, with -1 for an unlabelled row."""

    def fit(
        self,
        X: Documents,
        y: Ints,
        described: ensemble.Descriptions | None = None,
        chosen: bool = False,
    ) -> Self:
        documents, is_labelled = self._validate_X(X, reset=True), y != UNLABELED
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
        self.view_weights_, self.classes_ = model.view_weights, np.arange(len(model.words.shares))
        return self

    def word_scores(self, counts: Any) -> Floats:
        """The part of the class scores that comes from the words."""
        return ensemble.score(self._model()._replace(embedding=None), Documents.of_words(counts))

    def _class_scores(self, X: Documents) -> Floats:
        return ensemble.score(self._model(), X)

    def _model(self) -> ensemble.Model:
        rule = stored_rule(self)
        space = Space(rule.encoder, Graph(*self.graph_) if self.graph_ else None)
        embedding = ensemble.EmbeddingRule(*self.embedding_rule_) if self.embedding_rule_ else None
        return ensemble.Model(space, rule, embedding, self.view_weights_)

    def _validate_X(self, X: Documents, reset: bool) -> Documents:
        size = X.vectors.shape[1]
        if reset:
            self.n_dimensions_ = size
        elif size != self.n_dimensions_:
            learnt = f"The model learnt from embeddings of {self.n_dimensions_:,} numbers"
            raise InputError(f"{learnt}, but these have {size:,}.")
        return X
