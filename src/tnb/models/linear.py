"""What the two SVMs share: tf-idf rows, and hyperplanes that set a class against the rest."""

import numpy as np
from scipy import sparse

from tnb.core.arrays import Floats, SparseRows
from tnb.learning.svm import margins
from tnb.learning.tfidf import inverse_document_frequency, tfidf
from tnb.models.base import TransductiveClassifier

# Fewer unlabelled rows say too little about how rare a word is, so all rows are counted.
MIN_ROWS_FOR_IDF = 50


def fit_idf(unlabelled: SparseRows, all_counts: sparse.csr_matrix) -> Floats:
    """Return each word's inverse document frequency among the unlabelled rows.

    If those are fewer than `MIN_ROWS_FOR_IDF`, all rows are counted.
    """
    if unlabelled.n_rows >= MIN_ROWS_FOR_IDF:
        return inverse_document_frequency(unlabelled)
    return inverse_document_frequency(SparseRows.from_csr(all_counts))


class LinearTextClassifier(TransductiveClassifier):
    """Base class with one hyperplane for two classes, or else one for each against the rest."""

    idf_: Floats | None

    def _positive_codes(self) -> range:
        """Return the codes of the classes that get a hyperplane: of two, only the second does."""
        n_classes = len(self.classes_)
        return range(1, 2) if n_classes == 2 else range(n_classes)

    def _store_planes(self, planes: list[Floats]) -> None:
        """Set `coef_` and `intercept_` from hyperplanes: arrays that end with the intercept."""
        stacked = np.array(planes)
        self.coef_ = stacked[:, :-1].copy()
        self.intercept_ = stacked[:, -1].copy()

    def _score_counts(self, counts: sparse.csr_matrix) -> Floats:
        """Return margins as rows by classes. The first of two classes always scores 0."""
        scores = self._margins(self._apply_tfidf(SparseRows.from_csr(counts)))
        if len(self.classes_) == 2:
            return np.hstack([np.zeros_like(scores), scores])
        return scores

    def _apply_tfidf(self, counts: SparseRows) -> SparseRows:
        """Return counts as log-tf-idf rows of length one, or unchanged if `idf_` is None."""
        return counts if self.idf_ is None else tfidf(counts, self.idf_)

    def _margins(self, rows: SparseRows) -> Floats:
        """Return the margins of rows that are weighted already, as rows by hyperplanes."""
        by_plane = [
            margins(rows, np.append(weights, intercept))
            for weights, intercept in zip(self.coef_, self.intercept_, strict=True)
        ]
        return np.column_stack(by_plane)
