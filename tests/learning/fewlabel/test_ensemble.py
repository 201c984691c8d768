"""`prepare_word_pool` and `classify_pool`, through which the study runs FewLabelClassifier."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from made_up_counts import made_up

from tnb import breakeven
from tnb.core.errors import InputError
from tnb.features.words import count_words
from tnb.learning.fewlabel import ensemble


@pytest.fixture(scope="module")
def task():
    X, _, y = made_up([0.85, 0.15], 6)
    return ensemble.prepare_word_pool(X[y < 0]), X[y >= 0], y[y >= 0]


def test_swapping_the_two_classes_negates_the_scores(task):
    collection, labelled, codes = task
    one, other = (ensemble.classify_pool(collection, labelled, y, 2)[0] for y in (codes, 1 - codes))
    np.testing.assert_allclose(np.diff(one), -np.diff(other), atol=0.01)


def test_threads_share_a_collection_and_get_the_same_scores(task):
    expected = ensemble.classify_pool(*task, 2)[0]
    with ThreadPoolExecutor(4) as threads:
        for scores, _ in threads.map(lambda _: ensemble.classify_pool(*task, 2), range(12)):
            np.testing.assert_array_equal(scores, expected)


@pytest.mark.parametrize("part", ensemble.PARTS)
def test_leaving_out_a_part_changes_the_scores(task, part):
    whole, ablated = (np.diff(ensemble.classify_pool(*task, 2, name)[0]) for name in ("", part))
    assert not np.allclose(whole, ablated)
    assert np.corrcoef(whole.ravel(), ablated.ravel())[0, 1] > 0.5


def test_an_unknown_part_or_a_class_without_labels_is_refused(task):
    with pytest.raises(InputError, match="Did you mean 'clusters'"):
        ensemble.classify_pool(*task, 2, "cluster")
    with pytest.raises(InputError, match="Each of the 3 classes"):
        ensemble.classify_pool(*task, 3)


def test_the_ensemble_imports_neither_pandas_nor_scikit_learn():
    code = "import sys, tnb.learning.fewlabel.ensemble; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"pandas", "sklearn"} & set(run.stdout.split())


def test_seventeen_labels_find_sms_spam(real_data):
    lines = real_data("sms/sms.tsv").read_text(encoding="utf-8").rstrip("\n").split("\n")
    spam = np.array([line.startswith("spam") for line in lines])
    X = count_words(line.split("\t", 1)[1] for line in lines)[0].to_csr()
    collection, rng = ensemble.prepare_word_pool(X[2787:]), np.random.default_rng(0)
    positives, negatives = np.flatnonzero(spam[:2787]), np.flatnonzero(~spam[:2787])
    found = []
    for _ in range(10):
        rows = np.r_[rng.choice(positives, 8, False), rng.choice(negatives, 9, False)]
        scores, _ = ensemble.classify_pool(collection, X[rows], spam[rows], 2)
        found.append(breakeven(spam[2787:], scores[:, 1] - scores[:, 0]))
    assert np.mean(found) > 0.82
