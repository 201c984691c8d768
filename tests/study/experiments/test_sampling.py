import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy_study import CODES, CORPUS, INTERLEAVED_CORPUS, rows_of, run, sorted_documents

from tnb.study.corpora.counting import count_corpus
from tnb.study.experiments.design import Cell
from tnb.study.experiments.sampling import TooFewDocumentsError, TopicSampler, apportion_labels


@pytest.mark.parametrize(
    ("cell", "sizes"),
    [
        (Cell(), (8, 9, 30, 90)),
        (Cell(labels="all"), (30, 90, 30, 90)),
        (Cell(labels=100, train_positives="half", test_size=40), (30, 70, 10, 30)),
        (Cell(train_positives="natural"), (4, 13, 30, 90)),
        (Cell(labels=2, train_positives="natural"), (1, 1, 30, 90)),
        (Cell(test_size=20, test_share=0.5), (8, 9, 10, 10)),
        (Cell(test_share=0.1), (8, 9, 10, 90)),
        (Cell(test_share=0.5), (8, 9, 30, 30)),
    ],
)
def test_draws_have_the_sizes_asked_for_and_keep_the_sets_apart(cell, sizes):
    corpus = INTERLEAVED_CORPUS
    sampler = TopicSampler(corpus, "toy", "red", 1)
    planned = sampler.sizes(cell)
    assert (*planned.labelled, *planned.pool) == sizes
    train = sampler.labelled(planned, trial=0)
    test = sampler.pool(planned, trial=0)
    assert not corpus.is_test[train].any()
    assert corpus.is_test[test].all()
    counts = [np.bincount(corpus.positive("red")[np.unique(rows)])[::-1] for rows in (train, test)]
    assert tuple(np.concatenate(counts)) == sizes


@pytest.mark.parametrize(
    ("topic", "cell", "reason"),
    [
        ("absent", Cell(), "needs 8 training positives, has 0"),
        ("red", Cell(labels=100), "needs 92 training negatives, has 90"),
        ("red", Cell(test_size=80, test_share=0.5), "needs 40 test positives, has 30"),
        ("red", Cell(test_size=2, test_share=0.9), "leaves no test negatives"),
    ],
)
def test_a_draw_that_the_corpus_cannot_fill_is_refused_with_the_reason(topic, cell, reason):
    with pytest.raises(TooFewDocumentsError, match=reason):
        TopicSampler(INTERLEAVED_CORPUS, "toy", topic, seed=1).sizes(cell)


@pytest.mark.parametrize(
    ("k", "mix", "counts"),
    [(4, "equal", [4, 4, 4]), (10, "natural", [18, 9, 3]), (1, "natural", [1, 1, 1])],
)
def test_labels_come_from_the_training_part_in_the_mix_asked_for(k, mix, counts):
    draws = run(["nb"], labels_per_class=k, class_mix=mix)[1]
    first, second = (rows_of(draw)[0] for draw in draws)
    assert np.bincount(CODES[np.unique(first)]).tolist() == counts
    assert not CORPUS.is_test[first].any()
    assert first.tolist() != second.tolist()


def test_a_class_with_too_few_rows_skips_the_setting_by_name():
    results, _ = run(["nb"], trials=range(1), labels_per_class=[11, 4])
    assert [row.get("skipped") for row in results] == [
        "needs 11 of 'red' to train on, has 10",
        None,
    ]


def test_the_reason_for_a_skip_has_the_class_as_it_is_spelt():
    renamed = [
        d._replace(topics=frozenset([r"a\b"])) if "red" in d.topics else d
        for d in sorted_documents()
    ]
    results, _ = run(["nb"], count_corpus(renamed, "stems"), labels_per_class=11)
    assert results[0]["skipped"] == r"needs 11 of 'a\b' to train on, has 10"


def test_documents_with_several_of_the_classes_are_left_out():
    both = [d._replace(topics=d.topics | {"red"}) if d.id <= 20 else d for d in sorted_documents()]
    corpus = count_corpus(both, "stems")
    for draw in run(["nb"], corpus, labels_per_class=10)[1]:
        train, test = rows_of(draw, corpus)
        assert (min(train) >= 20, min(test), len(test)) == (True, 21, 90)


@given(st.lists(st.integers(1, 60), min_size=2, max_size=6), st.integers(1, 8))
def test_natural_shares_keep_the_total_and_give_each_class_a_label(class_sizes, per_class):
    n_labels = len(class_sizes) * min(per_class, sum(class_sizes) // len(class_sizes))
    counts = apportion_labels(np.array(class_sizes), n_labels)
    fair_shares = n_labels * np.array(class_sizes) / sum(class_sizes)
    assert counts.sum() == n_labels
    assert np.all((counts >= 1) & (counts <= np.ceil(fair_shares)))
