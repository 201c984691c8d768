import numpy as np

from tnb.learning.fewlabel import features


def test_word_features_follow_their_formula(subjects, featurizer):
    X = subjects[0].toarray()
    documents, lengths = (X > 0).sum(axis=0), X.sum(axis=1, keepdims=True)
    idf = 1 + np.log((1 + len(X)) / (1 + documents))
    weights = idf * np.sqrt((1 + X.sum(axis=0)) / (1 + documents))
    expected = weights * X / (X + 1.6 * (0.25 + 0.75 * lengths / lengths.mean()))
    np.testing.assert_allclose(
        features.featurize(featurizer, subjects[0])[:, :80].toarray(), expected
    )
