"""The methods that the command offers, by name. Importing this loads no numerical library."""

from typing import Any, NamedTuple

import tnb
from tnb.errors import InputError, near_names

# `lda_log` is LDA on log(x + LOG_OFFSET), in the study and in the command.
LOG_OFFSET = 0.1


class Method(NamedTuple):
    estimator: str
    parameters: dict[str, Any]
    preparation: str | None = None  # of the columns: "log" or "nzv"

    def build(self) -> Any:
        return getattr(tnb, self.estimator)(**self.parameters)


TEXT_METHODS = {
    "fewlabel": Method("FewLabelClassifier", {}),
    "nb": Method("TransductiveNB", {"n_iter": 0}),
    "tnb": Method("TransductiveNB", {"n_iter": 1}),
    "tnb5": Method("TransductiveNB", {"n_iter": 5}),
    "tnb_pooled": Method("TransductiveNB", {"combine": "pooled"}),
    "tnb_errmin": Method("ErrorMinimizingNB", {"error": "count"}),
    "tnb_errmin_logloss": Method("ErrorMinimizingNB", {"error": "logloss"}),
    "em": Method("TransductiveNB", {"combine": "em", "n_iter": 10}),
    "svm": Method("TransductiveSVM", {"unlabeled_weight": 0}),
    "tsvm": Method("TransductiveSVM", {}),
}
NUMBER_METHODS = {
    "lda": Method("LDA", {}),
    "qda": Method("QDA", {}),
    "gnb": Method("GaussianNB", {}),
    "lda_log": Method("LDA", {}, "log"),
    "qda_nzv": Method("QDA", {}, "nzv"),
    "gnb_nzv": Method("GaussianNB", {}, "nzv"),
}
METHODS = TEXT_METHODS | NUMBER_METHODS


def choose_method(name: str | None, is_text: bool) -> str:
    """The checked name, or the default. Text methods also take a table of counts."""
    if name is None:
        return "fewlabel" if is_text else "lda"
    chosen = name.strip().lower().replace("-", "_")
    if chosen == "tsvm_oracle":
        raise InputError("tsvm_oracle is told the hidden labels' share, so it cannot be run here.")
    if chosen not in METHODS:
        offered = TEXT_METHODS if is_text else METHODS
        raise InputError(f"Unknown method {name!r}. {near_names(chosen, offered, len(METHODS))}")
    if is_text and chosen in NUMBER_METHODS:
        raise InputError(f"{chosen} is for numbers. For text, use {', '.join(TEXT_METHODS)}.")
    return chosen
