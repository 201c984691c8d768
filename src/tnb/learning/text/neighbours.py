"""Embeddings as the collection sees them: alone, among their neighbours and among its clusters."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from tnb.core.arrays import Singles
from tnb.core.threads import in_threads, one_blas_thread, row_blocks
from tnb.learning.fewlabel.clusters import LEAST_ROWS

MOST_ANCHORS = 10_000
NEIGHBOURS = 15
SHARPNESS = 10.0
HUB_FLOOR = 0.3
OWN_SHARE = 0.2
STEPS = 3
CLUSTER_SIZES = (8, 16, 32, 64, 128) * 3
CLUSTER_ROUNDS = 8
CLUSTER_SHARPNESS = 15.0  # twice this while the clusters are fitted
_COPY = 0.9999
_ROWS_PER_BLOCK = 512


class Graph(NamedTuple):
    """Anchors are the rows that can be neighbours. Their number is capped, so time is linear."""

    centre: Singles
    anchors: Singles
    averaged: Singles  # the anchors after all steps but the last
    weights: Singles  # of the anchors: one that is everyone's neighbour counts less
    centroids: Singles  # of all the clusterings


@one_blas_thread()
def fit_graph(vectors: Singles) -> Graph:
    unit = unit_rows(vectors)
    centre = unit.mean(axis=0)
    chosen = np.sort(np.random.default_rng(0).permutation(len(unit))[:MOST_ANCHORS])
    # Copies would fill each other's neighbourhoods.
    distinct = np.sort(np.unique(unit[chosen], axis=0, return_index=True)[1])
    anchors = unit_rows(unit[chosen[distinct]] - centre)
    if len(anchors) < LEAST_ROWS:
        return Graph(centre, anchors[:0], anchors[:0], np.zeros(0, np.float32), anchors[:0])
    links = _links(anchors, anchors)
    weights = 1 / (np.asarray(links.sum(axis=0)).ravel() + np.float32(HUB_FLOOR))
    averaged = anchors
    for _ in range(STEPS - 1):
        averaged = _step(anchors, links, weights, averaged)
    rng = np.random.default_rng(0)
    centroids = anchors[rng.choice(len(anchors), sum(CLUSTER_SIZES))]
    for _ in range(CLUSTER_ROUNDS):
        centroids = unit_rows(_memberships(anchors, centroids, 2 * CLUSTER_SHARPNESS).T @ anchors)
    return Graph(centre, anchors, averaged, weights, centroids)


@one_blas_thread()
def embedding_views(graph: Graph, vectors: Singles) -> Singles:
    """Views by rows by dimensions: each row, its neighbourhood and its clusters' centres.

    A collection too small to have anchors gives the first view only.
    """
    own = unit_rows(unit_rows(vectors) - graph.centre)
    if not len(graph.anchors):
        return own[None]
    around = _step(own, _links(own, graph.anchors), graph.weights, graph.averaged)
    clustered = _memberships(own, graph.centroids, CLUSTER_SHARPNESS) @ graph.centroids
    return np.stack([own, unit_rows(around), unit_rows(clustered)])


def joined(views: Singles) -> Singles:
    """Half way between each row and its neighbourhood."""
    return np.asarray(unit_rows(views[:2].sum(axis=0)))


def unit_rows(vectors: Any) -> Any:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 1e-6, lengths, np.inf)


def _memberships(rows: Singles, centroids: Singles, sharpness: float) -> Singles:
    parts = np.split(sharpness * rows @ centroids.T, np.cumsum(CLUSTER_SIZES)[:-1], axis=1)
    return np.hstack([softmax(part, axis=1) for part in parts])


def _step(own: Singles, links: Any, weights: Singles, averaged: Singles) -> Singles:
    around = links @ (weights[:, None] * averaged) / (links @ weights)[:, None]
    return np.asarray(OWN_SHARE * own + (1 - OWN_SHARE) * around, np.float32)


def _links(rows: Singles, anchors: Singles) -> Any:
    """Sparse rows by anchors. A row is never linked to itself, so new rows fare as old ones do."""
    nearest = np.empty((len(rows), NEIGHBOURS), np.int64)
    closeness = np.empty(nearest.shape, np.float32)

    def link(block: slice) -> None:
        cosines = rows[block] @ anchors.T
        cosines[cosines > _COPY] = -1
        nearest[block] = np.argpartition(cosines, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:]
        closeness[block] = softmax(SHARPNESS * np.take_along_axis(cosines, nearest[block], 1), 1)

    in_threads(link, row_blocks(len(rows), _ROWS_PER_BLOCK))
    starts = np.arange(len(rows) + 1) * NEIGHBOURS
    return sparse.csr_matrix(
        (closeness.ravel(), nearest.ravel(), starts), (len(rows), len(anchors))
    )
