"""The vocabulary of experiments: axes and rankings. Plain Python, so it loads at once."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from tnb.models.method import Method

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
    labels_per_class: int | None = None  # with it, all classes are told apart at once
    class_mix: str = "equal"

    @property
    def tokens(self) -> str:
        """The name of the preprocessed corpus that this cell reads."""
        return ("stems" if self.stemming else "words") + ("" if self.stop_words else "-unstopped")


def takes_all_classes(experiment: Mapping[str, Any]) -> bool:
    """The other protocol is one topic against the rest."""
    return experiment.get("labels_per_class") is not None


def rankings_of(method: Method, wanted: Sequence[str]) -> list[str]:
    return [ranking for ranking in wanted if method.every_ranking or ranking == "exact"]


def adapter_module(method: Method) -> str:
    return f"tnb.study.experiments.adapters.{method.fast_path or 'estimator'}"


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
