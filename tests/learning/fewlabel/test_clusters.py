import numpy as np
from scipy.special import softmax
from sklearn.metrics import adjusted_rand_score

from tnb.kernels.fewlabel import mixture_steps
from tnb.learning.fewlabel import clusters


def test_memberships_are_tempered_posteriors(subjects, featurizer):
    words, table, bounds = featurizer.clusterings
    present = subjects[0][:, words].toarray() > 0
    discount = np.maximum(present.sum(axis=1, keepdims=True) / 6, 1) ** -0.7
    scores = np.split(present @ table.astype(float) * discount, bounds[1:-1], axis=1)
    expected = np.hstack([softmax(part, axis=1) for part in scores])
    found = clusters.cluster_memberships(featurizer.clusterings, subjects[0]).toarray()
    np.testing.assert_allclose(found[found > 0], expected[found > 0], rtol=0.03)
    assert expected[found == 0].max() <= mixture_steps.LEAST_MEMBERSHIP + 1e-4
    np.testing.assert_allclose(np.exp(table).sum(axis=0), 1, rtol=1e-4)


def test_a_clustering_recovers_separate_subjects(subjects, featurizer):
    counts, subject = subjects
    found = clusters.cluster_memberships(featurizer.clusterings, counts).toarray()
    clusterings = np.split(found, featurizer.clusterings.bounds[1:-1], axis=1)
    assert max(adjusted_rand_score(subject, part.argmax(axis=1)) for part in clusterings) > 0.7
    for part in clusterings[-clusters.RESTARTS :]:
        assert len(set(zip(part.argmax(axis=1), subject, strict=True))) == len(set(part.argmax(1)))
