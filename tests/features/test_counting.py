from collections import Counter
from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tnb.features.counting import count_spaced_and_pairs


@given(st.lists(st.lists(st.sampled_from("abcx"), max_size=6), min_size=1, max_size=5))
def test_pairs_are_of_neighbours_within_a_document(documents):
    spaced = (" ".join(words).encode() for words in documents)
    _, pairs, _ = count_spaced_and_pairs(spaced, lambda w: w.decode().strip("x"), np.ones_like)
    plain = [Counter(pair for pair in pairwise(words) if "x" not in pair) for words in documents]
    expected = [[sum(n * b[pair] for pair, n in a.items()) for b in plain] for a in plain]
    rows = pairs.to_csr()[:, np.unique(pairs.indices)]
    assert (rows @ rows.T).toarray().tolist() == expected
