"""Searches of one collection. Every method gets the same starting rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tnb.features.embeddings import embed
from tnb.review.finding import Finder
from tnb.review.learner import Material
from tnb.review.replay import measure, read_in_order, starting_rows, stops_after
from tnb.review.stopping import USUAL_RECALL
from tnb.study.experiments.reviews.u4 import u4_features, u4_order


def run_searches(
    texts: list[str], is_relevant: Any, embeddings: str | None, method: str, starts: int, seed: int
) -> Iterator[dict[str, Any]]:
    """Each of ours is what `tnb.simulate` gives with that seed."""
    vectors = np.load(embeddings) if embeddings else embed(texts, None)
    features = u4_features(texts) if method == "u4" else None
    for own_seed in range(seed, seed + starts):
        first = starting_rows(is_relevant, own_seed)
        if features is None:
            finder = Finder(Material(texts, vectors, len(texts), {}), own_seed)
            in_order = is_relevant[read_in_order(finder, is_relevant, first)]
        else:
            in_order = is_relevant[u4_order(features, is_relevant, first, own_seed)]
        outcome = measure(in_order, stops_after(in_order, USUAL_RECALL))
        sizes = {"rows": len(texts), "relevant": int(is_relevant.sum())}
        yield {"seed": own_seed, **sizes, **outcome._asdict()}
