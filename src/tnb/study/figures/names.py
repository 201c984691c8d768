"""The words that figures and the report use in place of the names in configs and tables."""

import re
from collections.abc import Mapping
from typing import Any

RANKING_TITLES = {
    "exact": "Exact ranking (valid)",
    "per-token": "Per-token ranking (valid)",
    "printed-best": "Positives first (not valid)",
}
MEASURE_TITLES = {
    "breakeven": "Breakeven",
    "f1": "F1",
    "accuracy": "Accuracy",
    "macro_f1": "Macro-F1",
}
EXPLANATION_TITLES = {
    "exact": "Exact ranking",
    "positives-first": "Ties, positives first",
    "closest-recall": "Ties, closest recall",
    "oracle": "Oracle second model",
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PHRASES = {
    "labels": "{} labels",
    "train_positives": "{} labelled positives",
    "test_size": "{} test documents",
    "test_share": "test share {}",
    "vocabulary": "{} vocabulary",
    "smoothing": "smoothing {}",
    "train_weight": "TrainWeight {}",
    "labeled_weight": "label weight {}",
    "rounds": "{} rounds",
    "digits": "{} digits",
    "without": "without {}",
    "labels_per_class": "{} labels a class",
    "class_mix": "{} shares",
}
_EXCEPTIONS = {
    ("labels_per_class", "0"): "no labels",
    ("labels_per_class", "1"): "1 label a class",
    ("rounds", "1"): "1 round",
    ("train_positives", "1"): "1 labelled positive",
    ("train_positives", "half"): "half the labels positive",
    ("train_positives", "natural"): "labels at the topic's share",
    ("stemming", "true"): "stems",
    ("stemming", "false"): "whole words",
    ("stop_words", "true"): "stop words dropped",
    ("stop_words", "false"): "stop words kept",
}


def tick(value: Any) -> str:
    if isinstance(value, str):
        return value
    return re.sub(r"^1e-0?(\d+)$", lambda found: f"10⁻{found[1].translate(_RAISED)}", f"{value:g}")


def in_words(point: Mapping[str, Any]) -> str:
    """A setting as a phrase, such as "2 rounds, TrainWeight 0.1"."""
    spelt = ((axis, tick(value)) for axis, value in point.items())
    return ", ".join(_EXCEPTIONS.get(pair) or _PHRASES[pair[0]].format(pair[1]) for pair in spelt)
