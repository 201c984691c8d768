"""The vocabulary of experiments: axes, methods, rankings. Plain Python, so it loads at once."""

from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

DEFAULT_SETTING = "default"
RANKINGS = ("exact", "per-token", "printed-best", "printed-expected", "printed-worst")


class Cell(NamedTuple):
    """One point of a grid. Each field is an axis; the defaults are the paper's protocol."""

    labels: int | str = 17
    train_positives: int | str = 8
    test_size: int | str = "all"
    test_share: float | str = "natural"
    stemming: bool = True
    stop_words: bool = True
    vocabulary: str = "trained"
    smoothing: float = 1.0
    train_weight: float = 0.0
    labeled_weight: float = 1.0
    rounds: int = 1
    digits: int = 10
    without: str = "nothing"

    @property
    def tokens(self) -> str:
        """The name of the preprocessed corpus that this cell reads."""
        return ("stems" if self.stemming else "words") + ("" if self.stop_words else "-unstopped")


class Method(NamedTuple):
    module: str  # in tnb.study.experiments.adapters
    axes: tuple[str, ...] = ()  # the model settings that it reads
    rankings: tuple[str, ...] = ("exact",)
    gives_log_odds: bool = False


_NB = ("vocabulary", "smoothing")
_LOOP = (*_NB, "train_weight", "rounds")
METHODS = {
    "nb": Method("bayes", _NB, RANKINGS, True),
    "tnb": Method("bayes", _LOOP, RANKINGS, True),
    "tnb5": Method("bayes", (*_NB, "train_weight"), RANKINGS, True),
    "tnb_pooled": Method("bayes", (*_NB, "labeled_weight", "rounds"), RANKINGS, True),
    "tnb_errmin": Method("variants", _LOOP, RANKINGS, True),
    "tnb_errmin_logloss": Method("variants", _LOOP, RANKINGS, True),
    "em": Method("variants", (*_NB, "labeled_weight"), RANKINGS, True),
    "tnb_oracle": Method("variants", _NB, RANKINGS, True),
    "constant": Method("variants", (), RANKINGS),
    "nb_labels": Method("variants", _NB, RANKINGS),
    "self_training": Method("self_training", gives_log_odds=True),
    "svm": Method("svm"),
    "tsvm": Method("svm"),
    "tsvm_oracle": Method("svm"),
    "fewlabel": Method("fewlabel", ("without",), gives_log_odds=True),
}


def is_oracle(method: str) -> bool:
    """Only these methods are ever handed test labels."""
    return method.endswith("_oracle")


def method_module(method: str) -> str:
    return f"tnb.study.experiments.adapters.{METHODS[method].module}"


def cells(experiment: Mapping[str, Any]) -> dict[str, Cell]:
    """Every setting by name. Axes given as lists are crossed and named; single values are fixed."""
    given = {axis: experiment[axis] for axis in sorted(Cell._fields) if axis in experiment}
    varied = {axis: values for axis, values in given.items() if isinstance(values, list)}
    points = (dict(zip(varied, values, strict=True)) for values in product(*varied.values()))
    return {setting_name(point): Cell(**given | point) for point in points}


def setting_name(point: Mapping[str, Any]) -> str:
    parts = (f"{axis}={_spelling(value)}" for axis, value in sorted(point.items()))
    return ";".join(parts) or DEFAULT_SETTING


def parse_setting(setting: str) -> dict[str, float | str]:
    """The inverse of setting_name, with numbers as floats."""
    pairs = (part.split("=") for part in setting.split(";") if "=" in part)
    return {axis: float(value) if value[0].isdigit() else value for axis, value in pairs}


def measure_name(metric: str, ranking: str = "") -> str:
    """The column of a per-trial result."""
    return f"{metric}:{ranking}" if ranking else metric


def _spelling(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else f"{value:.12g}"
