"""The few-label classifier's rule as fitted attributes: plain arrays, which can be saved."""

from typing import Any

from tnb.learning.fewlabel import ensemble
from tnb.learning.fewlabel.clusters import Clusterings
from tnb.learning.fewlabel.features import Encoder


def store_rule(model: Any, rule: ensemble.BlendedRule) -> None:
    encoder, model.known_words_, model.columns_ = rule[:3]
    model.weights_, model.intercepts_, model.class_shares_ = rule[3:]
    model.word_weights_, model.seen_words_ = encoder.word_weights, encoder.seen
    model.mean_length_, model.cluster_weights_ = encoder.mean_length, encoder.cluster_weights
    model.cluster_words_, model.cluster_log_prob_, model.cluster_bounds_ = encoder.clusterings


def stored_rule(model: Any) -> ensemble.BlendedRule:
    clusters = Clusterings(model.cluster_words_, model.cluster_log_prob_, model.cluster_bounds_)
    words = model.word_weights_, model.seen_words_, model.mean_length_
    return ensemble.BlendedRule(
        Encoder(*words, clusters, model.cluster_weights_),
        model.known_words_,
        model.columns_,
        model.weights_,
        model.intercepts_,
        model.class_shares_,
    )
