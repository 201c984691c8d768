from dataclasses import replace

import numpy as np
from toy_study import CORPUS

from tnb.study.corpora.corpus import Corpus


def test_a_saved_corpus_comes_back_whole_and_in_its_language(tmp_path):
    replace(CORPUS, language="turkish", studied=["red"]).save(tmp_path / "corpus.npz")
    loaded = Corpus.load(tmp_path / "corpus.npz")
    assert (loaded.language, loaded.studied) == ("turkish", ["red"])
    assert (loaded.texts, loaded.topics) == (CORPUS.texts, CORPUS.topics)
    for name in ("ids", "is_test", "membership"):
        np.testing.assert_array_equal(getattr(loaded, name), getattr(CORPUS, name))
    assert (loaded.counts.to_csr() != CORPUS.counts.to_csr()).nnz == 0
