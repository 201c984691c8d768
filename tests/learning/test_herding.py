import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity

from tnb.learning import herding
from tnb.learning.ridge import Features

# Three groups of identical rows, with no column in common.
GROUPS = np.repeat([0, 1, 2], [9, 6, 3])
NEIGHBOURHOODS = herding.find_neighbourhoods(
    Features(sparse.csr_matrix(np.eye(3)[GROUPS]), np.zeros((len(GROUPS), 0), np.float32))
)


def chosen_groups(uncertainty=(1, 1, 1), labelled=(), candidates=(0, 1, 2)):
    rows = herding.choose_by_herding(
        NEIGHBOURHOODS,
        np.array(uncertainty, float)[GROUPS],
        is_labelled=np.isin(np.arange(len(GROUPS)), labelled),
        is_candidate=np.isin(GROUPS, candidates),
        count=5,
    )
    return GROUPS[rows].tolist()


def test_each_group_is_covered_once_and_the_largest_first():
    assert chosen_groups() == [0, 1, 2]


def test_uncertainty_labels_and_candidates_steer_the_choice():
    assert chosen_groups(uncertainty=(0.1, 0.2, 1)) == [2, 1, 0]
    assert chosen_groups(labelled=[0]) == [1, 2]
    assert chosen_groups(candidates=[2]) == [2]


def test_the_neighbours_are_the_nearest_by_cosine_over_both_parts():
    words = sparse.random(600, 300, density=0.02, format="csr", random_state=0)
    vectors = np.random.default_rng(0).normal(size=(600, 4)).astype(np.float32)
    found = herding.find_neighbourhoods(Features(words, vectors))
    cosines = np.sort(cosine_similarity(np.hstack([words.toarray(), vectors])))
    expected = cosines[:, -herding.N_NEIGHBOURS :] ** 2
    assert np.sort(found.similarities) == pytest.approx(expected, abs=1e-5)


def test_uncertainty_falls_with_the_lead_of_the_best_class():
    scores = np.array([[1, 1, 0], [0, herding.UNCERTAINTY_SCALE, -np.inf]])
    assert herding.margin_uncertainty(scores) == pytest.approx([1, np.exp(-1)])
