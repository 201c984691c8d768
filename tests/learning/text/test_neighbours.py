import numpy as np
import pytest
from scipy.special import softmax
from sklearn.neighbors import NearestNeighbors
from stand_ins import unit_points

from tnb.learning.text import neighbours
from tnb.learning.text.neighbours import embedding_views, fit_graph, unit_rows


def test_the_neighbourhood_view_is_three_steps_over_scikit_learns_neighbours():
    vectors = unit_points(0, 80)
    own = unit_rows(vectors - vectors.mean(axis=0))
    distances, nearest = NearestNeighbors(n_neighbors=15, metric="cosine").fit(own).kneighbors()
    links = np.zeros((80, 80))
    np.put_along_axis(links, nearest, softmax(-10 * distances, axis=1), axis=1)
    links /= links.sum(axis=0) + 0.3
    averaged = own
    for _ in range(3):
        averaged = 0.2 * own + 0.8 * links @ averaged / links.sum(axis=1, keepdims=True)
    views = embedding_views(fit_graph(vectors), vectors)
    assert views[:2] == pytest.approx(np.stack([own, unit_rows(averaged)]), abs=1e-4)


def test_the_cluster_view_draws_a_group_together():
    groups = np.arange(1200) % 3
    vectors = (np.eye(40)[groups] + 0.8 * unit_points(0, 1200, 40)).astype(np.float32)
    own, _, clustered = embedding_views(fit_graph(vectors), vectors)[:, groups == 0]
    assert clustered.var(axis=0).sum() < own.var(axis=0).sum() / 5


def test_anchors_are_capped_and_distinct(monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_ANCHORS", 100)
    assert len(fit_graph(unit_points(0, 500)).anchors) == 100
    assert len(fit_graph(np.tile(unit_points(0, 10), (9, 1))).anchors) == 0
