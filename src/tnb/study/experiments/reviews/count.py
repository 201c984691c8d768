"""Counting each class from a random sample, against Wilson's interval from the same sample."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from tnb.core.statistics import wilson_interval
from tnb.learning.class_counts import class_sizes
from tnb.learning.text.chosen_labels import collection_features
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.reviews.pools import collection_of
from tnb.study.seeds import generator


def run_trials(
    corpus: Corpus, sizes: list[int], trials: int, seed: int
) -> Iterator[dict[str, Any]]:
    """A record for each class. The sample is all that the model learns from."""
    material, truth = collection_of(corpus, max(sizes))
    features, true = collection_features(material.documents()), np.bincount(truth)
    for size, trial in product(sizes, range(trials)):
        sample, rest = np.split(generator(seed, "count", trial).permutation(len(truth)), [size])
        _, low, high = class_sizes(features, sample, truth[sample], size, rest, len(true))
        seen = np.bincount(truth[sample], minlength=len(true))
        for code, count in enumerate(true.tolist()):
            least, most = _wilson(int(seen[code]), size) * len(truth)
            yield {
                **{"labels": size, "trial": trial, "class": code, "share": count / len(truth)},
                **{
                    "covers": int(low[code] <= count <= high[code]),
                    "width": high[code] - low[code],
                },
                **{"wilson_covers": int(least <= count <= most), "wilson_width": most - least},
            }


@cache
def _wilson(seen: int, size: int) -> Any:
    return np.array(wilson_interval(seen, size))
