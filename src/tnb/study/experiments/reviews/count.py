"""Counting each class from a random sample, against Wilson's interval from the same sample."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np

from tnb.core.statistics import wilson_interval
from tnb.learning.class_counts import class_sizes_from_sample
from tnb.study.corpora.corpus import Corpus
from tnb.study.experiments.reviews.pools import collection_and_classes
from tnb.study.seeds import generator

_cached_wilson_interval = cache(wilson_interval)


def run_trials(
    corpus: Corpus, sizes: list[int], trials: int, seed: int
) -> Iterator[dict[str, object]]:
    """Estimate class sizes from random samples, and yield a dict for each size, trial and class.

    "covers" says whether the model's interval holds the true count, and "width" is its width in
    rows. "wilson_covers" and "wilson_width" say the same of Wilson's interval from that sample. The
    other keys are "labels", "trial", "class" and "share". The model learns only from the sample.
    """
    collection, codes = collection_and_classes(corpus, max(sizes))
    features = collection.ridge_features.features
    n_rows = len(codes)
    true_counts = np.bincount(codes).tolist()
    for size, trial in product(sizes, range(trials)):
        sample, rest = np.split(generator(seed, "count", trial).permutation(n_rows), [size])
        estimates = class_sizes_from_sample(
            features=features,
            rows=sample,
            codes=codes[sample],
            n_sampled=size,
            rest=rest,
            n_classes=len(true_counts),
        )
        sample_counts = np.bincount(codes[sample], minlength=len(true_counts)).tolist()
        for code, true_count in enumerate(true_counts):
            low_share, high_share = _cached_wilson_interval(sample_counts[code], size)
            wilson_low = low_share * n_rows
            wilson_high = high_share * n_rows
            yield {
                "labels": size,
                "trial": trial,
                "class": code,
                "share": true_count / n_rows,
                "covers": int(estimates.low[code] <= true_count <= estimates.high[code]),
                "width": estimates.high[code] - estimates.low[code],
                "wilson_covers": int(wilson_low <= true_count <= wilson_high),
                "wilson_width": float(wilson_high - wilson_low),
            }
